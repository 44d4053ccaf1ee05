// An entry as a row of the list, and in full as a card.

const kindLabels = entry => scores ? entry.kinds.map(kind => element('span', 'kind is-' + kind, [FAULTS[kind]])) : [];

const confidenceLabel = relation => relation?.confidence && element('span', 'confidence', [relation.confidence.toFixed(2)]);

function listRow(entry) {
  const [relation] = entry.relations;
  const words = textOf(entry.doc, relation.spans[0]);
  const row = element('li', senseColour(relation.senses[0]), [
    element('span', words ? 'words' : 'words unsaid', [words || relation.type]),
    element('span', 'sense', [shortSense(relation.senses[0])]),
    ...kindLabels(entry),
    !scores && confidenceLabel(relation),
  ]);
  entriesOf.set(row, [entry]);
  return row;
}

function relationCard(entry, side) {
  const relation = entry[side];
  const wrong = kind => entry.kinds.includes(kind) ? ' wrong' : '';
  const parts = [1, 0, 2].filter(part => part > 0 || relation.spans[0].length || relation.inserted).flatMap(part => [
    element('dt', wrong(PARTS[part]), [part ? FAULTS[PARTS[part]] : 'Conn.']),
    element('dd', '', [element('span', PARTS[part], [textOf(entry.doc, relation.spans[part]) || (!part && `(${relation.inserted})`)])]),
  ]);
  return element('section', senseColour(relation.senses[0]), [
    element('h3', '', [
      element('span', 'type', [scores ? `${side} · ${relation.type}` : relation.type]),
      confidenceLabel(relation),
      element('span', 'sense' + wrong('sense'), [relation.senses.join(', ')]),
    ]),
    element('dl', '', parts),
  ]);
}

function card(entry, action) {
  return element('div', 'card', [
    scores && element('div', 'kinds', [...kindLabels(entry), action]),
    ...SIDES.filter(side => entry[side]).map(side => relationCard(entry, side)),
  ]);
}

function guide() {
  const keys = (names, meaning) => element('p', '', [...names.map(name => element('kbd', '', [name])), meaning]);
  return element('div', 'guide', [
    element('p', '', ['Point at a connective, or at a dot where there is none, to light its ',
      element('span', 'arg1', ['Arg1']), ' and ', element('span', 'arg2', ['Arg2']), '. Click to keep them lit.']),
    element('p', 'legend', [...CLASSES, 'Other'].map(name => element('span', senseColour(name), [name]))),
    keys(['←', '→'], 'previous and next relation'),
    keys(['[', ']'], 'previous and next document'),
    keys(['Esc'], 'clear'),
  ]);
}
