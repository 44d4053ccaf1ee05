// Package conllu reads and writes CoNLL-U, the format of Universal Dependencies.
//
// The tokens of a document are the format's syntactic words, and their tags are
// its XPOS column. Empty nodes are no part of the text or of the basic tree, and
// are passed over.
package conllu

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/prose"
	"github.com/hence/hence/internal/files"
)

// The columns of a line.
const (
	idColumn = iota
	formColumn
	_ // LEMMA
	uposColumn
	tagColumn
	_ // FEATS
	headColumn
	labelColumn
	_ // DEPS
	miscColumn
	columns
)

const absent = "_"

// Row is what the file says about a token beyond data.Token.
type Row struct {
	Line int    // from 1
	Misc string // the MISC column, as written
}

// Item returns the value of one item of the MISC column, or "".
func (r Row) Item(name string) string {
	for item := range strings.SplitSeq(r.Misc, "|") {
		if key, value, _ := strings.Cut(item, "="); strings.EqualFold(key, name) {
			return value
		}
	}
	return ""
}

// Annotated is a document with a row for each of its tokens.
type Annotated struct {
	*data.Document
	Rows []Row
}

// ReadFile yields the documents of a file, which may be gzipped.
func ReadFile(path string) iter.Seq2[*data.Document, error] {
	return files.Stream(path, Read)
}

// Read yields the documents of a stream that came from files.Open or files.Text.
// name stands in errors, and its stem names a document that has no ID. An error
// stands in the place of its document, and reading goes on at the next "# newdoc".
func Read(r io.Reader, name string) iter.Seq2[*data.Document, error] {
	return func(yield func(*data.Document, error) bool) {
		for doc, err := range ReadAnnotated(r, name) {
			if !yield(doc.Document, err) {
				return
			}
		}
	}
}

// ReadAnnotated is Read with each token's line number and MISC column.
func ReadAnnotated(r io.Reader, name string) iter.Seq2[Annotated, error] {
	return func(yield func(Annotated, error) bool) {
		p := reader{name: name}
		for line, err := range files.Lines(r, name) {
			if err != nil {
				p.abandon()
				if !yield(Annotated{}, err) {
					return
				}
			} else if !p.take(line, yield) {
				return
			}
		}
		p.endDocument(yield)
	}
}

type reader struct {
	name      string
	documents int
	doc       Annotated
	text      textBuilder
	size      int  // of the document's lines, in bytes
	skipping  bool // the rest of a faulty document

	// The sentence being read.
	start        int // its first token
	surfaces     []surface
	covered      int // how many words the surfaces stand for
	comment      string
	newParagraph bool
}

func (p *reader) errorf(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", p.name, line, fmt.Sprintf(format, args...))
}

// take takes in one line, yields the document or fault that it ends, if any, and reports whether more is wanted.
func (p *reader) take(line files.Line, yield func(Annotated, error) bool) bool {
	if comment, isComment := bytes.CutPrefix(line.Bytes, []byte("#")); isComment {
		id, isDetail, found := opens(string(comment), "newdoc")
		justOpened := p.doc.Document != nil && len(p.doc.Tokens) == 0
		if found && (!isDetail || !justOpened) {
			more := p.endDocument(yield)
			p.startDocument(id)
			return more
		}
	}
	if p.skipping {
		return true
	}
	if err := cmp.Or(p.line(string(line.Bytes), line.Number), p.checkSize(line)); err != nil {
		p.abandon()
		return yield(Annotated{}, err)
	}
	return true
}

func (p *reader) checkSize(line files.Line) error {
	p.size += len(line.Bytes) + 1
	switch {
	case p.doc.Document == nil:
	case p.size > files.MaxText:
		return p.errorf(line.Number, "document %q is %v with # newdoc lines", p.doc.ID, files.ErrTooLarge)
	case len(p.doc.Tokens) > files.MaxWords:
		return p.errorf(line.Number, "document %q has %v with # newdoc lines", p.doc.ID, files.ErrTooManyWords)
	}
	return nil
}

func (p *reader) abandon() {
	*p = reader{name: p.name, documents: max(p.documents, 1), skipping: true}
}

func (p *reader) line(line string, number int) error {
	comment, isComment := strings.CutPrefix(line, "#")
	switch {
	case strings.TrimSpace(line) == "":
		return p.endSentence()
	case !isComment:
		return p.wordLine(line, number)
	}
	var err error
	key, value, _ := strings.Cut(comment, "=")
	if _, _, found := opens(comment, "newpar"); found {
		err = p.endSentence()
		p.newParagraph = true
	} else if strings.EqualFold(strings.TrimSpace(key), "text") {
		err = p.endSentence()
		p.comment = strings.TrimSpace(value)
	}
	return err
}

func (p *reader) startDocument(id string) {
	p.documents++
	if id == "" {
		id = strings.TrimSuffix(filepath.Base(p.name), ".gz")
		id = strings.TrimSuffix(id, filepath.Ext(id))
		if p.documents > 1 {
			id += "-" + strconv.Itoa(p.documents)
		}
	}
	p.doc, p.text = Annotated{Document: &data.Document{ID: id}}, textBuilder{}
	p.start, p.size, p.skipping = 0, 0, false
}

// endDocument yields the document that is open, if any, and reports whether more is wanted.
func (p *reader) endDocument(yield func(Annotated, error) bool) bool {
	if p.doc.Document == nil {
		return true
	}
	if err := p.endSentence(); err != nil {
		p.abandon()
		return yield(Annotated{}, err)
	}
	p.doc.Text, p.doc.Scheme = p.text.finish(), data.DetectScheme(p.doc.Tokens)
	markParagraphs(p.doc.Document)
	return yield(p.doc, nil)
}

// markParagraphs goes by the line breaks of a document that has no "# newpar".
func markParagraphs(doc *data.Document) {
	if len(doc.Sentences) == 0 {
		return
	}
	isMarked := slices.ContainsFunc(doc.Sentences, func(s data.Sentence) bool { return s.NewParagraph })
	if !isMarked && strings.ContainsAny(doc.Text, "\r\n") {
		prose.MarkParagraphs(doc)
	}
	doc.Sentences[0].NewParagraph = true
}

func (p *reader) wordLine(line string, number int) error {
	line = strings.TrimRight(line, " \t")
	if found := strings.Count(line, "\t") + 1; found != columns {
		return p.errorf(number, "%.40q has %d columns: CoNLL-U needs %d, separated by tabs", line, found, columns)
	}
	var fields [columns]string
	for i := range fields {
		fields[i], line, _ = strings.Cut(line, "\t")
	}
	if p.doc.Document == nil {
		p.startDocument("")
	}
	id, form, row := fields[idColumn], fields[formColumn], Row{number, fields[miscColumn]}
	if word, node, isEmptyNode := strings.Cut(id, "."); isEmptyNode && isNumber(word) && isNumber(node) {
		return nil
	}
	next := len(p.doc.Tokens) - p.start + 1
	first, last, isMultiword := strings.Cut(id, "-")
	if n, _ := strconv.Atoi(first); n != next {
		return p.errorf(number, "word ID %.40q should be %d: words count from 1, and a blank line ends a sentence", id, next)
	}
	form = cmp.Or(unescapeItem(row.Item(writtenItem)), form)
	if form == "" {
		return p.errorf(number, "word %d is empty: fill in its FORM column", next)
	}
	if isMultiword {
		end, err := strconv.Atoi(last)
		if err != nil || end < next || p.covered >= next {
			return p.errorf(number, "%.40q is not a range of the words that follow: correct it or remove the line", id)
		}
		p.surfaces, p.covered = append(p.surfaces, surface{row, form, end - next + 1}), end
		return nil
	}
	if p.covered < next {
		p.surfaces, p.covered = append(p.surfaces, surface{row, form, 1}), next
	}
	token := data.Token{Word: data.Unescape(form), Tag: given(fields[tagColumn])}
	if head := given(fields[headColumn]); head != "" {
		if !isNumber(head) {
			return p.errorf(number, "head %.40q is not a word ID: use a number, 0 for the root or _ for none", head)
		}
		token.Head, _ = strconv.Atoi(head)
		token.Label = given(fields[labelColumn])
	}
	p.doc.Tokens, p.doc.Rows = append(p.doc.Tokens, token), append(p.doc.Rows, row)
	return nil
}

func isNumber(field string) bool {
	_, err := strconv.ParseUint(field, 10, 31)
	return err == nil
}

func given(field string) string {
	if field == absent {
		return ""
	}
	return field
}

func (p *reader) endSentence() error {
	if len(p.surfaces) == 0 {
		return nil
	}
	tokens, last := p.doc.Tokens[p.start:], p.surfaces[len(p.surfaces)-1]
	if p.covered > len(tokens) {
		return p.errorf(last.Line, "multiword token %.40q runs to word %d of a sentence of %d: correct its range", last.form, p.covered, len(tokens))
	}
	if err := p.checkHeads(tokens, p.doc.Rows[p.start:]); err != nil {
		return err
	}
	p.text.addSentence(tokens, p.surfaces, p.comment, p.newParagraph)
	sentence := data.Sentence{Range: data.Range{Start: p.start, End: len(p.doc.Tokens)}, NewParagraph: p.newParagraph}
	p.doc.Sentences = append(p.doc.Sentences, sentence)
	p.start, p.surfaces, p.covered, p.comment, p.newParagraph = sentence.End, p.surfaces[:0], 0, "", false
	return nil
}

func (p *reader) checkHeads(tokens []data.Token, rows []Row) error {
	reachedFrom := make([]int, len(tokens)+1)
	for from := 1; from <= len(tokens); from++ {
		at := from
		for ; at != 0 && reachedFrom[at] == 0; at = tokens[at-1].Head {
			if t := tokens[at-1]; t.Head > len(tokens) {
				return p.errorf(rows[at-1].Line, "head %d of %.40q is outside its sentence of %d words: correct the HEAD column", t.Head, t.Word, len(tokens))
			}
			reachedFrom[at] = from
		}
		if reachedFrom[at] == from {
			return p.errorf(rows[at-1].Line, "the heads above %.40q form a cycle: correct the HEAD column, where the root has 0", tokens[at-1].Word)
		}
	}
	return nil
}
