// A system beside gold.

import assert from 'node:assert/strict';
import {addressIs, back, focusIsOn, inView, open, page, press, shows, test} from './browser.js';

test('a pair is lit on both sides, and errors can be chosen', async () => {
  await open('comparison');
  await shows('#scores div:last-child dd', '0.4615');
  await shows('#list .kind', 'Arg1|Sense|Missed|Right');
  await page.hover('#list .entry');
  await shows('#text p:first-child .arg1', 'We left');
  await shows('#text p:last-child .arg1', 'left');
  await page.click('#error [value=missed]');
  await shows('#list .words', '(so)');
});

test('gold and system are in view together, with the differing words marked', async () => {
  await open('comparison', '#3.1');
  await shows('#detail .type', 'gold · Explicit|system · Explicit');
  await shows('#detail mark', ' at dusk');
  await inView('#detail :is(.sense, dd > span, mark)');
  await press('k', 'k', 'k', 'k', 'k', 'k');
  await shows('#detail mark', 'We ');
});

test('a new card starts at its top', async () => {
  await page.setViewport({width: 1280, height: 450}); // too low for any card
  await open('comparison', '#2.1');
  assert.ok(await page.$eval('#detail', pane => Object.assign(pane, {scrollTop: 99}).scrollTop) > 0);
  await press('j');
  assert.equal(await page.$eval('#detail', pane => pane.scrollTop), 0);
});

test('a confidence filter drops missed pairs', async () => {
  await open('comparison', '#1?confidence=0.05');
  await shows('#list .words', 'because|but');
  await shows('#error [value=missed]', 'Missed0');
});

test('the measure and the warning about other tokens are on the page', async () => {
  await open('comparison', '#2.2');
  await shows('#measure', 'Exact match, 2015 rules, CoNLL senses');
  await shows('#warnings li', /token indices are not gold's .* use --match chars/);
  await shows('#detail small', /same text, other token indices/);
});

test('the matrix is one Tab stop, and arrows reach each cell', async () => {
  await open('comparison');
  await page.click('#tabs [value=matrix]');
  await focusIsOn('[title="Comparison.Contrast → Comparison.Contrast"]');
  await press('ArrowDown', 'ArrowDown');
  await focusIsOn('[title="Contingency.Cause.Result → no relation"]');
  await press('ArrowLeft');
  await focusIsOn('[title="Contingency.Cause.Result → Contingency.Cause.Result"]');
  await press('ArrowUp', 'ArrowUp', 'ArrowRight', 'Enter');
  await shows('#examples .arg1', 'We left|left');
  await press('Tab');
  await focusIsOn('#examples .link');
});

test('following an example takes the focus along, and Back returns to it', async () => {
  await open('comparison', '#1?tab=matrix');
  await page.click('[title="Temporal.Synchrony → Temporal.Synchrony"]');
  await page.click('#examples .link');
  await addressIs('#3.1');
  await focusIsOn('#text .mark.connective');
  await inView('#text :focus');
  await back();
  await focusIsOn('#examples .link');
  await page.reload();
  await shows('#examples h2', 'Temporal.Synchrony → Temporal.Synchrony (1)');
});
