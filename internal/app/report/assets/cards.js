// An entry in full, as a card.

const kindLabels = entry => scores ? entry.kinds.map(kind => element('span', `kind is-${kind}`, [KINDS[kind]])) : [];

// shorten hides the middle of a long run of words behind a button.
function shorten(text, mostWords) {
  const words = text.split(/(?<=\s)(?=\S)/);
  if (words.length <= mostWords + 2) return [text];
  const half = mostWords / 2;
  const hidden = words.slice(half, -half);
  const opener = button('hidden-words', [`${hidden.length} words`], () => opener.replaceWith(hidden.join('')));
  return [words.slice(0, half).join(''), opener, words.slice(-half).join('')];
}

// spanWords marks the words that the other side's span lacks.
function spanWords(doc, span, other, mostWords) {
  const isShared = offset => other.some(([start, end]) => start <= offset && offset < end);
  return span.flatMap(([start, end], i) => {
    const cuts = [start, ...other.flat().filter(cut => start < cut && cut < end).sort(ascending), end];
    const runs = cuts.slice(0, -1).map((cut, j) => {
      const text = doc.text.slice(cut, cuts[j + 1]);
      return element(isShared(cut) || !text.trim() ? 'span' : 'mark', '', shorten(text, mostWords));
    });
    return [i > 0 && GAP, ...runs];
  });
}

function partRow(entry, relation, part, mostWords) {
  const name = PARTS[part];
  const span = relation.spans[part];
  const other = entry.relations.find(own => own !== relation) ?? relation;
  const words = element('span', name, spanWords(entry.doc, span, other.spans[part], mostWords));
  const isInserted = part === 0 && !span.length;
  if (isInserted && !relation.inserted) return [];
  if (isInserted) words.append(connectiveOf(entry.doc, relation));
  const isWrong = entry.kinds.includes(name);
  const looksRight = isWrong && part > 0 && String(span) === String(other.spans[part]);
  const definition = senseDefinitions.get(relation.senses[0]);
  const role = !scores && definition?.cause && definition[name]; // such as "the effect"
  const note = isInserted && 'understood, not written' || looksRight && 'same text, other token indices' || role;
  return [
    element('dt', isWrong ? 'wrong' : '', [part ? KINDS[name] : 'Conn.']),
    element('dd', '', [words, note && element('small', '', [note])]),
  ];
}

function relationCard(entry, side, mostWords) {
  const relation = entry[side];
  if (!relation) return element('section', 'absent', [element('span', 'type', [`${side} · no relation`])]);
  const {type, senses, confidence} = relation;
  const meaning = senseDefinitions.get(senses[0])?.meaning ?? '';
  return element('section', senseColour(senses[0]), [
    element('h3', '', [
      element('span', 'type', [scores ? `${side} · ${type}` : type], {title: typeMeaning(type)}),
      element('span', entry.kinds.includes('sense') ? 'sense wrong' : 'sense', [senses.join(', ')], {title: meaning}),
      confidence && element('span', 'confidence', [`${percent(confidence)} confidence`]),
    ]),
    !scores && element('p', 'meaning', [meaning]),
    element('dl', '', [1, 0, 2].flatMap(part => partRow(entry, relation, part, mostWords))),
  ]);
}

const card = (entry, mostWords) => element('div', 'card', SIDES.map(side => relationCard(entry, side, mostWords)));

// drawDetail shortens a card no more than it must to fit.
function drawDetail(entry) {
  const pane = $('detail');
  for (const mostWords of [Infinity, 60, 44, 32, 24, 18, 12, 8, 4]) {
    fill(pane, [entry ? card(entry, mostWords) : hint()]);
    if (!entry || pane.scrollHeight <= pane.clientHeight) break;
  }
  pane.scrollTop = 0;
}
