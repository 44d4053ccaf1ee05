// Package pipeline runs the discourse stages over a parsed document, and trains them.
//
// A document flows one way: boundaries, connectives, their arguments, then the
// sites without a connective and theirs, then senses, and last the decision
// what to keep. The presets differ only in which stages have a trained model.
package pipeline

import (
	"cmp"
	"slices"
	"sync"

	"github.com/hence/hence/argid"
	"github.com/hence/hence/data"
	"github.com/hence/hence/explicit"
	"github.com/hence/hence/implicit"
	"github.com/hence/hence/implicit/crossarg"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/parallel"
	"github.com/hence/hence/internal/sense"
	"github.com/hence/hence/lexical"
)

// Stages are the trained parts of a model. They never change once built.
type Stages struct {
	Words          *lexical.Words
	Index          *crossarg.Table // nil for none
	Boundaries     argid.Boundaries
	Connectives    *explicit.Detector
	Ranker         *argid.Ranker     // nil for the rules
	ExplicitSenses *sense.Classifier // nil if the data had no such relation
	Sites          *implicit.Detector
	ImplicitSenses *sense.Classifier // nil if the data had no such relation
	Tuning
}

// Tuning is the few numbers and switches of a model, which its manifest shows.
type Tuning struct {
	Finisher  argid.Finisher           `json:"postprocessor"`
	Decisions [analysis.Kinds]Decision `json:"decisions"` // at a connective, AltLex phrase, sentence and clause
}

// Pipeline is the stages set up for one kind of output. Each step is a field so
// that a study can put another in its place.
type Pipeline struct {
	*Stages
	Output

	FindConnectives func(*analysis.Doc) []analysis.Site
	FindSites       func(doc *analysis.Doc, explicit []analysis.Link) []analysis.Site
	Choose          func(*analysis.Doc, analysis.Site) (analysis.Link, bool)
	Finish          func(*analysis.Doc, *analysis.Link) bool

	explicitLabels, implicitLabels labelling
}

// Output says which relations are wanted, and how they are labelled.
type Output struct {
	Senses        data.Inventory
	Types         []data.Type // nil for all
	MinConfidence *float64    // nil for the model's thresholds
	Probabilities bool
	PDTB2         bool // impose the conventions of PDTB-2
	Untrimmed     bool // switch the post-processor off
}

// New sets the stages up for an output.
func New(stages *Stages, output Output) *Pipeline {
	p := &Pipeline{
		Stages: stages, Output: output,
		FindConnectives: stages.Connectives.Find, FindSites: stages.Sites.Find, Choose: argid.Rules{}.Choose, Finish: stages.Finisher.Finish,
		explicitLabels: newLabelling(stages.ExplicitSenses, output.Senses), implicitLabels: newLabelling(stages.ImplicitSenses, output.Senses),
	}
	if stages.Ranker != nil {
		p.Choose = stages.Ranker.Choose
	}
	if output.PDTB2 {
		p.FindConnectives = func(doc *analysis.Doc) []analysis.Site {
			return explicit.KeepPDTB2(doc, stages.Connectives.Find(doc))
		}
		p.FindSites = new(implicit.Detector).Find
		p.Finish = argid.Finisher{Gaps: true, Attribution: true}.Finish
	}
	if output.Untrimmed {
		p.Finish = func(*analysis.Doc, *analysis.Link) bool { return true }
	}
	return p
}

// window is how many sentences are analysed at once. It bounds memory, and lets
// threads share one long document.
const window = 500

var docPool = sync.Pool{New: func() any { return new(analysis.Doc) }}

// Parse returns the relations of a document that has sentences, in the order of
// the text, with token indices alone.
func (p *Pipeline) Parse(source *data.Document, threads int) []data.Relation {
	found := make([][]data.Relation, (len(source.Sentences)+window-1)/window)
	parallel.ForThreads(threads, len(found), func(i int) {
		first, end := i*window, min((i+1)*window, len(source.Sentences))
		doc := docPool.Get().(*analysis.Doc)
		defer docPool.Put(doc)
		doc.Reset(source, data.Range{Start: max(0, first-argid.Context), End: min(end+argid.Context, len(source.Sentences))}, p.Words)
		own := data.Range{Start: source.Sentences[first].Start - doc.Offset, End: source.Sentences[end-1].End - doc.Offset}
		var pair sense.Pair
		for _, link := range p.links(doc) {
			if !own.Contains(link.At) {
				continue
			}
			if g, ok := p.guess(doc, link, &pair); ok && p.wants(&g) {
				found[i] = append(found[i], p.relation(doc, &g))
			}
		}
		doc.Source = nil // the pool must not keep the document alive
	})
	return slices.Concat(found...)
}

// links returns every likely site with its arguments, in the order of the text.
func (p *Pipeline) links(doc *analysis.Doc) []analysis.Link {
	links := p.signalledLinks(doc)
	if p.ImplicitSenses != nil && (p.Types == nil || slices.ContainsFunc(p.Types, isUnsignalled)) {
		links = p.appendLinks(links, doc, p.FindSites(doc, links))
	}
	slices.SortStableFunc(links, func(a, b analysis.Link) int { return cmp.Compare(a.At, b.At) })
	return links
}

func isUnsignalled(t data.Type) bool { return t != data.Explicit && t != data.AltLex }

func (p *Pipeline) signalledLinks(doc *analysis.Doc) []analysis.Link {
	p.markBoundaries(doc)
	return p.appendLinks(nil, doc, p.FindConnectives(doc))
}

func (s *Stages) markBoundaries(doc *analysis.Doc) {
	if s.Boundaries.Net != nil {
		s.Boundaries.Mark(doc)
	}
}

func (p *Pipeline) appendLinks(links []analysis.Link, doc *analysis.Doc, sites []analysis.Site) []analysis.Link {
	for _, site := range sites {
		if !p.wantsSite(&site) {
			continue
		}
		if link, ok := p.Choose(doc, site); ok && p.Finish(doc, &link) {
			links = append(links, link)
		}
	}
	return links
}

// describe readies a pair for the sense features.
func (s *Stages) describe(pair *sense.Pair, doc *analysis.Doc, link analysis.Link) {
	if pair.Reset(doc, link); s.Index != nil && !link.Signalled() {
		pair.Votes = s.Index.Votes(pair.Votes, pair)
	}
}
