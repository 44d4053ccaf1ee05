// The form that sends text to the server.

const toEntry = r => ({
  system: {
    type: r.Type,
    senses: r.Sense,
    confidence: r.Confidence,
    inserted: r.Connective?.RawText,
    spans: [r.Connective, r.Arg1, r.Arg2].map(part => part?.CharacterSpanList ?? []),
  },
});

function failureOf(response, body) {
  try {
    return JSON.parse(body).error.toString();
  } catch {
    return `The server answered with status ${response.status}.`;
  }
}

async function parse() {
  const text = $('input').value.replace(/^\uFEFF+/, ''); // offsets do not count a byte-order mark
  $('parse').disabled = true;
  $('failure').textContent = '';
  try {
    const response = await fetch('parse', {method: 'POST', headers: {'Content-Type': 'text/plain; charset=utf-8'}, body: text})
      .catch(() => { throw new Error('The server cannot be reached.'); });
    const body = await response.text();
    if (response.status !== 200) throw new Error(failureOf(response, body));
    load([{id: '', text, entries: body.split('\n').filter(line => line.trim()).map(line => toEntry(JSON.parse(line)))}]);
    $('input').blur(); // so that the arrow keys reach the relations
  } catch (error) {
    load([]);
    $('failure').textContent = error.message;
  } finally {
    $('parse').disabled = false;
  }
}

$('paste').hidden = false;
$('parse').onclick = parse;
$('input').onkeydown = event => {
  if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) $('parse').click();
};
$('input').focus();
