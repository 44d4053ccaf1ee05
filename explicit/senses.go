package explicit

import (
	"slices"

	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/internal/sense"
)

// SenseGroups are the features that give a connective its sense.
var SenseGroups = slices.Concat(linear.Groups[*sense.Pair]{
	{Name: "connective", Extract: func(v *linear.Vector, p *sense.Pair) { v.Add("phrase", p.Phrase) }},
	{Name: "usage", Extract: usageFeatures},
}, sense.Groups)

// usageFeatures pairs the connective with what most often changes its sense.
func usageFeatures(v *linear.Vector, p *sense.Pair) {
	d, cue := p.Doc, p.Cue
	first, second := p.First.Root, p.Second.Root
	hinge := d.At(d.Hinge(&p.Site))
	v.Add("cue", cue)
	v.Add("layout", cue, p.Layout)
	v.Add("tag", cue, hinge.Tag, hinge.Label, second.Label)
	v.Add("before", cue, d.Beside(p.At, -1).Word)
	v.Add("after", cue, d.Beside(p.Connective[0].End-1, 1).Word)
	v.Add("first form", cue, first.Form)
	v.Add("second form", cue, second.Form)
	v.Add("tags", cue, first.Tag, second.Tag)
	v.Add("first root", cue, first.Word)
	v.Add("second root", cue, second.Word)
	v.Add("negation", cue, first.Has(analysis.Negated), second.Has(analysis.Negated))
	v.Add("subjects", cue, p.Subjects())
	v.Add("second subject", cue, p.Second.Subject.Word)
	v.Add("first subject", cue, p.First.Subject.Word)
	v.Add("first start", cue, p.First.Word(d, 0).Word)
	v.Add("second start", cue, p.Second.Word(d, 0).Tag, p.Second.Word(d, 1).Tag)
	v.Add("second length", cue, linear.Bucket(len(p.Second.Positions))/2)
	v.Add("first length", cue, linear.Bucket(len(p.First.Positions))/2)
	v.Add("first label", cue, first.Label)
	v.Add("parallel", cue, linear.Flag(first.Word == second.Word), linear.Bucket(p.First.Content.Shared(&p.Second.Content)))
	v.Add("second class", cue, second.Cluster)
	v.AddEach("style", cue, d.StyleAt(p.At).Register[:])
	v.AddEach("first signals", cue, p.First.Signals)
	v.AddEach("second signals", cue, p.Second.Signals)
}
