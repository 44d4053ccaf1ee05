// The search and the filters. Their values are URLSearchParams, as in the address.

// searchPattern finds whole words in any letter case, across line breaks and gaps. A star stands for any letters.
function searchPattern(filters) {
  const letter = '[\\p{L}\\p{M}\\p{N}]';
  const words = (filters.get('search') ?? '').split(/[\s…]+/).filter(Boolean).map(word => word
    .replace(/[\\^$.+?()[\]{}|]/g, '\\$&')
    .replace(/['’]/g, "['’]")
    .replace(/\*+/g, `${letter}*`));
  return words.length ? new RegExp(`(?<!${letter})${words.join('[\\s…]+')}(?!${letter})`, 'iu') : undefined;
}

const PLACES = {connective: 'As connective', arguments: 'In arguments'};

const argumentsOf = ({doc, relations}) => relations.flatMap(({spans}) => spans.slice(1).map(span => textOf(doc, span)));

function placesOf(entry, pattern) {
  if (!pattern) return [];
  const connectives = entry.relations.map(relation => connectiveOf(entry.doc, relation));
  const texts = {connective: connectives, arguments: argumentsOf(entry)};
  return Object.keys(PLACES).filter(place => texts[place].some(text => pattern.test(text)));
}

// withFamilies adds "A.*" and "A.B.*" to the sense "A.B".
function withFamilies(sense) {
  const levels = sense.split('.');
  return [sense, ...levels.map((_, i) => [...levels.slice(0, i + 1), '*'].join('.'))];
}

// A facet is a filter that chooses among an entry's values. A pair has those of both its relations.
const FACETS = {
  in: placesOf,
  type: entry => entry.relations.map(relation => relation.type),
  sense: entry => entry.relations.flatMap(relation => relation.senses.flatMap(withFamilies)),
  error: entry => entry.kinds,
};

// sift returns the entries that pass, and by facet and value those that pass all the other filters.
function sift(entries, filters) {
  const pattern = searchPattern(filters);
  const least = Number(filters.get('confidence'));
  const candidates = entries
    .filter(entry => (entry.system?.confidence ?? 0) >= least)
    .filter(entry => !pattern || placesOf(entry, pattern).length);
  const facets = Object.keys(FACETS);
  const passing = names => names.filter(name => filters.has(name)).reduce((left, name) => {
    const chosen = filters.getAll(name);
    return left.filter(entry => FACETS[name](entry, pattern).some(value => chosen.includes(value)));
  }, candidates);
  const passingOthers = name => passing(facets.filter(other => other !== name));
  const groupsOf = name => groupBy(passingOthers(name), entry => FACETS[name](entry, pattern));
  return {pattern, passing: passing(facets), groups: Object.fromEntries(facets.map(name => [name, groupsOf(name)]))};
}

// buildFilters makes a control for each value that the entries have.
function buildFilters(entries) {
  const types = [...groupBy(entries, FACETS.type)].sort((a, b) => b[1].length - a[1].length);
  const senses = [...usedSenses(entries)];
  const isUseful = value => senses.some(sense => sense === value || sense.startsWith(value.slice(0, -1)));
  fill($('in'), Object.entries(PLACES).map(([place, label]) => chip('in', place, label)));
  fill($('type'), types.map(([type]) => chip('type', type, type, typeMeaning(type))));
  fill($('error'), scores ? Object.entries(KINDS).map(([kind, label]) => chip('error', kind, label)) : []);
  fill($('sense'), ['', ...new Set(senses.flatMap(withFamilies).filter(isUseful).sort())].map(value => option(value)));
  $('confidence-filter').hidden = !entries.some(entry => entry.system?.confidence);
  $('filters').hidden = !entries.length;
}

function chip(name, value, label, title = '') {
  function onclick() {
    const chosen = state.filters.getAll(name);
    setFilter(name, chosen.includes(value) ? chosen.filter(other => other !== value) : [...chosen, value]);
  }
  return element('button', '', [label, element('small')], {value, title, onclick});
}

function drawFilters(filters, {pattern, groups}) {
  const count = (name, value) => groups[name].get(value)?.length ?? 0;
  for (const node of $('filters').querySelectorAll('.chips button')) {
    const name = node.parentNode.id;
    node.setAttribute('aria-pressed', filters.has(name, node.value));
    node.lastChild.textContent = count(name, node.value);
  }
  for (const node of $('sense').options) {
    node.text = node.value ? `${node.value.replace('.*', ', all')} (${count('sense', node.value)})` : 'All senses';
  }
  $('sense').value = filters.get('sense') ?? '';
  const search = filters.get('search') ?? '';
  if ($('search').value !== search) $('search').value = search; // setting it would end a composed character
  $('confidence').value = filters.get('confidence') ?? 0;
  $('least').textContent = percent(filters.get('confidence'));
  $('in').hidden = !pattern;
  $('clear').disabled = !filters.size;
}

// usableFilters keeps the values that a control can show, so that nothing filters unseen.
function usableFilters(pairs) {
  function isUsable([name, value]) {
    if (name === 'search') return value !== '';
    if (name === 'confidence') return value > 0 && value <= 1 && !$('confidence-filter').hidden;
    if (name === 'in' && !searchPattern(new URLSearchParams(pairs))) return false;
    return value && Object.hasOwn(FACETS, name) && [...$(name).children].some(node => node.value === value);
  }
  return new URLSearchParams(pairs.filter(isUsable));
}

function setFilter(name, values, gesture) {
  const others = [...state.filters].filter(([other]) => other !== name);
  go({filters: usableFilters([...others, ...values.map(value => [name, value])])}, gesture);
}

function applySearch() {
  const words = $('search').value;
  if (words !== (state.filters.get('search') ?? '')) setFilter('search', [words], 'typing');
}

let pause; // in typing, which the search waits for: a book takes a moment to draw
$('search').oninput = () => {
  clearTimeout(pause);
  pause = setTimeout(applySearch, 200);
};
$('search').onchange = applySearch;
$('confidence').oninput = ({target}) => setFilter('confidence', [target.value], 'sliding');
$('sense').onchange = ({target}) => setFilter('sense', [target.value]);
$('clear').onclick = () => {
  go({filters: new URLSearchParams()});
  focusOnTab(); // the button is now disabled
};
