// The state, and drawing what has changed in it. Only one document is on screen, which keeps large pages quick.

const TABS = ['text', 'list', 'guide', ...scores ? ['matrix'] : []]; // a small screen shows the list as a tab

// state is what the address says: {doc, kept, filters, tab, cell}. view follows from it.
let state = {};
const view = {};

// load replaces the documents, and starts where the address says.
function load(documents, address) {
  view.documents = (documents.length ? documents : [{id: '', text: '', entries: []}]).map(prepare);
  view.entries = view.documents.flatMap(doc => doc.entries);
  buildFilters(view.entries);
  drawGuide(view.entries);
  $('document').hidden = !documents.some(doc => doc.id);
  state = {};
  followAddress(address);
}

function followAddress(address) {
  view.gesture = undefined;
  show(readAddress(address, view.documents));
  writeAddress('replaceState');
  if (state.kept) scrollText();
}

// go changes the state. Another relation of the same document, or more of the same gesture, adds no step to the history.
function go(change, gesture) {
  const placeOf = () => addressOf({...state, kept: undefined});
  const before = placeOf();
  show(change);
  const isSmall = placeOf() === before || gesture && gesture === view.gesture;
  view.gesture = gesture;
  writeAddress(isSmall ? 'replaceState' : 'pushState');
}

function show(change) {
  const before = state;
  state = {...before, ...change};
  const hasNewFilters = String(state.filters) !== String(before.filters);
  const hasNewDocument = state.doc !== before.doc;
  if (hasNewFilters) applyFilters();
  if (!view.passing.includes(state.kept)) state.kept = undefined;
  if (!view.cells?.has(state.cell)) state.cell = '';
  drawFrame();
  if (hasNewFilters || hasNewDocument) {
    const own = view.byDocument.get(state.doc) ?? [];
    view.columns = drawText(state.doc, own);
    view.listed = view.pattern ? view.passing : own;
  }
  if (hasNewDocument) $('text').scrollTop = 0;
  if (scores && (hasNewFilters || state.cell !== before.cell)) drawExamples(state.cell, view.cells.get(state.cell));
  showKept();
}

function applyFilters() {
  Object.assign(view, sift(view.entries, state.filters));
  view.byDocument = groupBy(view.passing, entry => [entry.doc]);
  if (scores) view.cells = drawMatrix(view.passing);
  drawFilters(state.filters, view);
  const label = doc => view.documents.length > 1 ? `${doc.id} (${view.byDocument.get(doc)?.length ?? 0})` : doc.id;
  fill($('document'), view.documents.map((doc, i) => option(i, label(doc))));
}

function drawFrame() {
  document.body.dataset.tab = state.tab;
  document.body.classList.toggle('keeping', Boolean(state.kept));
  for (const node of $('tabs').children) node.setAttribute('aria-pressed', node.value === state.tab);
  $('show-list').setAttribute('aria-pressed', state.tab === 'list');
  $('document').value = state.doc.number - 1;
}

function showKept() {
  const place = view.listed.indexOf(state.kept);
  const start = Math.max(0, place - place % ROWS_AT_ONCE);
  if (view.page?.listed !== view.listed || view.page.start !== start) {
    view.page = {listed: view.listed, start, rows: drawList(view.listed, start, view.pattern)};
  }
  const total = view.pattern ? view.entries.length : state.doc.entries.length;
  $('count').textContent = countLabel(view.listed.length, total, place + 1);
  light(state.kept);
  const row = view.page.rows.get(state.kept);
  setTabStop($('text'), litMark() ?? $('text').querySelector('.mark'));
  setTabStop($('list'), row ?? $('list').querySelector('.entry'));
  bringIntoView(row);
}

function light(entry) {
  view.lit = entry;
  $('list').querySelector('.lit')?.classList.remove('lit');
  view.page.rows.get(entry)?.classList.add('lit');
  for (const column of view.columns) column.light(entry?.doc === state.doc ? entry : undefined);
  drawDetail(entry);
}

// visit shows an entry in its text. The focus goes to an area, or to the text if that area is hidden.
function visit(entry, area = $('text')) {
  go({doc: entry.doc, kept: entry, tab: 'text'});
  scrollText();
  focusOn(area.offsetParent ? area : $('text'));
}

function focusOnTab() {
  if (state.tab === 'matrix') focusOnConfusion();
  else focusOn($(state.tab));
}
