// The form that sends text to the server.

const EXAMPLE = `The harbour board closed the old footbridge in March because its timbers had begun to rot. \
Repairs were meant to take six weeks. They took most of the summer.

Although the ferry ran twice as often, the queue grew longer every morning. \
Many people stayed at home, so the market lost a third of its customers.`;

const FAILURES = {
  413: 'This text is too long for the server. Parse it in parts, or start “hence serve” with a larger --max-body.',
  503: 'The server is busy. Try again in a moment.',
  unreachable: 'The server cannot be reached. Check that “hence serve” is still running, then try again.',
  strange: 'The answer did not come from hence. Reload the page, then try again.',
  empty: 'There is no text yet. Paste some into the box, or try the example.',
};

const toEntry = r => ({
  system: {
    type: r.Type,
    senses: r.Sense,
    confidence: r.Confidence,
    inserted: r.Connective.RawText,
    spans: [r.Connective, r.Arg1, r.Arg2].map(part => part.CharacterSpanList),
  },
});

function failureOf(status, body) {
  try {
    return FAILURES[status] ?? `The server refused the text: ${JSON.parse(body).error.toString()}.`;
  } catch {
    return `The server could not answer (status ${status}). Try again in a moment.`;
  }
}

async function post(text, format, signal) {
  const unreachable = () => Promise.reject(new Error(FAILURES.unreachable));
  const request = {method: 'POST', headers: {'Content-Type': 'text/plain; charset=utf-8'}, body: text, signal};
  const response = await fetch(`parse?id=text&format=${format}`, request).catch(unreachable);
  const answer = await response.blob().catch(unreachable);
  if (response.status !== 200) throw new Error(failureOf(response.status, await answer.text()));
  return answer;
}

let running; // the controller of the latest request

// whileWaiting runs a request in place of any other, with a clock and a way to cancel it.
async function whileWaiting(request) {
  running?.abort();
  running = new AbortController();
  const {signal} = running;
  const start = Date.now();
  const clock = setInterval(() => fill($('elapsed'), [`${Math.round((Date.now() - start) / 1000)} s`]), 1000);
  fill($('elapsed'), []);
  fill($('failure'), []);
  $('waiting').hidden = false;
  try {
    await request(signal);
  } catch (error) {
    if (!signal.aborted) fill($('failure'), [error instanceof SyntaxError ? FAILURES.strange : error.message]);
  }
  clearInterval(clock);
  if (signal === running.signal) $('waiting').hidden = true;
}

// The answer never moves the focus: the user may be typing by then.
async function parse(signal) {
  const text = $('input').value.replace(/^\uFEFF+/, ''); // offsets do not count a byte-order mark
  if (!text.trim()) throw new Error(FAILURES.empty);
  const lines = await (await post(text, 'json', signal)).text();
  const entries = lines.split('\n').filter(Boolean).map(line => toEntry(JSON.parse(line)));
  fill($('result'), [JSON.stringify({id: '', text, entries})]); // there, it is part of a saved page
  showResult('');
  remember();
}

function showResult(address) {
  const documents = records('document');
  document.body.classList.toggle('blank', !documents.length);
  $('downloads').hidden = !documents.length;
  $('example').hidden = Boolean($('input').value);
  load(documents, address);
}

// download is of the result on screen, whatever the box holds by now.
async function download(format, signal) {
  const href = URL.createObjectURL(await post(state.doc.text, format, signal));
  element('a', '', [], {href, download: `relations.${format}`}).click();
  setTimeout(URL.revokeObjectURL, 60_000, href);
}

// The storage is the tab's own, and ends with it.
function remember() {
  try {
    sessionStorage.removeItem('hence-result');
    sessionStorage.removeItem('hence-text');
    sessionStorage.setItem('hence-text', $('input').value);
    sessionStorage.setItem('hence-result', $('result').textContent);
  } catch {
    // Storage is forbidden or full. What did not fit is absent, never stale.
  }
}

function recall(key) {
  try {
    return sessionStorage.getItem(key);
  } catch {
    return null;
  }
}

$('parse').onclick = () => whileWaiting(parse);
$('cancel').onclick = () => {
  running.abort();
  $('parse').focus();
};
$('example').onclick = () => {
  $('input').value = EXAMPLE;
  $('parse').focus();
  $('parse').click();
};
for (const node of $('downloads').children) node.onclick = () => whileWaiting(signal => download(node.value, signal));
$('input').oninput = () => {
  $('example').hidden = Boolean($('input').value); // so that it never replaces the user's text
  remember();
};
$('input').onkeydown = event => {
  if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) $('parse').click();
};

$('paste').hidden = false;
if (!$('result').textContent) fill($('result'), [recall('hence-result')]);
$('input').value = recall('hence-text') ?? records('document')[0]?.text ?? '';
showResult(location.hash);
if (!state.doc.text) $('input').focus();
