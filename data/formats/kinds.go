package formats

import (
	"bufio"
	"bytes"
	"fmt"
	"os"

	"github.com/hence/hence/internal/files"
)

// kind is what a path turns out to hold, as a message says it.
type kind string

const (
	unknownKind    kind = ""
	folderKind     kind = "a folder"
	relationsKind  kind = "a file of relations in JSON, one a line"
	inferencesKind kind = "the output of 'hence infer --json'"
	textKind       kind = "plain text"
	relsKind       kind = "a DISRPT .rels file"
	conlluKind     kind = "a CoNLL-U or .tok file"
)

// kinds is in the order in which first bytes are tried.
var kinds = []struct {
	kind
	start func(head []byte) bool
}{
	{"a binary file, such as a model or an index", func(head []byte) bool { return bytes.IndexByte(head, 0) >= 0 }},
	{relsKind, matches(`(?i)^\s*doc\tunit1_toks`)},
	{conlluKind, matches(conlluStart)},
	{"a dataset's parses file", matches(`^\s*\{\s*"[^"]*"\s*:\s*\{\s*"sentences"`)},
	{relationsKind, matches(`^\s*\{[^\n]*"(DocID|Arg1|Arg2|Connective)"\s*:`)},
	{inferencesKind, matches(`^\s*\{(?s:.*)"inferences"\s*:`)},
	{"texts in JSON Lines", matches(`^\s*\{[^\n]*"text"\s*:`)},
	{"JSON that is not one object a line", matches(`^\s*(\[\s*\{|\{\s*\n)`)},
	{unknownKind, matches(`^\s*(\{|$)`)},
	{"a PDTB annotation file", matches(`^\s*(____|(?i:Explicit|Implicit|AltLexC?|EntRel|NoRel|Hypophora)\|)`)},
	{"PDTB-2 as pdtb2.csv", matches(`(?i)^\s*"?Relation"?,"?Section`)},
	{"a table from 'hence infer' without --json", matches(`^\W*Document\W+Relation\W+Connective\W+Sense`)},
	{"an HTML page", matches(`(?i)^\s*<(!doctype|html)`)},
	{"a CSV or TSV table", matches(`^\w[^ ,\t\n]*([,\t][^ ,\t\n]+)+\r?\n`)},
	{textKind, matches(``)},
}

// kindOf does not look into a pipe, whose bytes could not be read again. An error shows when the path is read.
func kindOf(path string) kind {
	info, err := os.Stat(path)
	switch {
	case err == nil && info.IsDir():
		return folderKind
	case err != nil || !info.Mode().IsRegular():
		return unknownKind
	}
	f, err := files.Open(path)
	if err != nil {
		return unknownKind
	}
	defer f.Close()
	buffered := bufio.NewReader(f)
	head, _ := buffered.Peek(buffered.Size())
	for _, k := range kinds {
		if k.start(head) {
			return k.kind
		}
	}
	return unknownKind
}

// expect refuses a path that plainly holds another kind of thing. wanted words the right one.
func expect(path string, right kind, wanted string) error {
	if found := kindOf(path); found != right && found != unknownKind {
		return fmt.Errorf("%s is %s, but this needs %s", path, found, wanted)
	}
	return nil
}

// ExpectRelations refuses a file that is plainly in another format than relations
// in JSON. A first line of mere text passes, as one that may be damaged.
func ExpectRelations(path string) error {
	if kindOf(path) == textKind {
		return nil
	}
	return expect(path, relationsKind, string(relationsKind))
}

// explain replaces a reader's error by its cause, if that is a file of another kind.
func explain(err error, path string, right kind) error {
	if err == nil {
		return nil
	}
	switch found := kindOf(path); found {
	case right, unknownKind:
		return err
	case folderKind:
		return expect(path, right, string(right))
	default:
		return fmt.Errorf("%s:1: the file is %s, but this needs %s", path, found, right)
	}
}
