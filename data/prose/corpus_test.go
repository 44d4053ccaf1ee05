package prose_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/formats"
	"github.com/hence/hence/data/prose"
	"github.com/hence/hence/internal/testenv"
	"github.com/hence/hence/parser"
	"github.com/hence/hence/scorer"
)

func corpus(t *testing.T, split string) []*data.Document {
	t.Helper()
	docs, err := formats.Collect(formats.Reader{}.Annotated(testenv.Shared(t, "data", "gdtb", split), ""))
	if err != nil {
		t.Fatal(err)
	}
	return docs
}

type saving struct {
	name  string
	save  func(*data.Document) string
	added *regexp.Regexp // letters and digits that are not the document's
	loss  float64        // the most that F1 may fall
}

func ofText(save func(string) string) func(*data.Document) string {
	return func(doc *data.Document) string { return save(doc.Text) }
}

func wrappedThen(old, replacement string) func(*data.Document) string {
	return ofText(func(s string) string { return strings.ReplaceAll(wrap(s, 72, false), old, replacement) })
}

func paged(pageBreak string) func(*data.Document) string {
	return ofText(func(s string) string { return paginate(wrap(s, 72, false), pageBreak) })
}

func transcript(between, betweenParagraphs string) func(*data.Document) string {
	return func(doc *data.Document) string { return transcribe(sentencesOf(doc, between, betweenParagraphs)) }
}

var savings = []saving{
	{"wrapped", wrappedThen("\n", "\n"), nil, 1},
	{"wrapped, no blank lines", wrappedThen("\n\n", "\n"), nil, 2},
	{"wrapped, a blank line after each", wrappedThen("\n", "\n\n"), nil, 2},
	{"the same, paragraphs unmarked", ofText(func(s string) string {
		return regexp.MustCompile(`\n+`).ReplaceAllString(wrap(s, 72, false), "\n\n")
	}), nil, 2},
	{"wrapped, CR CR LF", wrappedThen("\n", "\r\r\n"), nil, 2},
	{"page breaks as form feeds", paged("\n\f"), nil, 2},
	{"page breaks as blank lines", paged("\n\n"), nil, 2},
	{"page breaks with numbers", paged("\n#\n\n"), furniture, 2},
	{"page breaks with headers", paged("\n#\n\n\fThe Quarterly Journal\n\n"), furniture, 2},
	{"hyphenated at 40 columns", ofText(func(s string) string { return wrap(s, 40, true) }), nil, 2},
	{"capitals, wrapped", ofText(func(s string) string { return strings.ToUpper(wrap(s, 72, false)) }), nil, 2},
	{"lower case", ofText(strings.ToLower), nil, 2},
	{"a paragraph a line", func(d *data.Document) string { return sentencesOf(d, " ", "\n") }, nil, 2},
	{"a sentence a line", func(d *data.Document) string { return sentencesOf(d, "\n", "\n") }, nil, 3},
	{"the same, with blank lines", func(d *data.Document) string { return sentencesOf(d, "\n", "\n\n") }, nil, 1},
	{"transcript, a sentence a line", transcript("\n", "\n"), nil, 12},
	{"transcript, with paragraphs", transcript(" ", "\n\n"), nil, 32},
	{"transcript, on one line", transcript(" ", " "), nil, 35},
	{"HTML", ofText(func(s string) string {
		escape := strings.NewReplacer("&", "&amp;", "<", "&lt;", `"`, "&quot;", "’", "&rsquo;", " the ", " <em>the</em>\n")
		return markUp(s, "<p>", "</p>", escape)
	}), regexp.MustCompile(`</?\w+>|&\w+;`), 0.5},
	{"Markdown", ofText(func(s string) string {
		return markUp(s, "", "\n\n", strings.NewReplacer("<", `\<`, " the ", " **the** ", " of ", " [of](#) "))
	}), nil, 0.5},
}

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

// offsetsIn gives, for each offset of a saved text, the offset of the original that has as many letters before it.
func offsetsIn(original, saved string, added *regexp.Regexp) (offsets []int) {
	mask := func(text string) string {
		if added == nil {
			return text
		}
		return added.ReplaceAllStringFunc(text, func(s string) string { return strings.Repeat(" ", utf8.RuneCountInString(s)) })
	}
	var letters []int
	for i, r := range []rune(mask(original)) {
		if isLetterOrDigit(r) {
			letters = append(letters, i)
		}
	}
	letters = append(letters, utf8.RuneCountInString(original))
	for _, r := range mask(saved) + " " {
		offsets = append(offsets, letters[0])
		if isLetterOrDigit(r) && len(letters) > 1 {
			letters = letters[1:]
		}
	}
	return offsets
}

// argumentsF1 parses the documents as they would be saved, and scores Arg1+Arg2 by their letters.
func argumentsF1(t *testing.T, docs []*data.Document, s saving) float64 {
	t.Helper()
	model, err := parser.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	p, err := model.NewParser(parser.Options{Conventions: parser.Learned}) // those of the gold
	if err != nil {
		t.Fatal(err)
	}
	var gold, system []data.Relation
	for _, doc := range docs {
		saved := &data.Document{Text: s.save(doc)}
		if err := p.Parse(saved); err != nil {
			t.Fatal(err)
		}
		relations, offsets := saved.Relations, offsetsIn(doc.Text, saved.Text, s.added)
		for i := range relations {
			relations[i].DocID = doc.ID
			for _, part := range relations[i].Parts() {
				part.Text = ""
				for j, r := range part.Chars {
					part.Chars[j] = data.Range{Start: offsets[r.Start], End: offsets[r.End]}
				}
			}
		}
		gold, system = append(gold, doc.Relations...), append(system, relations...)
	}
	result, err := scorer.Score(gold, system, scorer.Options{Match: scorer.Chars, Documents: docs})
	if err != nil {
		t.Fatal(err)
	}
	return 100 * float64(result.All.Arguments.F1())
}

func TestLayoutsLoseLittle(t *testing.T) {
	docs := corpus(t, "dev")
	clean := argumentsF1(t, docs, saving{save: func(doc *data.Document) string { return doc.Text }})
	t.Logf("%-36s %.1f", "clean", clean)
	for _, s := range savings {
		f1 := argumentsF1(t, docs, s)
		t.Logf("%-36s %.1f", s.name, f1)
		if f1 < clean-s.loss {
			t.Errorf("%s loses more than %.1f", s.name, s.loss)
		}
	}
}

// In the corpus, paragraphs are just what blank lines divide. No cue may override that.
func TestCleanTextsKeepTheirParagraphs(t *testing.T) {
	for _, doc := range slices.Concat(corpus(t, "train"), corpus(t, "dev")) {
		prose.MarkParagraphs(doc)
		text := data.NewSlicer(doc.Text)
		for _, s := range doc.Sentences[1:] {
			gap := text.Slice(data.Range{Start: doc.Tokens[s.Start-1].End, End: doc.Tokens[s.Start].Start})
			if s.NewParagraph != strings.Contains(gap, "\n") || s.Detached {
				t.Errorf("%s: before %.40q, a new paragraph is %v", doc.ID, doc.Words(data.Span{s.Range}), s.NewParagraph)
			}
		}
		if prose.IsForeign(doc) {
			t.Errorf("%s is not taken for English", doc.ID)
		}
	}
}
