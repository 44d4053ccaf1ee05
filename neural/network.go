package neural

import (
	"github.com/hence/hence/internal/ml/nn"
	"github.com/hence/hence/internal/ml/subword"
	"github.com/hence/hence/internal/ml/transformer"
)

const (
	none        = nn.None
	wordSize    = 320 // of the vector that the heads get for each token
	headDropout = 0.15
)

// slotWords are what the language model chooses among at a slot.
var slotWords = []string{
	"And", "But", "So", "Because", "Then", "Also", "However", "Thus", "Therefore", "Instead", "Indeed", "Specifically",
	"Meanwhile", "Still", "Yet", "Later", "Next", "Finally", "Previously", "Earlier", "Similarly", "Moreover",
	"Furthermore", "Additionally", "Consequently", "Hence", "Accordingly", "Nevertheless", "Rather", "Otherwise", "Or",
	"Actually", "Essentially", "Basically", "Overall", "Now", "Here", "Well", "Yes", "Unfortunately", "Clearly", "First",
	"Example", "Eventually", "Suddenly", "Plus", "Besides", "Conversely",
}

// slotPieces gives the first piece of a word that has several, which is the best that one mask can hold.
func slotPieces(tokenizer *subword.Tokenizer) (pieces []int32) {
	for _, word := range slotWords {
		pieces = append(pieces, append(tokenizer.Append(nil, " "+word), tokenizer.Unknown)[0])
	}
	return pieces
}

// network is the encoder with the heads. Training and parsing differ only in
// whether its adapters are beside its weights or merged into them.
type network struct {
	tokenizer *subword.Tokenizer
	encoder   *transformer.Encoder
	cloze     *transformer.Cloze // nil for an encoder without a masked-word head
	*heads
}

// heads is all that is learned from nothing.
type heads struct {
	labels *labels
	set    *nn.Parameters

	breaks      *nn.Parameter // added to the input at a slot: in a paragraph, and before one
	norm        *nn.LayerNorm
	word        *nn.Linear
	slot, guess *nn.Linear
	place       *nn.Parameter

	sites    siteHead
	pointers pointerHead
	senses   senseHead
}

func newHeads(set *nn.Parameters, hidden int, l *labels) *heads {
	return &heads{
		labels: l, set: set,
		breaks:   set.New("breaks", 2, hidden, 0),
		norm:     set.NewLayerNorm("norm", hidden),
		word:     set.NewLinear("word", hidden, wordSize, 0.6),
		slot:     set.NewLinear("slot", hidden, wordSize, 0.3),
		guess:    set.NewLinear("guess", len(slotWords), wordSize, 0.3),
		place:    set.New("place", 2*int(places), wordSize, 0.2),
		sites:    newSiteHead(set),
		pointers: newPointerHead(set),
		senses:   newSenseHead(set, l),
	}
}

// input is a window as the encoder and the first layers of the heads take it.
type input struct {
	pieces []int32
	breaks []int // for each piece, a row of heads.breaks
	slots  []int // positions of the masks

	// For each token:
	first []int // position of its first piece
	slot  []int // which of slots stands before it, if it is a sentence's first word
	place []int // a row of heads.place
}

func inputOf(w *window) (in input) {
	offset := int(w.tokens[w.Start].word) - 1 // a slot at the very start would have nothing to go by
	in.pieces = append([]int32{w.tokenizer.Start}, w.pieces[offset+1:w.tokens[w.End].start]...)
	in.pieces = append(in.pieces, w.tokenizer.End)
	in.breaks = repeated(none, len(in.pieces))
	for i := w.Start; i < w.End; i++ {
		token, sentence, slot, opensParagraph := w.tokens[i], w.sentenceOf(i), none, 0
		if sentence.NewParagraph {
			opensParagraph = 1
		}
		if i == sentence.Start && i > w.Start {
			in.slots = append(in.slots, int(token.start)-offset)
			in.breaks[int(token.word)-offset-1] = opensParagraph // on the comma, to leave the mask as it was trained
		}
		if token.place == firstWord && sentence.Start > w.Start {
			slot = len(in.slots) - 1
		}
		in.first = append(in.first, int(token.word)-offset)
		in.slot = append(in.slot, slot)
		in.place = append(in.place, 2*int(token.place)+opensParagraph)
	}
	return in
}

func repeated(value, n int) []int {
	list := make([]int, n)
	for i := range list {
		list[i] = value
	}
	return list
}

// read returns a vector for each token of a window. That of a sentence's first word takes in its slot.
func (n *network) read(g *nn.Graph, w *window) *nn.Tensor {
	in := inputOf(w)
	embedded := g.AddTo(n.encoder.Embed(g, in.pieces), g.Gather(g.Use(n.breaks), in.breaks))
	hidden := n.encoder.Forward(g, embedded)
	at := func(positions []int) *nn.Tensor {
		return g.Dropout(n.norm.Forward(g, g.Gather(hidden, positions)), headDropout)
	}
	words := g.AddTo(g.GELU(n.word.Forward(g, at(in.first))), g.Gather(g.Use(n.place), in.place))
	if len(in.slots) == 0 {
		return words
	}
	slots := n.slot.Forward(g, at(in.slots))
	if n.cloze != nil {
		guesses := n.cloze.Forward(g, g.Gather(hidden, in.slots))
		g.AddTo(slots, n.guess.Forward(g, nn.Standardizer(guesses.Cols).Forward(g, guesses)))
	}
	return g.AddTo(words, g.Gather(slots, in.slot))
}

// inContext sets each token's vector between those of its neighbours.
func inContext(g *nn.Graph, words *nn.Tensor) *nn.Tensor {
	before, after := make([]int, words.Rows), make([]int, words.Rows)
	for i := range words.Rows {
		before[i], after[i] = i-1, i+1
	}
	before[0], after[words.Rows-1] = none, none
	return g.Concat(g.Gather(words, before), words, g.Gather(words, after))
}
