package syntax

import (
	"math/bits"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/vec"
	"github.com/hence/hence/syntax/internal/neural"
)

const (
	rootLabel = "root"
	distances = 32 // classes of the way from a word to its head
)

// parser tags words, scores every arc between them, and labels the arcs of the best tree.
type parser struct {
	tags, labels []string
	encoder      *neural.Encoder
	roles        *neural.Dense // see split
	seeker       *neural.Dense // from a dependent to the head it seeks, and a score for each distance
	labeller     *neural.Dense
	byDistance   []float32 // a row for each distance, added to the labeller's input
}

// roles holds a row for each word: its tag scores, and how it looks at either
// end of an arc, to the arc scorer and to the labeller.
type roles struct {
	tags, dependent, head, labelDependent, labelHead vec.Matrix
	arc                                              vec.Matrix // dependent and head, side by side
}

func (p *parser) split(m vec.Matrix) roles {
	arc, label := p.seeker.Inputs(), p.labeller.Inputs()
	return roles{
		arc:            m.ColRange(0, 2*arc),
		dependent:      m.ColRange(0, arc),
		head:           m.ColRange(arc, arc),
		labelDependent: m.ColRange(2*arc, label),
		labelHead:      m.ColRange(2*arc+label, label),
		tags:           m.ColRange(2*arc+2*label, len(p.tags)),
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

type parserScratch struct {
	roles, sought, labels neural.Result
	arcs, pairs           vec.Matrix
	chart                 chart
}

func (p *parser) findRoles(s *parserScratch, encoded vec.Matrix, dropout *neural.Dropout) roles {
	p.roles.Forward(&s.roles, encoded)
	r := p.split(s.roles.Matrix)
	for i := range r.arc.Rows {
		vec.ReLU(r.arc.Row(i))
	}
	dropout.Forward(r.arc)
	p.seeker.Forward(&s.sought, r.dependent)
	return r
}

// scoreArcs fills a row for each word of a sentence, with a score for each head.
func scoreArcs(arcs *vec.Matrix, sought, heads vec.Matrix) {
	arcs.Resize(heads.Rows, heads.Rows)
	for dependent := range heads.Rows {
		scores, byDistance := arcs.Row(dependent), sought.Row(dependent)[heads.Cols:]
		heads.MulVec(scores, sought.Row(dependent)[:heads.Cols])
		scores[dependent] = 0
		for head := range scores {
			scores[head] += byDistance[distanceClass(dependent, head)]
		}
	}
}

func (p *parser) scoreLabels(s *parserScratch, r roles, heads []int) {
	s.pairs.Resize(len(heads), p.labeller.Inputs())
	for dependent, head := range heads {
		pair := s.pairs.Row(dependent)
		copy(pair, r.labelDependent.Row(dependent))
		vec.Add(pair, r.labelHead.Row(head))
		vec.Add(pair, p.byDistance[distanceClass(dependent, head)*len(pair):])
	}
	vec.ReLU(s.pairs.Data)
	p.labeller.Forward(&s.labels, s.pairs)
}

// parse fills in the tags and the tree of one sentence.
func (p *parser) parse(s *parserScratch, tokens []data.Token, encoded vec.Matrix) {
	r := p.findRoles(s, encoded, nil)
	scoreArcs(&s.arcs, s.sought.Matrix, r.head)
	heads := s.chart.bestTree(s.arcs)
	p.scoreLabels(s, r, heads)
	for i, head := range heads {
		t := &tokens[i]
		t.Tag, t.Head, t.Label = p.tags[vec.ArgMax(r.tags.Row(i))], 0, rootLabel
		if head != i {
			t.Head, t.Label = head+1, p.labels[vec.ArgMax(s.labels.Row(i)[:len(p.labels)])]
		}
	}
}

func (p *parser) put(w *blob.Writer) {
	blob.PutStrings(w, p.tags)
	blob.PutStrings(w, p.labels)
	p.encoder.Put(w)
	w.Int(p.seeker.Inputs())
	p.seeker.Put(w)
	blob.Put(w, p.byDistance)
	p.labeller.Put(w)
	p.roles.Put(w)
}

func getParser(r *blob.Reader, inputs int) *parser {
	p := &parser{tags: blob.GetStrings[string](r), labels: blob.GetStrings[string](r), encoder: neural.GetEncoder(r, inputs)}
	arc := r.Int()
	p.seeker = neural.GetDense(r, arc)
	p.byDistance = blob.Get[float32](r)
	label := len(p.byDistance) / distances
	p.labeller = neural.GetDense(r, label)
	p.roles = neural.GetDense(r, p.encoder.Outputs())
	r.Require(len(p.tags) > 0 && len(p.labels) > 0 && len(p.labels) <= p.labeller.Outputs() &&
		p.seeker.Outputs() == arc+distances && p.roles.Outputs() >= 2*arc+2*label+len(p.tags))
	return p
}
