// What the terms and senses mean.

const [definitions] = records('definitions');
const senseDefinitions = new Map(definitions.senses.map(definition => [definition.sense, definition]));
const typeMeaning = type => definitions.types.find(term => term.name === type)?.meaning ?? '';

const usedSenses = entries => new Set(entries.flatMap(entry => entry.relations.flatMap(relation => relation.senses)));

// litExample lights the arguments of "[1 We left] because [2 it rained]."
function litExample(example) {
  const piece = (text, i) => i % 2 ? element('span', `arg${text[0]}`, [text.slice(2)]) : text;
  return element('p', '', example.split(/\[([12] [^\]]*)\]/).map(piece));
}

// drawGuide explains the senses on the page, or before there are any, their classes.
function drawGuide(entries) {
  const used = entries.length ? usedSenses(entries) : new Set(CLASSES);
  const explain = ({sense, name = sense, meaning, example}) => [
    element('dt', senseColour(name), [name]),
    element('dd', '', [meaning, example && litExample(example)]),
  ];
  fill($('scope'), [definitions.scope]);
  fill($('parts'), definitions.parts.flatMap(explain));
  fill($('types'), definitions.types.flatMap(explain));
  fill($('senses'), definitions.senses.filter(({sense}) => used.has(sense)).flatMap(explain));
}

// hint stands where the card will be.
function hint() {
  return element('div', 'hint', [
    element('p', '', [
      'A relation joins two pieces of text, ', element('span', 'arg1', ['Arg1']), ' and ',
      element('span', 'arg2', ['Arg2']), '. Choose an underlined connective, or a dot where there is none, ',
      'or step through them with ← and →. The Guide explains the terms.',
    ]),
    element('p', 'legend', [...CLASSES, 'Other'].map(name => element('b', senseColour(name), [name]))),
  ]);
}
