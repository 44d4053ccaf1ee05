package sense

import (
	"slices"

	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/ml/kernel"
	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/lexical"
)

// Groups are the features that any pair of arguments has.
var Groups = linear.Groups[*Pair]{
	{Name: "layout", Extract: LayoutFeatures},
	{Name: "openings", Extract: OpeningFeatures},
	{Name: "clauses", Extract: ClauseFeatures},
	{Name: "words", Extract: WordFeatures},
	{Name: "bigrams", Extract: bigramFeatures},
	{Name: "overlap", Extract: OverlapFeatures},
	{Name: "context", Extract: contextFeatures},
	{Name: "vectors", Extract: func(v *linear.Vector, p *Pair) {
		addMeanVectors(v, p, func(i int) analysis.Key { return p.Doc.Tokens[i].Word })
	}},
	{Name: "vectors-cased", Extract: func(v *linear.Vector, p *Pair) { addMeanVectors(v, p, p.Cased) }},
}

// Cased returns the key of a word as it is written.
func (p *Pair) Cased(i int) analysis.Key { return analysis.Key(lexical.KeyOf(p.Doc.Written(i))) }

// LayoutFeatures adds where the arguments lie, and in what kind of text.
func LayoutFeatures(v *linear.Vector, p *Pair) {
	d := p.Doc
	first, second := d.SentenceOf(p.Arg1.Last()), d.SentenceOf(p.Arg2.First())
	lengths := [2]analysis.Key{linear.Bucket(len(p.First.Positions)), linear.Bucket(len(p.Second.Positions))}
	v.Add("layout", p.Layout)
	v.Add("first length", p.Layout, lengths[0])
	v.Add("second length", p.Layout, lengths[1])
	v.Add("lengths", lengths[0]/2, lengths[1]/2)
	v.Add("first end", p.Layout, d.Beside(p.Arg1.Last(), 1).Word)
	v.Add("second end", p.Layout, d.Beside(p.Arg2.Last(), 1).Word)
	v.Add("first start", p.Layout, d.Beside(p.Arg1.First(), -1).Tag)
	v.Add("second start", p.Layout, d.Beside(p.Arg2.First(), -1).Tag)
	v.Add("endings", p.Layout, first.Ending, second.Ending)
	v.Add("place", p.Layout, linear.Bucket(second.Place))
	if next := d.At(second.End); second.End < len(d.Tokens) {
		following := &d.Sentences[next.Sentence]
		v.Add("last", p.Layout, linear.Flag(following.NewParagraph), linear.Bucket(min(second.Place, 2)))
		v.Add("following", p.Layout, d.At(following.Words.Start).Word)
	}
	v.Measure(d.StyleAt(p.At).Rates[:]...)
}

// OpeningFeatures adds how each argument begins and ends.
func OpeningFeatures(v *linear.Vector, p *Pair) {
	d := p.Doc
	for i, a := range p.Sides() {
		side := analysis.Key(i)
		one, two := a.Word(d, 0), a.Word(d, 1)
		v.Add("first", side, one.Word)
		v.Add("first here", side, one.Word, p.Layout)
		v.Add("second", side, two.Word)
		v.Add("two", side, one.Word, two.Word)
		v.Add("tags", side, one.Tag, two.Tag)
		v.Add("three tags", side, one.Class, two.Class, a.Word(d, 2).Class)
		v.Add("label", side, one.Label, d.HeadOf(one).Label)
		v.Add("last", side, a.Word(d, -1).Word)
		v.Add("last tag", side, a.Word(d, -1).Tag)
	}
	a, b := p.First.Word(d, 0), p.Second.Word(d, 0)
	v.Add("firsts", a.Word, b.Word)
	v.Add("first tags", a.Tag, b.Tag, linear.Flag(a.Word == b.Word))
}

// ClauseFeatures adds the main verb of each argument, with its form, subject and dependents.
func ClauseFeatures(v *linear.Vector, p *Pair) {
	const mostChildren = 10
	const rootTraits = analysis.Clause | analysis.Past | analysis.Finite | analysis.Negated | analysis.Speech
	d := p.Doc
	for i, a := range p.Sides() {
		side := analysis.Key(i)
		v.Add("root", side, a.Root.Word)
		v.Add("root cluster", side, a.Root.Cluster)
		v.Add("root class", side, analysis.Key(lexical.Path(a.Root.Cluster).Prefix(8)))
		v.Add("form", side, a.Root.Form)
		v.Add("frame", side, a.Root.Class, a.Root.Has(analysis.Clause), a.Subject.Tag)
		v.Add("traits", side, a.Root.Has(rootTraits), p.Layout)
		v.Add("label", side, a.Root.Label, a.Root.Marker, a.Root.Tag)
		v.Add("subject", side, a.Subject.Word)
		v.Add("subject start", side, a.Subject.Tag, d.At(int(a.Root.Subject)).Label, subjectStart(d, a))
		for n, c := 0, a.Root.FirstChild; c != analysis.None && n < mostChildren; n, c = n+1, d.Tokens[c].NextSibling {
			child := &d.Tokens[c]
			v.Add("child", side, child.Label, child.Marker, linear.Flag(int(c) < a.RootAt))
			if child.FirstChild == analysis.None {
				v.Add("leaf", side, child.Label, child.Word)
			}
		}
	}
	a, b := p.First.Root, p.Second.Root
	v.Add("forms", a.Form, b.Form)
	v.Add("tags", a.Tag, b.Tag, p.Layout)
	v.Add("tenses", a.Has(analysis.Past|analysis.Finite), b.Has(analysis.Past|analysis.Finite), p.Subjects())
	v.Add("negation", a.Has(analysis.Negated), b.Has(analysis.Negated), p.Layout)
	v.Add("parallel", linear.Flag(a.Word == b.Word), linear.Flag(a.Form == b.Form), p.Subjects())
	v.Add("subjects", p.First.Subject.Word, p.Second.Subject.Word)
	v.Add("subject tags", p.First.Subject.Tag, p.Second.Subject.Tag)
}

func subjectStart(d *analysis.Doc, a *Argument) analysis.Key {
	if start := d.At(int(a.Subject.Left)); a.Root.Subject != analysis.None && !start.Is(analysis.Content) {
		return start.Word
	}
	return 0
}

// WordFeatures adds the words and tags in each argument.
func WordFeatures(v *linear.Vector, p *Pair) {
	for i, a := range p.Sides() {
		side := analysis.Key(i)
		v.AddEach("word", side, a.Words)
		v.AddEach("tag", side, a.Distinct(func(i int) analysis.Key { return p.Doc.Tokens[i].Tag }))
		v.AddEach("signal", side, a.Signals)
	}
}

// bigramFeatures adds neighbouring words, with the tag in place of a content word.
func bigramFeatures(v *linear.Vector, p *Pair) {
	for side, a := range p.Sides() {
		var previous analysis.Key
		for _, i := range a.Positions {
			t := &p.Doc.Tokens[i]
			key := t.Word
			if t.Is(analysis.Content) {
				key = t.Tag
				v.Add("cluster", analysis.Key(side), t.Cluster)
			}
			v.Add("bigram", analysis.Key(side), previous, key)
			previous = key
		}
	}
}

// OverlapFeatures adds what the arguments have in common.
func OverlapFeatures(v *linear.Vector, p *Pair) {
	d := p.Doc
	shared := p.First.Content.Shared(&p.Second.Content)
	v.Add("shared", p.Layout, linear.Bucket(shared))
	v.Add("subject given", p.Second.Subject.Class, linear.Flag(slices.Contains(p.First.Words, p.Second.Subject.Word)))
	v.Add("root given", linear.Flag(slices.Contains(p.First.Words, p.Second.Root.Word)))
	var traits [2]analysis.Traits
	for side, a := range p.Sides() {
		for _, i := range a.Positions {
			traits[side] |= d.Tokens[i].Traits
		}
	}
	compared := []analysis.Traits{analysis.Numeral, analysis.Negation, analysis.Speaker, analysis.Past, analysis.Speech}
	for _, trait := range compared {
		v.Add("trait", analysis.Key(trait), traits[0].Has(trait), traits[1].Has(trait))
	}
	common := 0
	for _, word := range p.Second.Words {
		common += int(linear.Flag(slices.Contains(p.First.Words, word)))
	}
	first, second := int(p.First.Root.Sentence), int(p.Second.Root.Sentence)
	var similarity float32
	if first != second {
		similarity = 2*d.Similarity(first, second) - 1
	}
	v.Measure(similarity, 3*float32(common)/float32(1+len(p.Second.Words)), 3*float32(common)/float32(1+len(p.First.Words)))
}

// contextFeatures adds the sentences on either side of the pair.
func contextFeatures(v *linear.Vector, p *Pair) {
	d := p.Doc
	v.AddEach("style", analysis.Key(p.Kind), d.StyleAt(p.At).Register[:])
	v.AddEach("style tense", p.Second.Root.Tag, d.StyleAt(p.At).Register[:])
	v.Add("word after", p.Layout, d.At(d.WordAfter(p.Arg2.Last())).Word)
	v.Add("word before", p.Layout, d.At(d.WordBefore(p.Arg1.First())).Word)
	first, second := int(p.First.Root.Sentence), int(p.Second.Root.Sentence)
	for side, outer := range [2]int{first - 1, second + 1} {
		if outer < 0 || outer >= len(d.Sentences) {
			continue
		}
		s, own := &d.Sentences[outer], p.Sides()[side]
		root := &d.Tokens[s.Root]
		v.Add("start", analysis.Key(side), d.At(s.Words.Start).Word)
		v.Add("tense", analysis.Key(side), root.Tag, own.Root.Tag)
		v.Add("subject", analysis.Key(side), linear.Flag(d.At(int(root.Subject)).Word == own.Subject.Word), p.Layout)
		v.Add("shared", analysis.Key(side), linear.Bucket(s.Content.Shared(&p.First.Content)),
			linear.Bucket(s.Content.Shared(&p.Second.Content)))
		v.Add("length", analysis.Key(side), linear.Bucket(s.Words.Len())/2, s.Ending)
		v.Add("alike", analysis.Key(side), p.Layout, linear.Flag(d.At(s.Words.Start).Word == own.Word(d, 0).Word),
			linear.Flag(root.Form == own.Root.Form), linear.Flag(s.NewParagraph))
		v.Add("root", analysis.Key(side), root.Word)
		v.Add("signal", analysis.Key(side), linear.Flag(s.NewParagraph), openingSignal(d, s))
	}
}

// openingSignal returns the first word of a connective that comes before a sentence's main verb, if any.
func openingSignal(d *analysis.Doc, s *analysis.Sentence) analysis.Key {
	for i := s.Start; i < min(s.Root, s.Start+MaxWords); i++ {
		if t := &d.Tokens[i]; t.Signal > 0 {
			return t.Word
		}
	}
	return 0
}

// extend adds room for one word vector to the dense features.
func extend(v *linear.Vector, doc *analysis.Doc) []float32 {
	start := len(v.Dense)
	v.Dense = append(v.Dense, make([]float32, doc.Words.Dimensions())...)
	return v.Dense[start:]
}

// addMeanVectors adds the mean of the word vectors of each argument.
func addMeanVectors(v *linear.Vector, p *Pair, keyOf func(int) analysis.Key) {
	for _, a := range p.Sides() {
		mean, found := extend(v, p.Doc), 0
		for _, i := range a.Positions {
			found += int(linear.Flag(p.Doc.AddVector(mean, keyOf(i))))
		}
		kernel.Axpy(mean, mean, 1/float32(max(found, 1))-1)
	}
}

// ReadsTree reports whether a group of either sense classifier needs dependencies.
func ReadsTree(group string) bool {
	return slices.Contains([]string{"usage", "openings", "clauses", "overlap", "layout", "context"}, group)
}
