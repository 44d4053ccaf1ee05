package syntax

import (
	"math/bits"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/ml/kernel"
	"github.com/hence/hence/internal/ml/nn"
)

const (
	rootLabel = "root"
	distances = 32 // classes of the way from a word to its head
)

// parser tags words, scores every arc between them, and labels the arcs of the best tree.
type parser struct {
	tags, labels []string
	encoder      *nn.LSTM
	roles        nn.Dense // see findRoles
	seeker       nn.Dense // from a dependent to the head it seeks, and a score for each distance
	labeller     nn.Dense
	byDistance   *nn.Parameter // a row for each distance, added to the labeller's input
}

// roles holds a row for each word: its tag scores, and how it looks at either
// end of an arc, to the arc scorer and to the labeller.
type roles struct {
	tags, sought, byDistance, head, labelDependent, labelHead *nn.Tensor
}

func (p *parser) findRoles(g *nn.Graph, encoded *nn.Tensor) roles {
	all, arc, label := p.roles.Forward(g, encoded), p.seeker.Inputs(), p.labeller.Inputs()
	ends := g.Dropout(g.ReLU(g.Columns(all, 0, 2*arc)), arcDropout)
	sought := p.seeker.Forward(g, g.Columns(ends, 0, arc))
	return roles{
		sought:         g.Columns(sought, 0, arc),
		byDistance:     g.Columns(sought, arc, distances),
		head:           g.Columns(ends, arc, arc),
		labelDependent: g.Columns(all, 2*arc, label),
		labelHead:      g.Columns(all, 2*arc+label, label),
		tags:           g.Columns(all, 2*arc+2*label, len(p.tags)),
	}
}

// distanceClass is 0 for a word that is its own head, which stands for the root.
// Classes widen with distance, two to each doubling.
func distanceClass(dependent, head int) int {
	class := max(head-dependent, dependent-head)
	if class > 5 {
		shift := bits.Len(uint(class)) - 2
		class = min(2*shift+class>>shift+1, distances/2-1)
	}
	if head < dependent {
		return distances/2 + class
	}
	return class
}

// distanceClasses holds the class of each way from a word to its head, as nn.Graph.Arcs takes them.
var distanceClasses = func() (classes []uint8) {
	for head := range 2*MaxSentence + 1 {
		classes = append(classes, uint8(distanceClass(MaxSentence, head)))
	}
	return classes
}()

// arcs returns a row for each word of one sentence, with a score for each head.
func (r *roles) arcs(g *nn.Graph, first, words int) *nn.Tensor {
	own := func(batch *nn.Tensor) *nn.Tensor { return g.Rows(batch, first, words) }
	return g.Arcs(own(r.sought), own(r.byDistance), own(r.head), distanceClasses)
}

// scoreLabels takes each word's head as a row of the batch.
func (p *parser) scoreLabels(g *nn.Graph, r roles, heads []int) *nn.Tensor {
	classes := make([]int, len(heads))
	for dependent, head := range heads {
		classes[dependent] = distanceClass(dependent, head)
	}
	pairs := g.AddTo(g.Gather(r.labelHead, heads), r.labelDependent, g.Gather(g.Use(p.byDistance), classes))
	return p.labeller.Forward(g, g.ReLU(pairs))
}

// parse fills in the tags and the trees of a batch of sentences.
func (p *parser) parse(s *scratch, tokens []data.Token, sentences []data.Range, encoded *nn.Tensor) {
	g, heads := &s.graph, make([]int, 0, encoded.Rows)
	r := p.findRoles(g, encoded)
	for _, sentence := range sentences {
		first := len(heads)
		arcs := r.arcs(g, first, sentence.Len())
		for _, head := range s.chart.bestTree(arcs.Matrix) {
			heads = append(heads, first+head)
		}
		g.Done(arcs)
	}
	labels, first := p.scoreLabels(g, r, heads), 0
	for _, sentence := range sentences {
		for i := range sentence.Len() {
			t, row := &tokens[sentence.Start+i], first+i
			t.Tag, t.Head, t.Label = p.tags[kernel.ArgMax(r.tags.Row(row))], 0, rootLabel
			if heads[row] != row {
				t.Head, t.Label = heads[row]-first+1, p.labels[kernel.ArgMax(labels.Row(row)[:len(p.labels)])]
			}
		}
		first += sentence.Len()
	}
}

func (p *parser) put(w *blob.Writer) {
	blob.PutStrings(w, p.tags)
	blob.PutStrings(w, p.labels)
	p.encoder.Write(w)
	w.Int(p.seeker.Inputs())
	p.seeker.Write(w)
	blob.Put(w, p.byDistance.Data)
	p.labeller.Write(w)
	p.roles.Write(w)
}

func (r reader) parser(inputs int) *parser {
	p := &parser{tags: blob.GetStrings[string](r.Reader), labels: blob.GetStrings[string](r.Reader), encoder: r.lstm(inputs)}
	arc := r.Int()
	p.seeker = r.dense(arc, arc+distances)
	byDistance := blob.Get[float32](r.Reader)
	label := len(byDistance) / distances
	p.byDistance = nn.Frozen(kernel.MatrixOf(byDistance, distances, label))
	p.labeller = r.dense(label, len(p.labels))
	p.roles = r.dense(p.encoder.Outputs(), 2*arc+2*label+len(p.tags))
	r.Require(len(p.tags) > 0 && len(p.labels) > 0)
	return p
}
