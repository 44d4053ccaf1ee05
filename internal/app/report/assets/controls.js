// The mouse, the keys and the buttons, and the figures.

const isReading = () => state.tab === 'text' || state.tab === 'list';

// stepRelation goes on into other documents.
function stepRelation(by, area) {
  const {doc, kept} = state;
  const beyondKept = () => view.passing[view.passing.indexOf(kept) + by] ?? kept;
  const nearest = () => by > 0
    ? view.passing.find(entry => entry.doc.number >= doc.number) ?? view.passing[0]
    : view.passing.findLast(entry => entry.doc.number <= doc.number) ?? view.passing.at(-1);
  const entry = kept ? beyondKept() : nearest();
  if (entry) visit(entry, area);
}

function showDocument(doc) {
  if (!doc) return;
  go({doc, kept: undefined, tab: 'text'});
  window.scrollTo(0, 0); // a small screen scrolls as a whole
}

function stepDocument(by) {
  showDocument(view.documents[state.doc.number - 1 + by]);
  focusOn($('text'));
}

const entriesAt = target => entriesOf.get(target.closest('.mark, .entry')) ?? [];

// choose goes round the entries of a connective that has several, then clears.
function choose(mark) {
  const entries = entriesAt(mark);
  go({kept: entries[entries.indexOf(state.kept) + 1]});
  bringIntoView(mark); // on a small screen the card may now cover it
}

function hover(entries) {
  const entry = entries.includes(state.kept) ? state.kept : entries[0] ?? state.kept;
  if (entry !== view.lit) light(entry);
}

for (const area of [$('text'), $('list')]) {
  // Not mouseover, which also fires when the keys scroll a mark under a still pointer.
  area.onmousemove = event => hover(entriesAt(event.target));
  area.onmouseleave = () => hover([]);
}
$('text').onclick = ({target}) => {
  if (target.matches('.mark')) choose(target);
};

function enterSearch() {
  applySearch();
  if (isReading()) stepRelation(1);
}

// keysAt says what the keys do where the focus is. Left and right step even on a filter, which up and down change.
function keysAt(target) {
  if (target === $('search')) return {Enter: enterSearch, Escape: focusOnTab};
  if (target === $('input')) return {Escape: focusOnTab};
  const search = {'/': () => $('search').select()};
  if (state.tab === 'matrix' && (target === document.body || $('matrix').contains(target))) {
    return {
      ...search,
      ArrowLeft: () => moveInMatrix(-1, 0), ArrowRight: () => moveInMatrix(1, 0),
      ArrowUp: () => moveInMatrix(0, -1), ArrowDown: () => moveInMatrix(0, 1),
    };
  }
  if (!isReading()) return search;
  const area = target.closest('#list, #detail') ?? $('text');
  const previous = () => stepRelation(-1, area);
  const next = () => stepRelation(1, area);
  return {
    ...search,
    ArrowLeft: previous, k: previous, ArrowRight: next, j: next,
    '[': () => stepDocument(-1), ']': () => stepDocument(1),
    Escape: () => go({kept: undefined}),
    ...area === $('list') && {ArrowUp: previous, ArrowDown: next},
    ...target.matches('.mark') && {Enter: () => choose(target), ' ': () => choose(target)},
  };
}

document.onkeydown = event => {
  // AltGr and Option type the brackets on many keyboards.
  const isShortcut = event.metaKey || event.ctrlKey && !event.altKey || event.altKey && !'[]'.includes(event.key);
  const action = keysAt(event.target)[event.key];
  if (!action || isShortcut || event.isComposing) return;
  event.preventDefault();
  action();
};

$('document').onchange = ({target}) => showDocument(view.documents[target.value]);
$('previous').onclick = ({target}) => stepRelation(-1, target);
$('next').onclick = ({target}) => stepRelation(1, target);
$('close-card').onclick = () => go({kept: undefined});
$('show-list').onclick = () => {
  go({tab: state.tab === 'list' ? 'text' : 'list'});
  scrollText();
};
for (const node of $('tabs').children) {
  node.hidden = !TABS.includes(node.value);
  node.onclick = () => {
    go({tab: node.value});
    focusOnTab();
  };
}
window.onresize = () => drawDetail(view.lit);
window.onhashchange = () => {
  followAddress(location.hash);
  focusOnTab();
};

if (scores) {
  const figure = (name, i) => element('div', '', [
    element('dt', '', [name]), element('dd', '', [scores.figures[i].f1.toFixed(4)]),
  ]);
  document.body.classList.add('compared');
  $('measure').textContent = scores.measure;
  fill($('scores'), ['Connective', 'Arg1', 'Arg2', 'Both', 'Parser F1'].map(figure));
  fill($('warnings'), scores.warnings?.map(warning => element('li', '', [warning])) ?? []);
}
