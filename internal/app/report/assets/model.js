// Documents and their entries. An entry is a system relation, a gold one, or a pair of them.

const PARTS = ['connective', 'arg1', 'arg2'];
const CLASSES = ['Temporal', 'Contingency', 'Comparison', 'Expansion'];
const KINDS = {
  right: 'Right', connective: 'Connective', arg1: 'Arg1', arg2: 'Arg2',
  sense: 'Sense', missed: 'Missed', spurious: 'Spurious',
};

const records = name => [...document.querySelectorAll(`.${name}:not(:empty)`)]
  .map(node => JSON.parse(node.textContent));
const [scores] = records('scores');
const SIDES = scores ? ['gold', 'system'] : ['system'];

// entriesOf maps a mark in the text, or a row of the list, to the entries that it stands for.
const entriesOf = new WeakMap();

// prepare turns offsets in code points into JavaScript's, in UTF-16 units, and numbers the entries in reading order.
function prepare(doc, index) {
  const units = [0];
  for (const character of doc.text) units.push(units.at(-1) + character.length);
  const unitAt = offset => units[offset] ?? doc.text.length;
  const inUnits = span => span.map(range => range.map(unitAt)).filter(([start, end]) => start < end);
  doc.number = index + 1;
  for (const entry of doc.entries) {
    entry.doc = doc;
    entry.kinds = entry.faults ?? ['right'];
    entry.relations = SIDES.map(side => entry[side]).filter(Boolean);
    for (const relation of entry.relations) {
      relation.type ||= 'No type';
      relation.senses ??= ['No sense'];
      relation.spans = relation.spans.map(inUnits);
      relation.position = relation.spans[0][0]?.[0] ?? relation.spans[2][0]?.[0] ?? 0;
    }
  }
  doc.entries.sort((a, b) => a.relations[0].position - b.relations[0].position);
  for (const [i, entry] of doc.entries.entries()) entry.number = i + 1;
  return doc;
}

function senseColour(sense) {
  const top = sense.split('.')[0];
  return CLASSES.includes(top) ? top.toLowerCase() : 'other';
}

// shortSense drops the class, which the colour shows.
const shortSense = sense => sense.slice(sense.indexOf('.') + 1);

const percent = share => `${Math.round(100 * share)}%`;

const GAP = ' … ';
const textOf = (doc, span) => span.map(([start, end]) => doc.text.slice(start, end)).join(GAP);

// connectiveOf puts an inserted connective in brackets.
function connectiveOf(doc, relation) {
  return textOf(doc, relation.spans[0]) || (relation.inserted ? `(${relation.inserted})` : '');
}

const ascending = (a, b) => a - b;

function groupBy(items, keysOf) {
  const groups = new Map();
  for (const item of items) {
    for (const key of new Set(keysOf(item))) {
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key).push(item);
    }
  }
  return groups;
}
