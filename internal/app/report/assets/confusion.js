// The confusion matrix of the entries that pass the filters, over all documents.

const NO_RELATION = '';
const EXAMPLES_AT_ONCE = 50;

// A system sense that is any of the gold senses lies on the diagonal.
function cellOf({gold, system, kinds}) {
  const answer = system?.senses[0] ?? NO_RELATION;
  return [gold && system && !kinds.includes('sense') ? answer : gold?.senses[0] ?? NO_RELATION, answer];
}

function drawConfusion(entries, reveal) {
  const cells = groupBy(entries, entry => [JSON.stringify(cellOf(entry))]);
  const senses = [...new Set(entries.flatMap(cellOf))].filter(Boolean).sort().concat(NO_RELATION);
  const most = [...cells.values()].reduce((n, examples) => Math.max(n, examples.length), 1);
  const heading = (sense, none) => element('th', senseColour(sense), [element('span', '', [shortSense(sense) || none])]);

  function cell(gold, system) {
    const examples = cells.get(JSON.stringify([gold, system]));
    if (!examples) return element('td');
    const title = `${gold || 'No relation'} → ${system || 'no relation'}`;
    const opener = button(gold === system ? 'agree' : '', [String(examples.length)], () => {
      $('matrix').querySelector('.chosen')?.classList.remove('chosen');
      opener.classList.add('chosen');
      drawExamples(`${title} (${examples.length})`, examples, reveal);
    });
    opener.title = title;
    opener.style.setProperty('--heat', `${Math.round(8 + 52 * Math.sqrt(examples.length / most))}%`);
    return element('td', '', [opener]);
  }

  fill($('matrix'), [element('table', '', [
    element('thead', '', [element('tr', '', [
      element('td', 'axes', ['gold ↓  system →']), ...senses.map(sense => heading(sense, 'missed')),
    ])]),
    element('tbody', '', senses.map(gold => element('tr', '', [heading(gold, 'spurious'), ...senses.map(system => cell(gold, system))]))),
  ])]);
  fill($('examples'), [element('p', 'guide', [
    'Choose a cell to see its examples. Each cell counts pairs that pass the filters, in all documents, whether or not their spans agree.',
  ])]);
}

function drawExamples(title, examples, reveal) {
  let shown = 0;
  const more = button('more', ['Show more'], () => {
    for (const entry of examples.slice(shown, shown += EXAMPLES_AT_ONCE)) {
      more.before(card(entry, button('link', [entry.doc.id], () => reveal(entry))));
    }
    more.hidden = shown >= examples.length;
  });
  fill($('examples'), [element('h2', '', [title]), more]).scrollTop = 0;
  more.click();
}
