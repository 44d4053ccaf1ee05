package neural

import (
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/ml/nn"
	"github.com/hence/hence/internal/proposal"
)

// senseHead labels a pair of spans.
type senseHead struct {
	hidden *nn.Linear
	kinds  *nn.Parameter

	signalled, unsignalled *nn.Linear // senses
	inserted, units        *nn.Linear // connectives that could be inserted, and RST relations
}

// unitKind is the kind of a frame whose Arg2 is an RST unit, and whose Arg1 is its head.
const unitKind = proposal.Kinds

func newSenseHead(set *nn.Parameters, l *labels) senseHead {
	const size = 320
	// An output layer is named after its labels, so that training on other labels starts it afresh.
	output := func(name string, count int, labels string) *nn.Linear {
		return set.NewLinear(fmt.Sprintf("senses.%s.%x", name, crc32.ChecksumIEEE([]byte(labels))), size, count, 0.3)
	}
	return senseHead{
		hidden:      set.NewLinear("senses.hidden", 7*wordSize, size, 1),
		kinds:       set.New("senses.kinds", int(unitKind)+1, size, 0.2),
		signalled:   output("signalled", len(l.Signalled), fmt.Sprint(l.Signalled)),
		unsignalled: output("unsignalled", len(l.Unsignalled), fmt.Sprint(l.Unsignalled)),
		inserted:    output("inserted", len(l.Inserted), fmt.Sprint(l.insertedWords())),
		units:       output("units", len(l.UnitRelations), fmt.Sprint(l.UnitRelations)),
	}
}

// forward returns a row for each frame, which the output layers take. It sees what lies in the window of each span.
func (h *senseHead) forward(g *nn.Graph, w *window, words *nn.Tensor, frames []proposal.Frame) *nn.Tensor {
	var anchors, kinds []int
	for _, f := range frames {
		anchors, kinds = append(anchors, w.row(f.Anchor)), append(kinds, int(f.Kind))
	}
	pool := func(spanOf func(*proposal.Frame) data.Span) (mean, first *nn.Tensor) {
		groups, firsts := make([][]int, len(frames)), repeated(none, len(frames))
		for i := range frames {
			groups[i] = w.rows(spanOf(&frames[i]))
			if len(groups[i]) > 0 {
				firsts[i] = groups[i][0]
			}
		}
		return g.Mean(words, groups), g.Gather(words, firsts)
	}
	signal, _ := pool(func(f *proposal.Frame) data.Span { return f.Connective })
	mean1, first1 := pool(func(f *proposal.Frame) data.Span { return f.Arg1 })
	mean2, first2 := pool(func(f *proposal.Frame) data.Span { return f.Arg2 })
	pair := g.Concat(g.Gather(words, anchors), signal, mean1, first1, mean2, first2, g.Mul(mean1, mean2))
	return g.GELU(g.AddTo(h.hidden.Forward(g, g.Dropout(pair, headDropout)), g.Gather(g.Use(h.kinds), kinds)))
}

// inheritLabels takes over what other heads know of the senses and connectives that both have.
func (h *heads) inheritLabels(from *heads) {
	inherit(h.senses.signalled, from.senses.signalled, h.labels.Signalled, from.labels.Signalled)
	inherit(h.senses.unsignalled, from.senses.unsignalled, h.labels.Unsignalled, from.labels.Unsignalled)
	inherit(h.senses.inserted, from.senses.inserted, h.labels.insertedWords(), from.labels.insertedWords())
}

func inherit[Label ~string](to, from *nn.Linear, labels, known []Label) {
	for i, label := range labels {
		if j := slices.Index(known, label); j >= 0 {
			to.Bias.Data[i] = from.Bias.Data[j]
			for row := range to.Weights.Rows {
				to.Weights.Row(row)[i] = from.Weights.Row(row)[j]
			}
		}
	}
}

func wholeRow(scores *nn.Tensor, row int) nn.Choice { return nn.Choice{Row: row, Options: scores.Cols} }
