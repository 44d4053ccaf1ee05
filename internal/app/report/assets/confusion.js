// The confusion matrix of the entries that pass the filters, over all documents.

const NO_RELATION = '';
const EXAMPLES_AT_ONCE = 50;
const EXAMPLE_WORDS = 40;

// A system sense that is any of the gold senses lies on the diagonal.
function sensesOf({gold, system, kinds}) {
  const answer = system?.senses[0] ?? NO_RELATION;
  return [gold && system && !kinds.includes('sense') ? answer : gold?.senses[0] ?? NO_RELATION, answer];
}

const cellName = ([gold, system]) => `${gold || 'No relation'} → ${system || 'no relation'}`;

// drawMatrix returns the entries by the name of their cell.
function drawMatrix(entries) {
  const cells = groupBy(entries, entry => [cellName(sensesOf(entry))]);
  const senses = [...new Set(entries.flatMap(sensesOf))].filter(Boolean).sort().concat(NO_RELATION);
  const most = Math.max(...[...cells.values()].map(examples => examples.length));
  const heading = (sense, none) => element('th', senseColour(sense), [element('span', '', [shortSense(sense) || none])]);

  function cell(gold, system) {
    const title = cellName([gold, system]);
    const count = cells.get(title)?.length;
    if (!count) return element('td');
    const onclick = () => go({cell: title});
    const opener = element('button', gold === system ? 'agree' : '', [String(count)], {title, onclick, tabIndex: -1});
    opener.style.setProperty('--heat', percent(0.08 + 0.52 * Math.sqrt(count / most)));
    return element('td', '', [opener]);
  }

  const row = gold => element('tr', '', [heading(gold, 'spurious'), ...senses.map(system => cell(gold, system))]);
  const head = [element('td', 'axes', ['gold ↓  system →']), ...senses.map(sense => heading(sense, 'missed'))];
  fill($('matrix'), [element('table', '', [
    element('thead', '', [element('tr', '', head)]),
    element('tbody', '', senses.map(row)),
  ])]);
  return cells;
}

const cellButtons = () => [...$('matrix').querySelectorAll('button')];

// moveInMatrix goes across in reading order, or down to the nearest cell, so that no filled cell is out of reach.
function moveInMatrix(across, down) {
  const cells = cellButtons();
  const from = cells.find(cell => cell.tabIndex === 0);
  const rowsAway = cell => (cell.closest('tr').rowIndex - from.closest('tr').rowIndex) * down;
  const columnsAway = cell => Math.abs(cell.parentNode.cellIndex - from.parentNode.cellIndex);
  const byDistance = (a, b) => rowsAway(a) - rowsAway(b) || columnsAway(a) - columnsAway(b);
  const to = down ? cells.filter(cell => rowsAway(cell) > 0).sort(byDistance)[0] : cells[cells.indexOf(from) + across];
  setTabStop($('matrix'), to ?? from);
  (to ?? from)?.focus();
}

let followed; // the link that last led from an example to the text

function example(entry) {
  const link = button('link', [entry.doc.id], () => {
    followed = link;
    visit(entry);
  });
  return element('div', 'example', [element('div', 'kinds', [...kindLabels(entry), link]), card(entry, EXAMPLE_WORDS)]);
}

function drawExamples(name, entries) {
  const cells = cellButtons();
  for (const cell of cells) cell.setAttribute('aria-pressed', cell.title === name);
  setTabStop($('matrix'), cells.find(cell => cell.title === name) ?? cells[0]);
  if (!entries) {
    fill($('examples'), [element('p', 'hint', [
      'Choose a cell to see its examples. Each cell counts pairs that pass the filters, in all documents, ',
      'whether or not their spans agree.',
    ])]);
    return;
  }
  let shown = 0;
  function addExamples() {
    const added = entries.slice(shown, shown + EXAMPLES_AT_ONCE).map(example);
    shown += added.length;
    more.before(...added);
    more.hidden = shown === entries.length;
    return added;
  }
  const more = button('more', ['Show more'], () => addExamples()[0].querySelector('.link').focus());
  fill($('examples'), [element('h2', '', [`${name} (${entries.length})`]), more]).scrollTop = 0;
  addExamples();
}

function focusOnConfusion() {
  if (followed?.isConnected) followed.focus();
  else focusOn($('matrix'));
}
