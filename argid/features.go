package argid

import (
	"math"

	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/internal/proposal"
)

// RankerGroups are the features of a candidate for either argument.
var RankerGroups = linear.Groups[*Candidate]{
	{Name: "shape", Extract: shapeFeatures},
	{Name: "edges", Extract: edgeFeatures},
	{Name: "tree", Extract: treeFeatures},
	{Name: "pair", Extract: pairFeatures},
	{Name: "sentences", Extract: sentenceFeatures},
}

// wholeSentences reports whether the candidate was cut without regard to clauses.
func (c *Candidate) wholeSentences() bool {
	switch c.shape {
	case withLaterSentences, previousSentence, earlierSentence, severalSentences:
		return true
	}
	return c.shape == ownSentence && c.site.Kind == proposal.AtSentence
}

func shapeFeatures(v *linear.Vector, c *Candidate) {
	d, shape := c.doc, analysis.Key(c.shape)
	first, last := c.span.First(), c.span.Last()
	hinge := &d.Tokens[c.hinge]
	clause := d.At(d.ClauseAbove(c.hinge))
	v.Add("role", shape, c.role)
	v.Add("cue", shape, c.site.Cue, linear.Flag(d.Initial(c.site.At)))
	v.Add("clause", shape, c.role, clause.Label, linear.Flag(clause.Head > int32(c.hinge)))
	v.Add("before site", shape, hinge.Label, d.Beside(c.site.At, -1).Tag)
	v.Add("length", shape, linear.Bucket(c.span.Len()))
	if !c.wholeSentences() {
		ends := linear.Flag(d.Initial(c.raw[0].Start))<<1 | linear.Flag(last+1 >= d.SentenceOf(last).Words.End)
		v.Add("ends", shape, ends, c.role)
		v.Add("ends cue", shape, ends, c.site.Cue)
		v.Add("offset", c.role, linear.Bucket(min(max(c.raw[0].Start-c.site.At, -2), 2)), linear.Flag(first < c.site.At))
	}
}

func edgeFeatures(v *linear.Vector, c *Candidate) {
	if c.wholeSentences() {
		v.Measure(0, 0, 0, 0, 0)
		return
	}
	d := c.doc
	var opening, closing float32
	for i, run := range c.raw {
		if run.Len() == 0 {
			continue
		}
		words := d.Trim(run)
		if words.Len() == 0 {
			continue
		}
		opening += c.addEdge(v, analysis.Key(2*i), words.Start)
		closing += c.addEdge(v, analysis.Key(2*i+1+4*int(linear.Flag(c.raw[1].Len() > 0))), d.WordAfter(words.End-1))
	}
	var crossed, strongest float32
	var brackets, quotes int
	strongestAt := analysis.None
	for _, r := range c.span {
		for i := r.Start; i < r.End; i++ {
			t := &d.Tokens[i]
			if t.Boundary > likelyBoundary && i > r.Start {
				crossed += t.Boundary
				if t.Boundary > strongest {
					strongest, strongestAt = t.Boundary, i
				}
			}
			if t.Is(analysis.Punctuation) {
				switch t.Tag {
				case leftBracket:
					brackets++
				case rightBracket:
					brackets--
				case leftQuote:
					quotes++
				case rightQuote:
					quotes--
				}
			}
		}
	}
	v.Measure(opening/3, closing/3, crossed/2, strongest, float32(math.Log(float64(c.span.Len())))/3)
	v.Add("crossed", linear.Band(strongest), c.role)
	if strongest > strongBoundary {
		seam := d.SeamAt(strongestAt)
		v.Add("crossed word", seam.Marks, d.Tokens[strongestAt].Word)
		v.Add("crossed marks", seam.Marks, c.role)
		v.Add("crossed cue", c.site.Cue, d.Tokens[strongestAt].Word)
		v.Add("crossed signal", linear.Band(d.Tokens[strongestAt].Signal), d.Tokens[strongestAt].Label, c.role)
		v.Add("after crossing", linear.Bucket(c.span.Last()-strongestAt), seam.Marks)
	}
	if brackets != 0 || quotes != 0 {
		v.Add("unbalanced", linear.Bucket(brackets), linear.Bucket(quotes))
	}
}

var (
	leftBracket, rightBracket = linear.Name("-LRB-"), linear.Name("-RRB-")
	leftQuote, rightQuote     = linear.Name("``"), linear.Name("''")
)

// addEdge describes the edge before a word, and returns its log-probability.
func (c *Candidate) addEdge(v *linear.Vector, side analysis.Key, word int) float32 {
	d := c.doc
	if word == analysis.None {
		return 0
	}
	t := &d.Tokens[word]
	if d.Initial(word) {
		v.Add("first word", t.Word, linear.Flag(word == c.site.At))
		return 0
	}
	if word == c.site.At {
		v.Add("at site", side, c.role, linear.Band(t.Boundary), d.SeamAt(word).Marks)
		return 0
	}
	seam := d.SeamAt(word)
	opened, _ := d.Opened(word)
	v.Add("strength", side, linear.Band(t.Boundary))
	v.Add("word", side, t.Word)
	if t.Signal > 0 {
		v.Add("signal", side, c.site.Cue, t.Word)
		v.Add("signal strength", side, linear.Band(t.Signal), t.Label)
	}
	v.Add("word role", side, t.Word, c.role)
	v.Add("opened size", side, linear.Bucket(int(d.At(opened).Right)-word), seam.Marks)
	v.Add("marks", side, seam.Marks, c.role)
	v.Add("opened", side, seam.Marks, d.At(opened).Label)
	v.Add("before", side, d.At(seam.Before).Word)
	return float32(math.Log(float64(t.Boundary + likelyBoundary/2)))
}

// treeFeatures describes how the span lies in the tree: which phrases it cuts off, and which it keeps.
func treeFeatures(v *linear.Vector, c *Candidate) {
	if c.wholeSentences() {
		return
	}
	d := c.doc
	root := &d.Tokens[c.root]
	path, steps := d.Path(c.hinge, c.root)
	v.Add("root", c.role, root.Label, root.Has(analysis.Clause))
	v.Add("root form", root.Form, linear.Flag(c.span.Contains(int(root.Subject))), linear.Flag(root.Subject == analysis.None))
	v.Add("root word", root.Word)
	v.Add("path", path)
	v.Add("steps", steps, c.role)
	v.Add("steps cue", steps, c.site.Cue)
	var strays, cuts int
	for _, r := range c.span {
		for i := r.Start; i < r.End; i++ {
			t := &d.Tokens[i]
			if t.Is(analysis.Punctuation) {
				continue
			}
			if i != c.root && !c.span.Contains(int(t.Head)) {
				strays++
				if strays <= 3 {
					v.Add("stray", t.Label, linear.Flag(t.Head == root.Head), linear.Flag(i < c.root), t.Has(analysis.Clause))
				}
			}
			if int(t.Left) >= r.Start && int(t.Right) < r.End && d.Tokens[t.Left].Boundary <= likelyBoundary && t.Left == t.Right {
				continue
			}
			for at := t.FirstChild; at != analysis.None; at = d.Tokens[at].NextSibling {
				child := &d.Tokens[at]
				inside := c.span.Contains(int(at))
				if inside && (!child.Is(analysis.Clause) || cuts > mostPhrases) || !inside && c.site.Connective.Contains(int(at)) {
					continue
				}
				cuts++
				if cuts > 2*mostPhrases {
					break
				}
				c.addPhrase(v, int(at), i, inside)
			}
		}
	}
	v.Add("strays", linear.Bucket(strays), c.role)
}

const mostPhrases = 8

// addPhrase describes a phrase whose head word is in the span.
func (c *Candidate) addPhrase(v *linear.Vector, at, head int, inside bool) {
	phrase := &c.doc.Tokens[at]
	place := linear.Flag(inside)<<2 | linear.Flag(at < head)<<1 | linear.Flag(head == c.root)
	if c.arg2 != nil && int(phrase.Left) <= c.arg2.root && c.arg2.root <= int(phrase.Right) {
		v.Add("holds Arg2", place, phrase.Label, linear.Flag(at == c.arg2.root))
		return
	}
	if c.arg2 != nil {
		place |= linear.Flag(at > c.arg2.root) << 3
	}
	v.Add("phrase", place, phrase.Label, phrase.Has(analysis.Clause), c.role)
	v.Add("phrase marker", place, phrase.Label, phrase.Marker)
	if phrase.Is(analysis.Clause) {
		v.Add("phrase head", linear.Flag(inside), phrase.Label, c.doc.Tokens[head].Word)
	}
}

// pairFeatures relates a candidate for Arg1 to its Arg2.
func pairFeatures(v *linear.Vector, c *Candidate) {
	if c.arg2 == nil {
		return
	}
	d, shape := c.doc, analysis.Key(c.shape)
	first, second := &d.Tokens[c.root], &d.Tokens[c.arg2.root]
	v.Add("Arg2", shape, analysis.Key(c.arg2.shape), linear.Flag(d.Initial(c.arg2.raw[0].Start)), second.Label)
	v.Add("tags", first.Tag, second.Tag, c.role)
	v.Add("agreement", c.role, linear.Flag(first.Form == second.Form), linear.Flag(first.Word == second.Word),
		linear.Flag(first.Subject == analysis.None), linear.Flag(second.Subject == analysis.None))
	sameSubject := second.Subject != analysis.None && d.At(int(first.Subject)).Word == d.At(int(second.Subject)).Word
	v.Add("subjects", shape, linear.Flag(sameSubject))
	if first.Sentence != second.Sentence {
		return
	}
	path, steps := d.Path(c.arg2.root, c.root)
	apart := d.Trim(between(max(c.raw[0].End, c.raw[1].End), c.arg2.raw[0].Start))
	if c.shape == clausesAfter {
		apart = d.Trim(between(max(c.arg2.raw[0].End, c.arg2.raw[1].End), c.raw[0].Start))
	}
	v.Add("path", path, shape)
	v.Add("steps", steps, shape, c.role)
	v.Add("apart", shape, linear.Bucket(max(0, apart.Len())), c.role)
	v.Add("lengths", linear.Bucket(c.span.Len())/2, linear.Bucket(c.arg2.span.Len())/2)
	v.Add("first words", c.site.Cue, linear.Flag(d.Tokens[c.span.First()].Word == d.Tokens[c.arg2.span.First()].Word),
		linear.Flag(d.Tokens[c.span.First()].Tag == d.Tokens[c.arg2.span.First()].Tag))
	v.Add("marker", c.site.Cue, first.Marker)
}

// sentenceFeatures describes a candidate that reaches outside the site's sentence.
func sentenceFeatures(v *linear.Vector, c *Candidate) {
	d, shape := c.doc, analysis.Key(c.shape)
	own := int(d.Tokens[c.site.At].Sentence)
	from, to := int(d.Tokens[c.span.First()].Sentence), int(d.Tokens[c.span.Last()].Sentence)
	if c.arg2 == nil {
		if c.shape == ownSentence || c.shape == withLaterSentences {
			c.addFollowing(v, own, to)
		}
		return
	}
	if from == own {
		v.Measure(0, 0)
		return
	}
	here, there, next := &d.Sentences[own], &d.Sentences[from], &d.Sentences[to+1]
	distance := linear.Mix(shape, linear.Bucket(own-from))
	paragraphs := 0
	for _, s := range d.Sentences[from+1 : own+1] {
		paragraphs += int(linear.Flag(s.NewParagraph))
	}
	similarity := d.Similarity(from, own)
	v.Measure(2*similarity-1, 2*(similarity-d.Similarity(own-1, own)))
	v.Add("distance", distance, c.role)
	v.Add("distance cue", shape, linear.Bucket(min(own-from, 3)), c.site.Cue)
	v.Add("paragraphs", shape, linear.Bucket(paragraphs), linear.Flag(here.NewParagraph), linear.Flag(there.NewParagraph))
	v.Add("place", linear.Bucket(min(own-from, 3)), linear.Bucket(min(there.Place, 3)), linear.Bucket(min(here.Place, 3)))
	v.Add("shared", shape, linear.Bucket(there.Content.Shared(&here.Content)))
	v.Add("first word", shape, d.At(there.Words.Start).Word)
	v.Add("same start", shape, linear.Flag(d.At(there.Words.Start).Word == d.At(here.Words.Start).Word))
	v.Add("ending", shape, there.Ending, d.Sentences[to].Ending, analysis.Key(c.site.Kind))
	v.Add("root", shape, d.Tokens[there.Root].Tag, d.Tokens[there.Root].Has(analysis.Clause))
	v.Add("subject", shape, d.At(int(d.Tokens[there.Root].Subject)).Word)
	v.Add("own subject", shape, d.At(int(d.Tokens[c.arg2.root].Subject)).Word)
	if to+1 < own {
		v.Add("next word", d.At(next.Words.Start).Word)
		v.Add("next", linear.Bucket(next.Words.Len()), linear.Flag(next.NewParagraph))
	}
}

// addFollowing describes an Arg2 that runs from the site's sentence to the end of another.
func (c *Candidate) addFollowing(v *linear.Vector, own, last int) {
	d := c.doc
	extent := linear.Mix(analysis.Key(last-own), analysis.Key(c.site.Kind))
	var asked analysis.Key
	if own > 0 {
		asked = d.Sentences[own-1].Ending
	}
	v.Add("after ending", extent, asked)
	v.Add("own length", extent, asked, linear.Bucket(d.Sentences[own].Words.Len())/2)
	v.Add("last", linear.Flag(last > own), asked, d.Sentences[last].Ending, linear.Flag(d.Sentences[last].NewParagraph))
	if last+1 < len(d.Sentences) {
		next := &d.Sentences[last+1]
		v.Add("next", asked, next.Ending, linear.Flag(next.NewParagraph), analysis.Key(c.site.Kind))
	}
}
