package explicit

import (
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/internal/proposal"
)

// Match is a phrase of the lexicon in a sentence, among all that stand there.
type Match struct {
	doc   *analysis.Doc
	all   []analysis.Site
	index int
}

func (m *Match) site() *analysis.Site { return &m.all[m.index] }

// DetectorGroups are the features that tell a connective from another use of its words.
var DetectorGroups = linear.Groups[*Match]{
	{Name: "words", Extract: wordFeatures},
	{Name: "tree", Extract: treeFeatures},
	{Name: "boundary", Extract: boundaryFeatures},
	{Name: "rivals", Extract: rivalFeatures},
}

func wordFeatures(v *linear.Vector, m *Match) {
	d, site := m.doc, m.site()
	cue, last := site.Cue, site.Connective[0].End-1
	first, before, after := d.At(site.At), d.Beside(site.At, -1), d.Beside(last, 1)
	sentence := d.SentenceOf(site.At)
	v.Add("cue", cue)
	v.Add("phrase", site.Phrase, first.Has(analysis.Capital))
	v.Add("modified", linear.Flag(site.Connective.Len() > 1), d.At(last).Word)
	v.Add("tag", cue, first.Tag)
	v.Add("before", cue, before.Word)
	v.Add("after", cue, after.Word)
	v.Add("tag before", cue, before.Tag)
	v.Add("tag after", cue, after.Tag)
	v.Add("tags", before.Class, first.Tag, after.Tag)
	v.Add("tags after", cue, after.Class, d.Beside(last, 2).Class)
	v.Add("tags before", cue, before.Class, d.Beside(site.At, -2).Class)
	v.Add("words after", after.Word, d.Beside(last, 2).Word)
	v.Add("word after", d.At(d.WordAfter(last)).Word)
	v.Add("cluster after", first.Tag, after.Cluster)
	v.Add("room", cue, linear.Bucket(min(sentence.Words.End-last, 8)))
	v.Add("words before", cue, before.Word, d.Beside(site.At, -2).Class)
	v.Add("second after", cue, d.Beside(last, 2).Word)
	v.Add("ending", cue, sentence.Ending)
	v.Add("from start", cue, linear.Bucket(min(site.At-sentence.Words.Start, 12)))
	v.AddEach("style", cue, d.StyleAt(site.At).Register[:])
	v.Measure(d.StyleAt(site.At).Rates[:]...)
	if d.Initial(site.At) {
		previous := d.SentenceOf(max(0, sentence.Start-1))
		v.Add("opens", cue, linear.Flag(sentence.NewParagraph), sentence.Ending)
		v.Add("follows", cue, previous.Ending, linear.Bucket(previous.Words.Len())/2)
		v.Add("previous start", cue, d.At(previous.Words.Start).Word)
		v.Add("shared", cue, linear.Bucket(sentence.Content.Shared(&previous.Content)))
		v.Add("length", cue, linear.Bucket(sentence.Words.Len()))
		v.Add("root", cue, d.Tokens[sentence.Root].Tag, d.Tokens[previous.Root].Tag)
		v.Add("place", cue, linear.Bucket(min(sentence.Place, 3)))
	}
	if len(site.Connective) > 1 {
		second := site.Connective[1].Start
		v.Add("second piece", cue, d.Beside(second, -1).Tag)
		v.Add("second distance", linear.Bucket(second-last))
	}
}

func treeFeatures(v *linear.Vector, m *Match) {
	d, site := m.doc, m.site()
	cue, at := site.Cue, d.Hinge(site)
	hinge := d.At(at)
	head := d.HeadOf(hinge)
	above := d.HeadOf(head)
	role := linear.Mix(hinge.Label, head.Has(analysis.Clause|analysis.Finite)+linear.Flag(head.Subject != analysis.None))
	v.Add("role", role, head.Label)
	v.Add("cue role", cue, role)
	v.Add("head label", cue, hinge.Label, head.Label)
	v.Add("head tag", cue, head.Tag)
	v.Add("head form", hinge.Label, head.Form)
	v.Add("head word", hinge.Label, head.Word)
	v.Add("head cluster", hinge.Label, head.Cluster)
	v.Add("head distance", hinge.Label, linear.Bucket(int(hinge.Head)-at))
	v.Add("head size", role, linear.Bucket(int(head.Right)-at))
	v.Add("above", role, head.Label, above.Label)
	v.Add("above tag", cue, head.Class, above.Tag, above.Has(analysis.Clause))
	v.Add("above word", cue, above.Word)
	v.Add("above marker", role, above.Marker)
	v.Add("above distance", role, linear.Bucket(at-int(head.Head)))
	v.Add("own size", cue, linear.Bucket(int(hinge.Right-hinge.Left)))
	v.Add("subject", cue, d.At(int(head.Subject)).Word)
	v.Add("cue head word", cue, head.Word)
	v.Add("cue head form", cue, head.Form, head.Label)
	v.Add("above size", role, linear.Bucket(at-int(above.Left)), linear.Flag(int(head.Head) == d.WordBefore(site.At)))
	v.Add("head alone", role, linear.Flag(head.Right == hinge.Head), linear.Flag(above.Right > head.Right))
	v.Add("clause", cue, d.At(d.ClauseAbove(at)).Label, linear.Flag(d.ClauseAbove(at) == int(hinge.Head)))
	v.Add("higher", role, above.Label, d.HeadOf(above).Class)
	v.Add("sentence", cue, d.Tokens[d.SentenceOf(at).Root].Has(analysis.Clause), linear.Bucket(int(hinge.Depth)))
	v.Add("inner", cue, d.At(int(hinge.FirstChild)).Word)
	addChildren(v, d, "child", role, head)
	addChildren(v, d, "uncle", linear.Mix(role, head.Label), above)
	if len(site.Connective) > 1 {
		path, _ := d.Path(at, site.Connective[1].Start)
		v.Add("second path", path)
	}
}

func addChildren(v *linear.Vector, d *analysis.Doc, template string, context analysis.Key, parent *analysis.Token) {
	const most = 8
	for n, c := 0, parent.FirstChild; c != analysis.None && n < most; n, c = n+1, d.Tokens[c].NextSibling {
		v.Add(template, context, d.Tokens[c].Label)
	}
}

func boundaryFeatures(v *linear.Vector, m *Match) {
	d, site := m.doc, m.site()
	boundary := d.At(site.At).Boundary
	if d.Initial(site.At) {
		v.Measure(0, 0)
		return
	}
	v.Measure(proposal.LogOdds(boundary)/4, boundary)
	v.Add("clause", linear.Band(d.At(int(d.HeadOf(d.At(site.At)).Left)).Boundary), site.Cue)
	v.Add("here", linear.Band(boundary), d.At(site.At).Label)
	v.Add("cue", linear.Band(boundary), site.Cue)
	v.Add("before", linear.Band(d.At(d.WordBefore(site.At)).Boundary), d.At(site.At).Label)
}

// rivalFeatures describes the other phrases that overlap or touch this one.
func rivalFeatures(v *linear.Vector, m *Match) {
	const near = 6
	site := m.site()
	for i := max(0, m.index-near); i < min(len(m.all), m.index+near); i++ {
		switch rival := &m.all[i]; {
		case i == m.index:
		case rival.Connective.Contains(site.At) || site.Connective.Contains(rival.At):
			longer := linear.Bucket(rival.Connective.Len() - site.Connective.Len())
			v.Add("overlaps", site.Cue, rival.Cue, longer)
			v.Add("longer", longer, linear.Flag(len(rival.Connective) > 1))
		case rival.Connective.Last()+1 == site.At || site.Connective.Last()+1 == rival.At:
			v.Add("touches", m.doc.At(site.At).Label, rival.Cue, linear.Flag(rival.At < site.At))
		}
	}
}
