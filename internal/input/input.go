// Package input tells the formats of a stream apart and reads its documents,
// alike for the command line and the server.
package input

import (
	"bufio"
	"io"
	"iter"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conll"
	"github.com/hence/hence/data/conllu"
	"github.com/hence/hence/data/text"
	"github.com/hence/hence/syntax"
)

// Format is a kind of input.
type Format string

// The formats. Auto is whichever Detect finds.
const (
	Auto   Format = "auto"
	Text   Format = "text"
	JSONL  Format = "jsonl"
	CoNLLU Format = "conllu"
	Tok    Format = "tok"
	Parses Format = "parses"
)

// Formats lists them all.
var Formats = []Format{Auto, Text, JSONL, CoNLLU, Tok, Parses}

// Extension returns that of a name, in lower case and before any ".gz".
func Extension(name string) string {
	return filepath.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))
}

type sign struct {
	pattern *regexp.Regexp
	format  Format
}

var signs = sync.OnceValue(func() []sign {
	return []sign{
		{regexp.MustCompile(`^\s*\{\s*"[^"]*"\s*:\s*\{\s*"sentences"`), Parses},
		{regexp.MustCompile(`^\s*(\[\s*)?\{\s*"`), JSONL},
		{regexp.MustCompile(`^\s*(#[^\n]*\n\s*)*1(-\d+)?(\t[^\t\n]*){9}|^\s*# *(newdoc|sent_id|global\.columns)\b`), CoNLLU},
	}
})

// Detect goes by the extension or, where that does not tell, by the first bytes.
func Detect(name string, r *bufio.Reader) Format {
	switch Extension(name) {
	case ".jsonl", ".ndjson":
		return JSONL
	case ".conllu":
		return CoNLLU
	case ".tok":
		return Tok
	}
	// One read, not a full buffer: a program may be waiting for the answer to its first line.
	_, _ = r.Peek(1) // an error shows again when the stream is read
	start, _ := r.Peek(r.Buffered())
	for _, s := range signs() {
		if s.pattern.Match(start) {
			return s.format
		}
	}
	return Text
}

// Read yields the documents of a stream that came from files.Open or files.Text.
func (f Format) Read(r io.Reader, name string, fields text.Fields) iter.Seq2[*data.Document, error] {
	switch f {
	case JSONL:
		return text.ReadLines(r, name, fields)
	case Parses:
		return conll.ReadParses(r, name)
	case CoNLLU, Tok:
		return func(yield func(*data.Document, error) bool) {
			for doc, err := range conllu.Read(r, name) {
				if err == nil && f.lacksSentences(doc) {
					doc.Sentences = nil
				}
				if !yield(doc, err) {
					return
				}
			}
		}
	}
	return func(yield func(*data.Document, error) bool) { yield(text.Read(r, name)) }
}

// lacksSentences reports whether what reads as one sentence is a whole document
// of a .tok file. A masked document is never split, so it keeps the one.
func (f Format) lacksSentences(doc *data.Document) bool {
	analysed := slices.ContainsFunc(doc.Tokens, func(t data.Token) bool { return t.Tag != "" || t.Label != "" })
	return len(doc.Sentences) == 1 && !analysed && (f == Tok || len(doc.Tokens) > syntax.MaxSentence) && !doc.Masked()
}
