package formats

import (
	"bufio"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conll"
	"github.com/hence/hence/data/conllu"
	"github.com/hence/hence/data/sheet"
	"github.com/hence/hence/data/text"
)

// Input names the format of a file or stream.
type Input string

// The formats that can be read. Auto, like the empty name, is whichever Detect finds.
const (
	Auto      Input = "auto"
	Text      Input = "text"
	Markdown  Input = "markdown"
	HTML      Input = "html"
	JSONL     Input = "jsonl"
	JSONArray Input = "json"
	CSV       Input = "csv"
	TSV       Input = "tsv"
	CoNLLU    Input = "conllu"
	Tok       Input = "tok"
	Parses    Input = "parses"
)

type input struct {
	name       Input
	extensions []string
	start      func(head []byte) bool // nil if the first bytes do not tell
	read       func(r Reader, source io.Reader, name string) Documents
}

// inputs is in the order in which first bytes are tried.
var inputs = []input{
	{name: Text, read: readText},
	{name: Markdown, extensions: []string{".md", ".markdown", ".rmd", ".qmd"}, read: readMarkup(data.Markdown)},
	{name: HTML, extensions: []string{".html", ".htm", ".xhtml"}, start: startsPage, read: readMarkup(data.HTML)},
	{name: Parses, start: matches(jsonLead + `\{\s*"[^"]*"\s*:\s*\{\s*"sentences"`), read: readParses},
	{name: JSONL, extensions: []string{".jsonl", ".ndjson"}, start: matches(jsonLead + `\{\s*"`), read: readJSON},
	{name: JSONArray, start: matches(arrayStart), read: readJSON},
	{name: CSV, extensions: []string{".csv"}, read: readSheet},
	{name: TSV, extensions: []string{".tsv", ".tab"}, read: readSheet},
	{name: CoNLLU, extensions: []string{".conllu"}, start: matches(conlluStart), read: readCoNLLU},
	{name: Tok, extensions: []string{".tok"}, read: readTok},
}

// jsonLead lets a comment or code fence stand before JSON, so that it is reported and the JSON is not parsed as prose.
const jsonLead = "^\\s*(?:(?:```|#|//).*\\n\\s*)?"

// arrayStart is that of an array of records, of one of strings whose first may be cut short, or of an empty one.
const arrayStart = jsonLead + `\[\s*(\{\s*"|"(\\.|[^"\\\n])*("\s*,\s*("|null|NaN|$)|"\s*(\]\s*)?$|\\?$)|\]\s*$)`

const conlluStart = `^\s*(#[^\n]*\n\s*)*1(-\d+)?(\t[^\t\n]*){9}|^\s*# *(newdoc|sent_id|global\.columns)\b`

// matches compiles its pattern on first use, which keeps the program's start quick.
func matches(pattern string) func([]byte) bool {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
	return func(head []byte) bool { return compiled().Match(head) }
}

// Inputs lists Auto and every format that can be read.
func Inputs() []Input {
	names := []Input{Auto}
	for _, in := range inputs {
		names = append(names, in.name)
	}
	return names
}

// Extension returns that of a name, in lower case and before any ".gz".
func Extension(name string) string {
	return filepath.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))
}

// Detect goes by the extension or, where that does not tell, by the first bytes.
func Detect(name string, r *bufio.Reader) Input {
	for _, in := range inputs {
		if slices.Contains(in.extensions, Extension(name)) {
			return in.name
		}
	}
	// One read, not a full buffer: a program may be waiting for the answer to its first line.
	_, _ = r.Peek(1) // an error shows again when the stream is read
	head, _ := r.Peek(r.Buffered())
	for _, in := range inputs {
		if in.start != nil && in.start(head) {
			return in.name
		}
	}
	return Text
}

func readJSON(r Reader, source io.Reader, name string) Documents {
	return text.ReadJSON(source, name, r.Fields)
}

func readSheet(r Reader, source io.Reader, name string) Documents {
	return sheet.Read(source, name, r.Fields)
}

func readParses(r Reader, source io.Reader, name string) Documents {
	r.notef("%s is read without raw text: each document is taken as one paragraph", name)
	return conll.ReadParses(source, name)
}

// longestSentence is the most words without syntax that are taken for one sentence, and not for a .tok document.
const longestSentence = 160

func readCoNLLU(_ Reader, source io.Reader, name string) Documents {
	return unsplit(conllu.Read(source, name), longestSentence)
}

func readTok(_ Reader, source io.Reader, name string) Documents {
	return unsplit(conllu.Read(source, name), 0)
}

// unsplit drops the sentence of a document that is one run of more than so many
// bare words. A masked document is never split, so it keeps the one.
func unsplit(docs Documents, words int) Documents {
	return changed(docs, func(doc *data.Document) *data.Document {
		analysed := slices.ContainsFunc(doc.Tokens, func(t data.Token) bool { return t.Tag != "" || t.Label != "" })
		if len(doc.Sentences) == 1 && len(doc.Tokens) > words && !analysed && !doc.Masked() {
			doc.Sentences = nil
		}
		return doc
	})
}
