// The controls. Only one document is on screen at a time, which keeps large pages quick.

const view = {documents: [], doc: undefined, entries: [], columns: [], rows: new Map(), kept: undefined, lit: undefined};

const allEntries = () => view.documents.flatMap(doc => doc.entries);
const option = (value, label) => Object.assign(element('option', '', [label]), {value});

function load(documents) {
  view.documents = documents.map(prepare);
  const entries = allEntries();
  Object.assign(filters, {types: new Set(), kinds: new Set(), sense: '', confidence: 0});
  const types = groupBy(entries, entry => new Set(entry.relations.map(relation => relation.type)));
  fill($('types'), [...types].sort((a, b) => b[1].length - a[1].length).map(([type, own]) => chip(filters.types, type, type, own)));
  const kinds = groupBy(entries, entry => entry.kinds);
  if (scores) fill($('faults'), Object.entries(FAULTS).map(([kind, label]) => chip(filters.kinds, kind, label, kinds.get(kind) ?? [])));
  const senses = new Set(entries.flatMap(entry => entry.relations.flatMap(relation => relation.senses.flatMap(sense => [sense.split('.')[0], sense]))));
  fill($('sense'), [option('', 'All senses'), ...[...senses].sort().map(sense => option(sense, sense))]);
  $('confidence').value = 0;
  $('confidence-filter').hidden = !entries.some(entry => entry.system?.confidence);
  $('filters').hidden = !entries.length;
  $('document').hidden = !documents.some(doc => doc.id);
  view.doc = view.documents[0];
  applyFilters();
}

function chip(chosen, value, label, entries) {
  const node = button('', [label, element('small', '', [String(entries.length)])], () => {
    if (!chosen.delete(value)) chosen.add(value);
    node.setAttribute('aria-pressed', chosen.has(value));
    applyFilters();
  });
  node.value = value;
  node.title = `${entries.length} in all documents`;
  node.setAttribute('aria-pressed', false);
  return node;
}

function showDocument(doc) {
  view.doc = doc;
  draw();
  $('text').scrollTop = $('list').scrollTop = 0;
}

function showTab(confusion) {
  $('confusion').hidden = !confusion;
  $('reading').hidden = $('document').disabled = confusion;
  $('show-confusion').setAttribute('aria-pressed', confusion);
  $('show-text').setAttribute('aria-pressed', !confusion);
}

function draw() {
  const doc = view.doc ?? {text: '', entries: []};
  const label = doc => view.documents.length > 1 ? `${doc.id} (${doc.entries.filter(passes).length})` : doc.id;
  fill($('document'), view.documents.map((doc, i) => option(i, label(doc)))).value = view.documents.indexOf(doc);
  $('least').value = filters.confidence.toFixed(2);
  view.entries = doc.entries.filter(passes);
  view.columns = drawText(doc, view.entries);
  view.rows = new Map(view.entries.map(entry => [entry, listRow(entry)]));
  fill($('list'), view.rows.values());
  $('count').textContent = doc.entries.length ? `${view.entries.length} of ${doc.entries.length} ${scores ? 'pairs' : 'relations'}` : 'No relations';
  if (!view.rows.has(view.kept)) view.kept = undefined;
  light(view.kept);
}

function applyFilters() {
  draw();
  if (scores) drawConfusion(allEntries().filter(passes), reveal);
}

// light returns the nodes that stand for the entry.
function light(entry) {
  view.rows.get(view.lit)?.classList.remove('lit');
  view.lit = entry;
  view.rows.get(entry)?.classList.add('lit');
  fill($('detail'), [entry ? card(entry) : guide()]);
  return [...view.columns.map(column => column.light(entry)), view.rows.get(entry)].filter(Boolean);
}

// keep lights an entry until another is chosen, brings it into view and puts it in the address.
function keep(entry) {
  view.kept = entry;
  for (const node of light(entry)) node.scrollIntoView({block: 'nearest'});
  const place = entry ? `#${view.documents.indexOf(entry.doc) + 1}.${entry.doc.entries.indexOf(entry) + 1}` : '#';
  history.replaceState(null, '', place);
}

function reveal(entry) {
  showTab(false);
  if (entry.doc !== view.doc) showDocument(entry.doc);
  keep(entry);
}

function stepRelation(by) {
  const at = view.entries.indexOf(view.kept);
  keep(at < 0 ? view.entries.at(by > 0 ? 0 : -1) : view.entries[at + by] ?? view.kept);
}

function stepDocument(by) {
  const doc = view.documents[view.documents.indexOf(view.doc) + by];
  if (doc) showDocument(doc);
}

const entriesAt = target => entriesOf.get(target.closest('.mark, li')) ?? [];

// choose goes round the entries of a connective that has several, then clears.
function choose(target) {
  const entries = entriesAt(target);
  keep(entries[entries.indexOf(view.kept) + 1]);
}

function hover(entries) {
  const entry = entries.includes(view.kept) ? view.kept : entries[0] ?? view.kept;
  if (entry !== view.lit) light(entry);
}

for (const area of [$('text'), $('list')]) {
  // Not mouseover, which also fires when the keys scroll a mark under a still pointer.
  area.onmousemove = event => hover(entriesAt(event.target));
  area.onmouseleave = () => hover([]);
  area.onclick = event => entriesAt(event.target).length && choose(event.target);
}
$('text').addEventListener('focusin', ({target}) => target.matches('.mark:focus-visible') && keep(entriesAt(target)[0]));

const KEYS = new Map(Object.entries({
  ArrowRight: () => stepRelation(1), j: () => stepRelation(1),
  ArrowLeft: () => stepRelation(-1), k: () => stepRelation(-1),
  ']': () => stepDocument(1), '[': () => stepDocument(-1),
  Escape: () => keep(undefined),
}));
document.onkeydown = event => {
  // AltGr and Option type the brackets on many keyboards.
  const shortcut = event.metaKey || event.ctrlKey && !event.altKey || event.altKey && !'[]'.includes(event.key);
  if (shortcut || event.target.matches('input, select, textarea') || $('reading').hidden) return;
  if (event.key === 'Enter' && event.target.matches('.mark')) choose(event.target);
  else if (KEYS.has(event.key)) KEYS.get(event.key)();
  else return;
  event.preventDefault();
};

$('document').onchange = ({target}) => showDocument(view.documents[target.value]);
$('sense').onchange = ({target}) => { filters.sense = target.value; applyFilters(); };
$('confidence').oninput = ({target}) => { filters.confidence = target.valueAsNumber; applyFilters(); };
$('show-text').onclick = () => showTab(false);
$('show-confusion').onclick = () => showTab(true);

if (scores) {
  document.body.classList.add('compared');
  $('tabs').hidden = false;
  $('scores').title = scores.measure;
  fill($('scores'), ['Connective', 'Arg1', 'Arg2', 'Both', 'Parser F1'].map((name, i) =>
    element('div', '', [element('dt', '', [name]), element('dd', '', [scores.figures[i].f1.toFixed(4)])])));
}
load(records('document'));
const [documentNumber, entryNumber] = location.hash.slice(1).split('.');
const linked = view.documents[documentNumber - 1]?.entries[entryNumber - 1];
if (linked) reveal(linked);
