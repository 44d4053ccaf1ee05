// The paste page, on the real server. A text that begins with the name of a mishap meets it: see browser_test.go.

import assert from 'node:assert/strict';
import {readFile, writeFile} from 'node:fs/promises';
import {LANDSCAPE, PHONE, addressIs, eventually, focusIsOn, inView, page, press, shows, test} from './browser.js';

const {PASTE, DOWNLOADS} = process.env;
const SHORT = '🙂 We left because it rained.';
const LONG = 'We stayed at home because the road was shut, but nobody minded.\n\n'.repeat(40);

async function submit(text) {
  await page.$eval('#input', (box, value) => Object.assign(box, {value}).dispatchEvent(new Event('input')), text);
  await page.click('#parse');
}

async function start(text) {
  await page.goto(PASTE);
  await submit(text);
  await page.waitForSelector('.mark');
}

const boxHolds = want => eventually(() => page.$eval('#input', box => box.value), want);

test('a result and the text outlast a reload', async () => {
  await start(SHORT);
  await press('ArrowRight');
  await page.type('#input', 'More');
  await page.reload();
  await shows('#text :is(.connective, .arg2)', 'because|it rained');
  await boxHolds(/rained.*More|More.*rained/);
});

test('the page works where storage is forbidden', async () => {
  await page.evaluateOnNewDocument(() => Object.defineProperty(window, 'sessionStorage', {
    get() { throw new DOMException('Forbidden', 'SecurityError'); },
  }));
  await start(SHORT);
  await shows('#failure', '');
});

test('a saved page holds the result', async () => {
  await start(SHORT);
  await writeFile(`${DOWNLOADS}/saved.html`, await page.content());
  await page.goto(`file://${DOWNLOADS}/saved.html#1.1`);
  await shows('#text .connective', 'because');
  await boxHolds(SHORT);
});

test('downloads are of the result on screen', async () => {
  await start(SHORT);
  await page.type('#input', 'Unparsed words. ');
  for (const [format, holds] of Object.entries({
    json: /^{"DocID":"text",.*"RawText":"it rained"/, csv: /^\uFEFFdoc_id,[^]*,it rained,/, html: /<\/script>\n$/,
  })) {
    await page.click(`#downloads [value=${format}]`);
    await eventually(() => readFile(`${DOWNLOADS}/relations.${format}`, 'utf8').catch(String), holds);
  }
  await page.goto(`file://${DOWNLOADS}/relations.html#1.1`);
  await shows('#text p', SHORT);
  await shows('#text .connective', 'because');
});

test('a failure is put in plain words, and leaves the last result', async () => {
  await start(SHORT);
  for (const [text, message] of [
    [' \n', /^There is no text yet/],
    ['Dropped!', /^The server cannot be reached/],
    ['Refused!', 'The server refused the text: <b>no</b>.'],
    ['Gateway!', /^The server could not answer \(status 502\)/],
    ['Login!', /^The answer did not come from hence/],
    [LONG.repeat(10), /^This text is too long/],
  ]) {
    await submit(text);
    await shows('#failure', message);
    await shows('#text p', SHORT);
    await shows('#count', '1 relation');
  }
});

test('a slow parse shows progress, and can be cancelled', async () => {
  await start(SHORT);
  await submit('Slow! Never mind.');
  await shows('#elapsed', /^\d+ s$/);
  await page.click('#cancel');
  await shows('#waiting, #failure', '');
  await shows('#text p', SHORT);
  await focusIsOn('#parse');
});

test('an answer leaves the focus with the typist', async () => {
  await page.goto(PASTE);
  await page.keyboard.type('Slow! Wait.');
  await page.keyboard.down('Control');
  await press('Enter');
  await page.keyboard.up('Control');
  await page.keyboard.type(' Ba');
  await fetch(PASTE, {method: 'POST', body: 'Release!'});
  await shows('#text p', 'Slow! Wait.');
  await page.keyboard.type('njo');
  await boxHolds('Slow! Wait. Banjo');
});

test('a new result opens at its top, without the old filters', async () => {
  await start(LONG);
  await page.click('#type button');
  await press('ArrowLeft');
  await submit(`First. ${LONG}`);
  await shows('#text .row:first-child', /^First/);
  await inView('#text .row:first-child, #list .entry:first-child');
  await addressIs('#1');
});

for (const [name, screen, leastLines] of [['upright', PHONE, 20], ['on its side', LANDSCAPE, 14]]) {
  test(`a phone ${name} gives the text its height, and has a count, steps and a list`, async () => {
    await page.setViewport(screen);
    await start(LONG);
    const lines = await page.$eval('#text', text => {
      window.scrollTo(0, 800);
      const isText = y => text.contains(document.elementFromPoint(40, y));
      return [...Array(innerHeight).keys()].filter(isText).length / parseFloat(getComputedStyle(text).lineHeight);
    });
    assert.ok(lines >= leastLines, `${lines} lines`);
    await inView('#count, #show-list, #previous, #next');
    await page.click('#previous');
    await shows('#count', /^No\. (\d+) · \1 relations$/);
    await inView('#text .connective, #detail .arg2');
    await page.click('#show-list');
    await inView('#list .lit');
    await page.click('#list .entry');
    await page.click('#next');
    await shows('#count', /^No\. 2 /);
    await inView('#text .connective, #detail .arg2');
    await page.click('#close-card');
    await shows('#detail', '');
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth > innerWidth), false);
  });
}

test('a newcomer gets an example and the meaning of the terms', async () => {
  await page.goto(PASTE);
  await shows('#guide dt', /Arg1.*Confidence.*EntRel.*Contingency/);
  await page.click('#example');
  await page.waitForSelector('.mark');
  await page.click('#text ::-p-text(because)');
  await shows('#detail .confidence', /^\d+% confidence$/);
  await shows('#detail .meaning', /^Arg2 says why/);
  await shows('#detail small', 'the effect|the cause');
  await page.click('#tabs [value=guide]');
  await shows('#senses', /Contingency.Cause.ReasonArg2 says why/);
});
