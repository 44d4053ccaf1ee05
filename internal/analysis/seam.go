package analysis

import (
	"iter"

	"github.com/hence/hence/internal/ml/linear"
)

// Seam is the place between two words of a sentence, with any punctuation there.
type Seam struct {
	Doc           *Doc
	Before, After int
	Marks         Key // the punctuation
}

// SeamAt returns the seam before a word. Before the first word, Before is None.
func (d *Doc) SeamAt(word int) Seam {
	s := Seam{Doc: d, Before: d.WordBefore(word), After: word}
	if s.Before != None && s.Before+1 < word {
		s.Marks = linear.Mix(d.Tokens[s.Before+1].Word, d.Tokens[word-1].Tag)
	}
	return s
}

// Seams yields the seams at which a clause could begin or end. The Seam is reused.
func (d *Doc) Seams() iter.Seq[*Seam] {
	return func(yield func(*Seam) bool) {
		var seam Seam
		for _, s := range d.Sentences {
			for i := s.Words.Start + 1; i < s.Words.End; i++ {
				if d.Tokens[i].Is(Punctuation) {
					continue
				}
				seam = d.SeamAt(i)
				if !seam.tight() && !yield(&seam) {
					return
				}
			}
		}
	}
}

// tight reports whether the word before the seam is a bare article, preposition
// or the like that leans on what follows. That rules out half of all seams.
func (s *Seam) tight() bool {
	before, after := &s.Doc.Tokens[s.Before], &s.Doc.Tokens[s.After]
	return s.Marks == 0 && int(before.Head) >= s.After && !s.Doc.HeadOf(before).Is(Clause) && !after.Is(Clause) &&
		(int(before.Head) == s.After || int(after.Head) > s.After && !s.Doc.HeadOf(after).Is(Clause))
}

// SeamWords adds the words and tags around a seam.
func SeamWords(v *linear.Vector, s *Seam) {
	d := s.Doc
	before, after, next := d.At(s.Before), d.At(s.After), d.Beside(s.After, 1)
	sentence := d.SentenceOf(s.After)
	v.Add("after", after.Word)
	v.Add("before", before.Word)
	v.Add("marks after", s.Marks, after.Word)
	v.Add("marks before", s.Marks, before.Word)
	v.Add("tags", before.Tag, s.Marks, after.Tag)
	v.Add("next", next.Word)
	v.Add("next tag", after.Word, next.Tag)
	v.Add("next tags", after.Tag, next.Tag, d.Beside(s.After, 2).Class)
	v.Add("last tags", before.Tag, d.Beside(s.Before, -1).Tag)
	v.Add("place", s.Marks, linear.Bucket(min(s.After-sentence.Words.Start, 8)),
		linear.Bucket(min(sentence.Words.End-s.After, 6)))
}

// SeamTree adds the phrases that end and begin at a seam.
func SeamTree(v *linear.Vector, s *Seam) {
	d := s.Doc
	after := d.At(s.After)
	openedAt, openedClause := d.Opened(s.After)
	closedAt, closedClause := d.Closed(s.Before)
	opened, closed := d.At(openedAt), d.At(closedAt)
	parent := d.HeadOf(opened)
	role := linear.Mix(opened.Label, opened.Has(Clause|Finite)+linear.Flag(opened.Subject != None))
	v.Add("opened", role, linear.Flag(int(opened.Head) < s.After), s.Marks)
	v.Add("opened word", role, after.Word)
	v.Add("opened form", opened.Label, opened.Form)
	v.Add("opened head", opened.Label, opened.Word)
	v.Add("opened size", role, linear.Bucket(int(opened.Right-opened.Left)))
	v.Add("parent", role, parent.Label, parent.Class)
	v.Add("parent word", opened.Label, parent.Word)
	v.Add("closed", closed.Label, closed.Has(Clause), linear.Flag(int(closed.Head) >= s.After), s.Marks)
	v.Add("closed marker", closed.Label, closed.Marker, linear.Flag(int(closed.Head) >= s.After))
	v.Add("labels", closed.Label, role)
	v.Add("clauses", d.At(closedClause).Label, d.At(openedClause).Label)
	v.Add("own labels", d.At(s.Before).Label, after.Label, after.Tag)
}
