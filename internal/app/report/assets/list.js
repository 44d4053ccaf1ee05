// The list of one document's entries, or during a search of all documents'.

const ROWS_AT_ONCE = 300;
const CONTEXT = 24; // characters before a word that was found

// excerpt shows where the search found its words in an argument.
function excerpt(entry, pattern) {
  const found = argumentsOf(entry).map(text => pattern.exec(text)).find(Boolean);
  if (!found) return undefined;
  const before = found.input.slice(0, found.index);
  return element('span', 'excerpt', [
    before.length > CONTEXT ? before.slice(-CONTEXT).replace(/^\S*/, '…') : before,
    element('mark', '', [found[0]]),
    found.input.slice(found.index + found[0].length),
  ]);
}

function listRow(entry, pattern) {
  const isFound = relation => pattern?.test(connectiveOf(entry.doc, relation));
  const found = entry.relations.find(isFound);
  const relation = found ?? entry.relations[0];
  const words = connectiveOf(entry.doc, relation) || relation.type;
  const row = element('button', `entry ${senseColour(relation.senses[0])}`, [
    element('span', relation.spans[0].length ? 'words' : 'words unsaid', [found ? element('mark', '', [words]) : words]),
    element('span', 'sense', [shortSense(relation.senses[0])]),
    ...kindLabels(entry),
    !scores && relation.confidence && element('span', 'confidence', [percent(relation.confidence)]),
    pattern && !found && excerpt(entry, pattern),
  ], {tabIndex: -1, onclick: () => visit(entry, $('list'))});
  entriesOf.set(row, [entry]);
  return row;
}

// drawList draws the page of entries that begins at start, and returns their rows.
function drawList(entries, start, pattern) {
  const page = entries.slice(start, start + ROWS_AT_ONCE);
  const rows = new Map(page.map(entry => [entry, listRow(entry, pattern)]));
  const turn = (label, entry) => entry && button('turn', [label], () => go({doc: entry.doc, kept: entry}));
  const heading = (entry, i) => pattern && entry.doc !== page[i - 1]?.doc && element('h3', '', [entry.doc.id]);
  fill($('list'), [
    turn('Earlier', entries[start - 1]),
    ...page.flatMap((entry, i) => [heading(entry, i), rows.get(entry)]),
    turn('Later', entries[start + ROWS_AT_ONCE]),
  ]).scrollTop = 0;
  return rows;
}

function countLabel(listed, total, place) {
  if (!total) return 'No relations';
  const count = listed === total ? total : `${listed} of ${total}`;
  return `${place ? `No. ${place} · ` : ''}${count} ${scores ? 'pair' : 'relation'}${total === 1 ? '' : 's'}`;
}
