// The text, cut into pieces wherever a span starts or ends, so that any span can be lit.

// paragraphStarts ends with the length of the text.
function paragraphStarts(text) {
  const starts = [...text.matchAll(/\n[^\S\n]*\n\s*/g)].map(gap => gap.index + gap[0].length);
  return [...new Set([0, ...starts, text.length])];
}

// Column is the text with the relations of one side.
class Column {
  constructor(doc, entries, side) {
    this.side = side;
    this.lit = [];
    this.pointers = new Map(); // by entry, the dot of a relation that has no connective
    const own = entries.filter(entry => entry[side]);
    const starts = paragraphStarts(doc.text);
    const cuts = [...new Set([...starts, ...own.flatMap(entry => entry[side].spans.flat(2))])].sort(ascending);
    this.pieceAt = new Map(cuts.map((cut, i) => [cut, i]));
    const marked = groupBy(own, entry => this.piecesOf(entry[side].spans[0]));
    const dotted = groupBy(own.filter(entry => !entry[side].spans[0].length), entry => [entry[side].position]);

    this.paragraphs = [];
    this.pieces = cuts.slice(0, -1).map((cut, i) => {
      if (cut === starts[this.paragraphs.length]) this.paragraphs.push(element('p'));
      for (const entry of dotted.get(cut) ?? []) {
        this.pointers.set(entry, this.mark(element('span', 'dot', [], {ariaLabel: 'No connective'}), [entry]));
        this.paragraphs.at(-1).append(this.pointers.get(entry));
      }
      const text = doc.text.slice(cut, cuts[i + 1]);
      const piece = element('span', '', [cuts[i + 1] === starts[this.paragraphs.length] ? text.trimEnd() : text]);
      this.paragraphs.at(-1).append(marked.has(i) ? this.mark(piece, marked.get(i)) : piece);
      return piece;
    });
  }

  piecesOf(span) {
    const indices = [];
    for (const [start, end] of span) {
      for (let i = this.pieceAt.get(start); i < this.pieceAt.get(end); i++) indices.push(i);
    }
    return indices;
  }

  mark(node, entries) {
    const relation = entries[0][this.side];
    node.classList.add('mark', senseColour(relation.senses[0]));
    node.classList.toggle('faulty', entries.some(entry => entry.faults));
    node.tabIndex = -1;
    node.setAttribute('role', 'button');
    node.setAttribute('aria-description', `${relation.type} ${relation.senses.join(', ')}`);
    entriesOf.set(node, entries);
    return node;
  }

  // light shows one entry, or none.
  light(entry) {
    for (const [node, part] of this.lit.splice(0)) node.classList.remove(part);
    if (this.pointers.has(entry)) this.lit.push([this.pointers.get(entry), PARTS[0]]);
    entry?.[this.side]?.spans.forEach((span, part) => {
      for (const i of this.piecesOf(span)) this.lit.push([this.pieces[i], PARTS[part]]);
    });
    for (const [node, part] of this.lit) node.classList.add(part);
  }
}

// drawText sets the sides next to each other, paragraph by paragraph.
function drawText(doc, entries) {
  const columns = SIDES.map(side => new Column(doc, entries, side));
  const row = (_, i) => element('div', 'row', columns.map(column => column.paragraphs[i]));
  const heads = scores && element('div', 'row heads', SIDES.map(side => element('h2', '', [side])));
  fill($('text'), [heads, ...columns[0].paragraphs.map(row)]);
  return columns;
}

const litMark = () => $('text').querySelector('.mark.connective');

// scrollText shows as much of the lit relation as fits, and its connective in any case.
function scrollText() {
  const pieces = [...$('text').querySelectorAll('.arg1, .arg2')];
  [pieces[0], pieces.at(-1), litMark()].forEach(bringIntoView);
}
