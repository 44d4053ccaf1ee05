// Package report writes relations over their texts as one self-contained HTML
// page. The page holds its data as JSON, and its script puts that on screen
// only as text.
package report

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"strings"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/glossary"
	"github.com/hence/hence/scorer"
)

// Page is a page being written, one document at a time.
type Page struct {
	w      io.Writer
	err    error
	frame  frame
	senses map[data.Sense]bool // those to explain
}

// NewPage starts a page. Close ends it.
func NewPage(w io.Writer, title string) *Page { return newPage(w, title, reportFrame) }

func newPage(w io.Writer, title string, f frame) *Page {
	p := &Page{w: w, frame: f, senses: map[data.Sense]bool{}}
	p.write(f.opening(title))
	return p
}

// Add writes a document with its relations.
func (p *Page) Add(doc *data.Document) error {
	l := layOut(doc)
	entries := make([]entry, len(doc.Relations))
	for i := range doc.Relations {
		entries[i].System = p.relation(l, &doc.Relations[i])
	}
	return writeRecord(p, "document", document{doc.ID, l.text, entries})
}

// AddScores makes the page a comparison with gold, and gives it its figures and the scorer's warnings.
// The documents of such a page come from AddPairs.
func (p *Page) AddScores(result *scorer.Result, warnings []string) error {
	return writeRecord(p, "scores", struct {
		Measure  string            `json:"measure"`
		Figures  [5]*scorer.Counts `json:"figures"`
		Warnings []string          `json:"warnings"`
	}{result.String(), result.All.Each(), warnings})
}

// AddPairs writes a document with its gold and system relations.
func (p *Page) AddPairs(doc *data.Document, pairs []scorer.Pair) error {
	l := layOut(doc)
	entries := make([]entry, len(pairs))
	for i, pair := range pairs {
		entries[i] = entry{p.relation(l, pair.Gold), p.relation(l, pair.System), pair.Faults}
	}
	return writeRecord(p, "document", document{doc.ID, l.text, entries})
}

// Close ends the page, and returns the first error in writing it. The writer stays open.
func (p *Page) Close() error {
	if err := writeRecord(p, "definitions", define(p.senses)); err != nil {
		return err
	}
	p.write(p.frame.closing())
	return p.err
}

// PastePage returns a page that posts pasted text, as text/plain, to the
// relative URL "parse" and shows the JSON Lines relations that come back. Its
// downloads are the answers to the parameter "format".
func PastePage() []byte {
	var html bytes.Buffer
	p := newPage(&html, "", pasteFrame)
	for _, d := range glossary.All() {
		p.senses[d.Sense] = true
	}
	_ = p.Close() // a buffer takes everything
	return html.Bytes()
}

func (p *Page) write(text string) {
	if p.err == nil {
		_, p.err = io.WriteString(p.w, text)
	}
}

// writeRecord relies on Marshal's escaping of "<", which keeps a text from ending the element.
func writeRecord[T any](p *Page, class string, record T) error {
	encoded, err := json.Marshal(record)
	p.err = cmp.Or(p.err, err)
	p.write(`<script type="application/json" class="` + class + `">` + string(encoded) + "</script>\n")
	return p.err
}

type document struct {
	ID      string  `json:"id"`
	Text    string  `json:"text"`
	Entries []entry `json:"entries"`
}

type entry struct {
	Gold   *relation      `json:"gold,omitempty"`
	System *relation      `json:"system,omitempty"`
	Faults []scorer.Fault `json:"faults,omitempty"`
}

type relation struct {
	Type       data.Type    `json:"type"`
	Senses     []data.Sense `json:"senses,omitempty"`
	Confidence float64      `json:"confidence,omitempty"`
	Inserted   string       `json:"inserted,omitempty"` // the connective of an implicit relation
	Spans      [3][][2]int  `json:"spans"`              // of the connective, Arg1 and Arg2, in code points
}

// layout is a document as it is shown.
type layout struct {
	text    string
	tokens  []data.Token
	rebuilt bool // from the tokens, so that the relations' own offsets do not apply
}

func layOut(doc *data.Document) layout {
	if doc.Text != "" {
		return layout{text: doc.Text, tokens: doc.Tokens}
	}
	var text strings.Builder
	tokens, length := make([]data.Token, len(doc.Tokens)), 0
	add := func(piece string) {
		text.WriteString(piece)
		length += len([]rune(piece))
	}
	for i, t := range doc.Tokens {
		if i > 0 && (t.Start != doc.Tokens[i-1].End || t.Start == t.End) {
			add(" ")
		}
		tokens[i].Start = length
		add(t.Word)
		tokens[i].End = length
	}
	return layout{text.String(), tokens, true}
}

func (p *Page) relation(l layout, r *data.Relation) *relation {
	if r == nil {
		return nil
	}
	for _, sense := range r.Senses {
		p.senses[sense] = true
	}
	shown := &relation{Type: r.Type, Senses: r.Senses, Confidence: r.Confidence}
	for i, part := range r.Parts() {
		shown.Spans[i] = l.ranges(part)
	}
	if len(shown.Spans[0]) == 0 {
		shown.Inserted = r.Connective.Text
	}
	return shown
}

func (l layout) ranges(part *data.Part) [][2]int {
	ranges := [][2]int{}
	if len(part.Chars) > 0 && !l.rebuilt {
		for _, r := range part.Chars {
			ranges = append(ranges, [2]int{r.Start, r.End})
		}
		return ranges
	}
	for _, run := range part.Tokens {
		if end := min(run.End, len(l.tokens)); 0 <= run.Start && run.Start < end {
			ranges = append(ranges, [2]int{l.tokens[run.Start].Start, l.tokens[end-1].End})
		}
	}
	return ranges
}
