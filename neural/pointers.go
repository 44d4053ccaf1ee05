package neural

import (
	"math/bits"

	"github.com/hence/hence/internal/ml/nn"
	"github.com/hence/hence/internal/proposal"
)

// pointerHead scores the tokens that a move could point at.
type pointerHead struct {
	key, keyFactor, content   *nn.Linear
	state, query, queryFactor *nn.Linear
	steps, features, out      *nn.Parameter
}

const (
	pointerSize = 128
	stateSize   = 256

	// A step is a part and an action, at a kind of site. One more attaches an RST unit.
	attachStep = int(proposal.Kinds) * int(finished) * int(actions)
	steps      = attachStep + 1
)

// The blocks of feature rows that each step has.
const (
	distances         = 2*farthest + 1
	sentenceDistances = 8

	fromAnchorRows   = 0
	fromPreviousRows = fromAnchorRows + distances
	sentenceRows     = fromPreviousRows + distances
	neighbourRows    = sentenceRows + sentenceDistances*int(places)
	stopRow          = neighbourRows + 8
	featureRows      = stopRow + 1
)

func newPointerHead(set *nn.Parameters) pointerHead {
	return pointerHead{
		key:         set.NewLinear("pointers.key", 3*wordSize, pointerSize, 0.7),
		keyFactor:   set.NewLinear("pointers.keyFactor", wordSize, pointerSize, 0.7),
		content:     set.NewLinear("pointers.content", wordSize, pointerSize, 0),
		state:       set.NewLinear("pointers.state", 4*wordSize, stateSize, 1),
		query:       set.NewLinear("pointers.query", stateSize, pointerSize, 0.7),
		queryFactor: set.NewLinear("pointers.queryFactor", stateSize, pointerSize, 0.7),
		steps:       set.New("pointers.steps", steps, stateSize, 0.5),
		features:    set.New("pointers.features", (featureGroups+1)*featureRows, pointerSize, 0.1),
		out:         set.New("pointers.out", steps, pointerSize, 0.05),
	}
}

// Steps share features across connectives and AltLex phrases, and across sentences and clauses.
const featureGroups = 2*int(finished)*int(actions) + 1

// pointing is one choice among moves.
type pointing struct {
	step, group int
	draft       *draft
	options     []int
}

func (d *draft) pointing(w *window) pointing {
	step := int(d.part)*int(actions) + int(d.action)
	perKind := int(finished) * int(actions)
	return pointing{int(d.kind)*perKind + step, int(d.kind/2)*perKind + step, d, d.options(w)}
}

// targets is what pointings in one window choose among.
type targets struct {
	words           *nn.Tensor
	keys, factors   *nn.Tensor
	contentsThrough *nn.Tensor // running sums: the difference of two describes the tokens between
}

func (h *pointerHead) targets(g *nn.Graph, words, context *nn.Tensor) targets {
	const contentScale = 0.03 // a sentence's sum is then about as large as a key
	contents := g.RunningSum(h.content.Forward(g, words), contentScale)
	return targets{words, g.AddTo(h.key.Forward(g, context), contents), h.keyFactor.Forward(g, words), contents}
}

// forward returns a column of scores, and where each pointing's lie in it.
func (h *pointerHead) forward(g *nn.Graph, w *window, t targets, pointings []pointing) (*nn.Tensor, []nn.Choice) {
	var anchors, previous, arg2Starts, arg2Ends, steps []int
	for _, p := range pointings {
		first, last := none, none
		if span := p.draft.spans[arg2]; len(span) > 0 {
			first, last = w.row(span.First()), w.row(span.Last())
		}
		anchors, previous = append(anchors, w.row(p.draft.anchor)), append(previous, w.row(p.draft.previous))
		arg2Starts, arg2Ends, steps = append(arg2Starts, first), append(arg2Ends, last), append(steps, p.step)
	}
	known := g.Concat(g.Gather(t.words, anchors), g.Gather(t.words, previous),
		g.Gather(t.words, arg2Starts), g.Gather(t.words, arg2Ends))
	state := g.GELU(g.AddTo(h.state.Forward(g, known), g.Gather(g.Use(h.steps), steps)))
	queries := g.AddTo(h.query.Forward(g, state), g.Scale(g.Gather(t.contentsThrough, previous), -1))
	queryFactors := h.queryFactor.Forward(g, state)

	var choices []nn.Choice
	var owners, tokens, outs []int
	var features [pointerFeatures][]int
	for i, p := range pointings {
		choices = append(choices, nn.Choice{Row: len(owners), Options: len(p.options)})
		p.describe(w, &features)
		for _, move := range p.options {
			owners, tokens, outs = append(owners, i), append(tokens, w.row(move)), append(outs, p.step)
		}
	}
	z := g.AddTo(g.Mul(g.Gather(queryFactors, owners), g.Gather(t.factors, tokens)),
		g.Gather(queries, owners), g.Gather(t.keys, tokens), g.Gather(g.Use(h.features), features[:]...))
	return g.Dots(g.GELU(z), g.Gather(g.Use(h.out), outs)), choices
}

const pointerFeatures = 5

// describe appends the feature rows of each option.
func (p *pointing) describe(w *window, features *[pointerFeatures][]int) {
	d, base, taken := p.draft, p.group*featureRows, p.draft.taken()
	anchorSentence, previousSentence := w.tokens[d.anchor].sentence, w.tokens[d.previous].sentence
	// besideTaken reports whether nothing but punctuation lies between a token and an earlier part.
	besideTaken := func(token, direction int) int {
		const reach = 3
		for i := token + direction; w.Contains(i) && (i-token)*direction <= reach; i += direction {
			if taken.Contains(i) {
				return 1
			}
			if w.tokens[i].place != punctuation {
				break
			}
		}
		return 0
	}
	for _, move := range p.options {
		rows := [pointerFeatures]int{base + stopRow, none, none, none, none}
		if move != stop {
			token, crossed := w.tokens[move], 0
			if token.sentence != previousSentence {
				crossed = 1
			}
			sentences := int(min(max(token.sentence-anchorSentence, -5), 2) + 5)
			rows = [...]int{
				base + fromAnchorRows + distance(move-d.anchor),
				base + fromPreviousRows + distance(move-d.previous),
				base + sentenceRows + sentences*int(places) + int(token.place),
				base + neighbourRows + 4*crossed + 2*besideTaken(move, -1) + besideTaken(move, 1),
				featureGroups*featureRows + distance(move-d.anchor), // all steps share these
			}
		}
		for i, row := range rows {
			features[i] = append(features[i], row)
		}
	}
}

const farthest = 9

// distance numbers the distances 0, 1, 2, 3, 4 to 7, 8 to 15 and so on, in both directions.
func distance(tokens int) int {
	magnitude, sign := tokens, 1
	if tokens < 0 {
		magnitude, sign = -tokens, -1
	}
	if magnitude > 3 {
		magnitude = min(1+bits.Len(uint(magnitude)), farthest)
	}
	return farthest + sign*magnitude
}
