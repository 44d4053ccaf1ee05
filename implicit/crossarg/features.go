package crossarg

import (
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/internal/sense"
	"github.com/hence/hence/lexical"
)

// tableGroups read only what an explicit pair shares with an implicit one: no
// capital, punctuation, marker or label of a root, which give the connective
// away. Nor do they read clusters or vectors, so a table suits any model.
var tableGroups = linear.Groups[*sense.Pair]{
	{Name: "words", Extract: wordFeatures},
	{Name: "openings", Extract: openingFeatures},
	{Name: "clauses", Extract: clauseFeatures},
	{Name: "relation", Extract: relationFeatures},
	{Name: "seam", Extract: seamFeatures},
}

var conjunctionTag = linear.Name("CC")

// opening returns the number of an argument's first word after any "and" or "but".
func opening(d *analysis.Doc, a *sense.Argument) int {
	return int(linear.Flag(a.Word(d, 0).Tag == conjunctionTag && len(a.Positions) > 1))
}

func wordFeatures(v *linear.Vector, p *sense.Pair) {
	for i, a := range p.Sides() {
		v.AddEach("word", analysis.Key(i), a.Words[opening(p.Doc, a):])
	}
}

func openingFeatures(v *linear.Vector, p *sense.Pair) {
	d := p.Doc
	for i, a := range p.Sides() {
		side, n := analysis.Key(i), opening(d, a)
		one, two := a.Word(d, n), a.Word(d, n+1)
		v.Add("first", side, one.Word)
		v.Add("two", side, one.Word, two.Word)
		v.Add("tags", side, one.Tag, two.Tag, a.Word(d, n+2).Class)
		v.Add("last", side, a.Word(d, -1).Word)
		v.Add("length", side, linear.Bucket(len(a.Positions)-n))
	}
}

func clauseFeatures(v *linear.Vector, p *sense.Pair) {
	for i, a := range p.Sides() {
		side := analysis.Key(i)
		v.Add("root", side, a.Root.Word)
		v.Add("form", side, a.Root.Form, a.Root.Has(analysis.Negated))
		v.Add("subject", side, a.Subject.Word)
		v.Add("subject tag", side, a.Subject.Tag)
	}
}

func relationFeatures(v *linear.Vector, p *sense.Pair) {
	a, b := p.First.Root, p.Second.Root
	v.Add("forms", a.Form, b.Form)
	v.Add("tenses", a.Has(analysis.Past|analysis.Finite), b.Has(analysis.Past|analysis.Finite), p.Subjects())
	v.Add("negation", a.Has(analysis.Negated), b.Has(analysis.Negated), linear.Flag(a.Word == b.Word))
	v.Add("subjects", p.First.Subject.Word, p.Second.Subject.Word)
	v.Add("roots", a.Word, b.Word)
	v.Add("shared", linear.Bucket(p.First.Content.Shared(&p.Second.Content)), linear.Bucket(len(p.Second.Words))/2)
	v.Add("given", linear.Flag(slices.Contains(p.First.Words, p.Second.Subject.Word)),
		linear.Flag(slices.Contains(p.First.Words, b.Word)))
}

func seamFeatures(v *linear.Vector, p *sense.Pair) {
	v.Add("across", linear.Flag(p.First.Root.Sentence != p.Second.Root.Sentence))
	if opening(p.Doc, &p.Second) > 0 {
		v.Add("conjunction", p.Second.Word(p.Doc, 0).Word)
	}
}

// describer turns a Pair into what the parser would see of it. It reuses its memory.
type describer struct {
	source data.Document
	doc    analysis.Doc
	pair   sense.Pair
	words  lexical.Words
}

// describe needs both arguments to have tokens.
func (d *describer) describe(p *Pair) *sense.Pair {
	first, second := data.Range{End: len(p.Arg1)}, data.Range{Start: len(p.Arg1), End: len(p.Arg1) + len(p.Arg2)}
	d.source.Tokens = append(append(d.source.Tokens[:0], p.Arg1...), p.Arg2...)
	d.source.Sentences = append(d.source.Sentences[:0], data.Sentence{Range: first}, data.Sentence{Range: second})
	if !p.Across {
		d.source.Sentences = append(d.source.Sentences[:0], data.Sentence{Range: data.Range{End: second.End}})
		for i := second.Start; i < second.End; i++ {
			if t := &d.source.Tokens[i]; t.Head > 0 {
				t.Head += second.Start
			}
		}
	}
	d.doc.Reset(&d.source, data.Range{End: len(d.source.Sentences)}, &d.words)
	d.pair.Reset(&d.doc, analysis.Link{Arg1: data.Span{first}, Arg2: data.Span{second}})
	return &d.pair
}
