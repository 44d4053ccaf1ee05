// Documents, entries and filters. An entry is a system relation, a gold one, or a pair of them.

const PARTS = ['connective', 'arg1', 'arg2'];
const CLASSES = ['Temporal', 'Contingency', 'Comparison', 'Expansion'];
const FAULTS = {
  right: 'Right', connective: 'Connective', arg1: 'Arg1', arg2: 'Arg2', sense: 'Sense', missed: 'Missed', spurious: 'Spurious',
};

const $ = id => document.getElementById(id);
const records = name => [...document.querySelectorAll('script.' + name)].map(script => JSON.parse(script.textContent));
const [scores] = records('scores');
const SIDES = scores ? ['gold', 'system'] : ['system'];

// element is the only way onto the page: strings become text nodes, never markup.
function element(tag, className, children = []) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  return fill(node, children);
}

function fill(node, children) {
  node.replaceChildren();
  for (const child of children) if (child) node.append(child);
  return node;
}

function button(className, children, onclick) {
  return Object.assign(element('button', className, children), {onclick});
}

// prepare turns offsets in code points into JavaScript's, in UTF-16 units, and puts entries in reading order.
function prepare(doc) {
  const units = [0];
  for (const character of doc.text) units.push(units.at(-1) + character.length);
  const unitAt = offset => units[offset] ?? doc.text.length;
  for (const entry of doc.entries) {
    entry.doc = doc;
    entry.kinds = entry.faults ?? ['right'];
    entry.relations = SIDES.map(side => entry[side]).filter(Boolean);
    for (const relation of entry.relations) {
      relation.type ||= 'No type';
      relation.senses ??= ['No sense'];
      relation.spans = relation.spans.map(span => span.map(range => range.map(unitAt)).filter(([start, end]) => start < end));
      relation.position = relation.spans[0][0]?.[0] ?? relation.spans[2][0]?.[0] ?? 0;
    }
  }
  doc.entries.sort((a, b) => a.relations[0].position - b.relations[0].position);
  return doc;
}

const filters = {types: new Set(), kinds: new Set(), sense: '', confidence: 0};

// A pair passes when either of its relations does. A relation without a confidence passes that filter.
function passes(entry) {
  const {types, kinds, sense, confidence} = filters;
  return (!types.size || entry.relations.some(relation => types.has(relation.type)))
    && (!kinds.size || entry.kinds.some(kind => kinds.has(kind)))
    && (!sense || entry.relations.some(relation => relation.senses.some(own => (own + '.').startsWith(sense + '.'))))
    && (entry.system?.confidence ?? 1) >= confidence;
}

function senseColour(sense) {
  const top = sense.split('.')[0];
  return CLASSES.includes(top) ? top.toLowerCase() : 'other';
}

// shortSense drops the class, which the colour shows.
const shortSense = sense => sense.slice(sense.indexOf('.') + 1);

const textOf = (doc, span) => span.map(([start, end]) => doc.text.slice(start, end)).join(' … ');

function groupBy(items, keysOf) {
  const groups = new Map();
  for (const item of items) {
    for (const key of keysOf(item)) {
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key).push(item);
    }
  }
  return groups;
}

// entriesOf maps a mark in the text, or a row of the list, to the entries that it stands for.
const entriesOf = new WeakMap();
