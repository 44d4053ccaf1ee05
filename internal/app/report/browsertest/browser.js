// The shared browser, and the steps that tests are written in.

import assert from 'node:assert/strict';
import {after, test as nodeTest} from 'node:test';
import puppeteer from 'puppeteer-core';

export const LAPTOP = {width: 1280, height: 720};
export const PHONE = {width: 390, height: 720};
export const LANDSCAPE = {width: 720, height: 390};

const {BROWSER, PAGES, DOWNLOADS} = process.env;
const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : []; // Chromium refuses root otherwise
const chromium = {
  args: ['--disable-gpu', '--disable-quic', '--disable-component-update', ...asRoot],
  downloadBehavior: {policy: 'allow', downloadPath: DOWNLOADS},
};
const firefox = {
  browser: 'firefox',
  extraPrefsFirefox: {'browser.download.folderList': 2, 'browser.download.dir': DOWNLOADS},
};
const browser = await puppeteer.launch({executablePath: BROWSER, ...BROWSER.includes('firefox') ? firefox : chromium});
after(() => browser.close());

// page is the running test's own tab.
export let page;

// test fails on any script error or dialog.
export function test(name, steps) {
  nodeTest(name, {timeout: 120_000}, async () => {
    const mishaps = [];
    page = await browser.newPage();
    page.on('pageerror', error => mishaps.push(error.message));
    page.on('dialog', dialog => mishaps.push(dialog.message()) && dialog.dismiss());
    try {
      await page.setViewport(LAPTOP);
      await steps();
      assert.deepEqual(mishaps, []);
    } finally {
      await page.close();
    }
  });
}

export const open = (name, address = '') => page.goto(`file://${PAGES}/${name}.html${address}`);

export async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

// eventually waits for a value, as history, downloads and requests take their time.
export async function eventually(read, want) {
  const deadline = Date.now() + 15_000;
  const matches = got => want instanceof RegExp ? want.test(got) : got === want;
  let got = await read();
  while (!matches(got) && Date.now() < deadline) {
    await new Promise(resolve => setTimeout(resolve, 25));
    got = await read();
  }
  assert.ok(matches(got), `got ${JSON.stringify(got)}, want ${want}`);
}

// shows checks the texts of the displayed nodes that a selector finds, joined by "|".
export function shows(selector, want, frame = page) {
  const texts = nodes => nodes.filter(node => node.checkVisibility()).map(node => node.textContent).join('|');
  return eventually(() => frame.$$eval(selector, texts), want);
}

export const addressIs = want => eventually(() => page.evaluate(() => location.hash), want);
export const focusIsOn = selector => eventually(() => page.evaluate(s => document.activeElement.matches(s), selector), true);
export const back = () => page.evaluate(() => history.back());
export const forward = () => page.evaluate(() => history.forward());

// inView checks that a selector finds nodes, and that no line of theirs is scrolled away or covered.
export async function inView(selector) {
  const seen = await page.$$eval(selector, nodes => nodes.map(node => {
    const lines = [...node.getClientRects()].filter(line => line.width > 1);
    const isOnTop = line => node.contains(document.elementFromPoint(line.x + line.width / 2, line.y + line.height / 2));
    return lines.length > 0 && lines.every(isOnTop);
  }));
  assert.ok(seen.length && seen.every(Boolean), `${selector} is in view: [${seen}]`);
}
