// A page with one system's relations.

import assert from 'node:assert/strict';
import {readFile} from 'node:fs/promises';
import {addressIs, back, focusIsOn, forward, inView, open, page, press, shows, test} from './browser.js';

const MARKUP = '</script><script>alert(1)</script><img src=x onerror=alert(2)><!--';

async function search(words) {
  await press('Escape', '/');
  await page.keyboard.type(words);
}

test('texts stay text, and the page makes no request', async () => {
  await open('system', '#1.3');
  await shows('#text p', `🙂🙂 We left because it rained 🌧. The road was shut.|He typed ${MARKUP} but nothing ran.`);
  await shows('#text .arg1', `He typed ${MARKUP}`);
  await search('img src');
  await shows('#list .excerpt mark', 'img src');
  assert.equal(await page.$('img, #text script'), null);
  const refusal = await page.evaluate(() => new Promise(done => {
    document.addEventListener('securitypolicyviolation', event => done(event.effectiveDirective));
    fetch('data:,').then(() => done('allowed'), () => {});
  }));
  assert.equal(refusal, 'connect-src');
});

test('pointing lights a relation, and a click keeps it', async () => {
  await open('system');
  await page.hover('.mark');
  await shows('#text :is(.arg1, .connective, .arg2)', 'We left|because|it rained 🌧');
  await page.hover('h1');
  await shows('#text .arg1', '');
  await page.click('.dot');
  await page.hover('h1');
  await shows('#text .arg2', 'The road was shut');
  await press('Escape');
  await shows('#text .arg2', '');
});

test('documents without text or relations', async () => {
  await open('system', '#3.1');
  await shows('#text p', 'Go 🙂!');
  await shows('#text .arg2', '🙂');
  await press(']');
  await shows('#count', 'No relations');
  await open('empty');
  await press('j', ']');
  await shows('#count', 'No relations');
});

test('a new address in the same tab is shown, and history works', async () => {
  await open('system', '#1.1');
  await page.evaluate(() => location.assign('#2.2'));
  await shows('#text .connective', 'Instead');
  await back();
  await shows('#text .connective', 'because');
  await forward();
  await shows('#text .connective', 'Instead');
});

test('the address follows documents and filters, and restores them', async () => {
  await open('system', '#1.2');
  await page.click('#type [value=Explicit]');
  await addressIs('#1?type=Explicit');
  await press(']');
  await addressIs('#2?type=Explicit');
  await search('w');
  await addressIs('#2?type=Explicit&search=w');
  await press('e', 'Enter', 'j');
  await addressIs('#2.3?type=Explicit&search=we');
  await page.reload();
  await shows('#text .connective', 'So');
  await shows('#type [aria-pressed=true]', 'Explicit3');
  await back(); // over both letters
  await addressIs('#2?type=Explicit');
  assert.equal(await page.$eval('#search', box => box.value), '');
  await back();
  await back();
  await shows('#text .arg2', 'The road was shut');
});

test('an address that names nothing is put right', async () => {
  await open('system', '#9.1?type=Odd&confidence=x&in=connective&tab=matrix&cell=a&constructor=1');
  await addressIs('#1');
  await shows('#count', '3 relations');
});

test('the address catches up after the browser refuses it', async () => {
  await open('system');
  await page.evaluate(() => {
    history.replaceState = () => {
      delete history.replaceState;
      throw new DOMException('Too many calls', 'SecurityError');
    };
  });
  await press('j');
  await addressIs('#1.1');
});

test('the page works in a sandboxed frame with srcdoc', async () => {
  await page.setContent('<iframe sandbox="allow-scripts" width="1000" height="500"></iframe>');
  const html = await readFile(`${process.env.PAGES}/system.html`, 'utf8');
  await page.$eval('iframe', (frame, srcdoc) => new Promise(onload => Object.assign(frame, {srcdoc, onload})), html);
  const frame = await (await page.$('iframe')).contentFrame();
  await frame.click('#type [value=Explicit]');
  await frame.click('#next');
  await frame.click('#next');
  await shows('#text .connective', 'but', frame);
  await addressIs('');
});

test('search lists connectives, inserted ones and words across documents', async () => {
  await open('system');
  await search('SO'); // not "some"
  await shows('#list :is(h3, .words)', `${MARKUP}|(so)|choices|So`);
  await page.click('#list .entry:last-child');
  await shows('#text .arg2', 'we were late');
  for (const [words, found] of Object.entries({
    "didn't": 'Instead', 'we cycled': 'Instead|So', 'rain*': 'because|(so)', 'alert(1)': 'but', '[': '',
  })) {
    await search(words);
    await shows('#list .words', found);
  }
  await open('system', '#1?search=*o*');
  await shows('#in button', 'As connective3|In arguments4');
  await page.click('#in [value=connective]');
  await shows('#list .words', '(so)|or|So');
});

test('a long list comes in pages', async () => {
  await open('many', '#1.300');
  await inView('#list .lit');
  await press('j');
  assert.equal((await page.$$('#list .entry')).length, 10);
  await page.click('.turn');
  await shows('#count', 'No. 300 · 310 relations');
});

test('stepping goes on into other documents', async () => {
  await open('system', '#1.3');
  await press('ArrowRight');
  await addressIs('#2.1');
  await press('ArrowLeft');
  await addressIs('#1.3');
  await open('system', '#1.2?sense=Contingency.Cause.Result');
  await press('j', 'j');
  await shows('#text .connective', 'So');
});

test('counts heed the other filters', async () => {
  await open('system', '#1?sense=Contingency.*');
  await shows('#type button', 'Explicit2|Implicit1|No type0');
  await page.click('#type [value=Implicit]');
  await shows('#type button', 'Explicit2|Implicit1|No type0');
  assert.equal(await page.$eval('#sense :checked', option => option.text), 'Contingency, all (1)');
});

test('a sense can be chosen with or without its subtypes', async () => {
  await open('system', '#2');
  await page.select('#sense', 'Expansion.Alternative');
  await shows('#list .words', 'or');
  await page.select('#sense', 'Expansion.Alternative.*');
  await shows('#list .words', 'or|Instead');
});

test('arrows step after a filter is used, and one button clears the filters', async () => {
  await open('system');
  await page.click('#confidence'); // at its middle
  await press('ArrowRight');
  await addressIs('#1.1?confidence=0.5');
  await page.focus('#sense');
  await press('ArrowDown', 'ArrowRight');
  await addressIs('#1.3?confidence=0.5&sense=Comparison.*');
  await page.click('#clear');
  await addressIs('#1.3');
  await shows('#list .words', 'because|(so)|but');
});

test('Tab chooses nothing, and goes from the text to the card', async () => {
  await open('system', '#1?type=Explicit');
  await page.focus('#clear');
  await press('Tab');
  await focusIsOn('.mark');
  await shows('#text .connective', '');
  await press(' ', 'Tab');
  await focusIsOn('#detail');
  await shows('#detail .connective', 'because');
});

test('the focus follows a step, in the text and in the list', async () => {
  await open('system');
  await press('j', 'j');
  await focusIsOn('.dot.connective');
  await press('Enter');
  await shows('#text .arg1', '');
  await page.click('#list .entry');
  await press('ArrowDown');
  await focusIsOn('#list .lit:nth-child(2)');
});

test('a long card fits, and its hidden words can be shown', async () => {
  await open('rambling', '#1.1');
  await inView('#detail dd > span');
  await page.click('#detail .arg1 .hidden-words');
  await shows('#detail .arg1', `${'the tide came in and '.repeat(40)}went out`);
});
