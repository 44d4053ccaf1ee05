// Package pdtb reads the annotation files of the Penn Discourse Treebank: PDTB-2's
// .pdtb and .pipe files and pdtb2.csv, and those of the PDTB-3 Annotator, which it also writes.
//
// These files locate a relation by offsets into a raw text and know nothing of
// tokens. Place gives the relations their tokens once the text has some.
package pdtb

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/files"
)

// layout says in which field a format keeps each thing.
type layout struct {
	fields                 int
	connective, arg1, arg2 int
	inserted               int
	senses                 [4]int
}

var (
	pdtb2 = layout{fields: 48, connective: 3, arg1: 22, arg2: 32, inserted: 9, senses: [4]int{11, 12, 13, 14}}
	pdtb3 = layout{fields: 34, connective: 1, arg1: 14, arg2: 20, inserted: 7, senses: [4]int{8, 9, 11, 12}}
)

// Further fields of PDTB-3.
const (
	adjudicationField = 27
	anchorField       = 31
	provenanceField   = 32
)

// Row is one relation of an annotation file. Its parts have Chars and no Tokens.
type Row struct {
	data.Relation
	Line     int
	Rejected bool // by an adjudicator
	PDTB2    bool // in that format
}

// ReadRows reads an annotation file of one document, in any of the formats, from a
// stream that came from files.Open or files.Text. name stands in errors.
func ReadRows(r io.Reader, name string) ([]Row, error) {
	buffered := bufio.NewReader(r)
	start, _ := buffered.Peek(buffered.Size()) // an error shows again when the file is read
	if bytes.HasPrefix(bytes.TrimSpace(start), []byte(rule)) {
		return readNative(buffered, name)
	}
	return readPipes(buffered, name)
}

func readPipes(r io.Reader, name string) ([]Row, error) {
	var rows []Row
	for line, err := range files.Lines(r, name) {
		if err != nil {
			return nil, err
		}
		if line.Blank() {
			continue
		}
		row, err := readRow(string(line.Bytes))
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, line.Number, err)
		}
		row.Line = line.Number
		rows = append(rows, row)
	}
	return rows, nil
}

// layoutOf tells the formats apart. A PDTB-3 row with fields appended may be as
// long as a PDTB-2 one, but has a span where that has none.
func layoutOf(fields []string) (layout, error) {
	switch n := len(fields); {
	case n < pdtb3.fields:
		return layout{}, fmt.Errorf("%.40q has %d fields: a PDTB-3 row has %d and a PDTB-2 row %d, separated by |",
			strings.Join(fields, "|"), n, pdtb3.fields, pdtb2.fields)
	case n < pdtb2.fields || strings.Contains(fields[pdtb3.arg1], ".."):
		return pdtb3, nil
	case n > pdtb2.fields:
		return layout{}, fmt.Errorf("the row has %d fields, but a PDTB-2 row has %d: remove any | from its texts", n, pdtb2.fields)
	}
	return pdtb2, nil
}

func readRow(line string) (row Row, err error) {
	fields := strings.SplitN(line, "|", 2*pdtb2.fields)
	for i := range fields {
		fields[i] = strings.TrimSpace(fields[i])
	}
	at, err := layoutOf(fields)
	if err != nil {
		return row, err
	}
	if at == pdtb3 && strings.EqualFold(fields[adjudicationField], "Rejected") {
		return Row{Rejected: true}, nil
	}
	row, err = at.read(fields)
	row.PDTB2 = at == pdtb2
	return row, err
}

func (at layout) read(fields []string) (row Row, err error) {
	if row.Type, err = data.ParseType(fields[0]); err != nil {
		return row, err
	}
	for i, field := range [...]int{at.connective, at.arg1, at.arg2} {
		if row.Parts()[i].Chars, err = readSpans(fields[field]); err != nil {
			return row, fmt.Errorf("%s: %w", [...]string{"the connective", "Arg1", "Arg2"}[i], err)
		}
	}
	if row.Type == data.Implicit && fields[at.inserted] != "_" {
		row.Connective.Text = fields[at.inserted]
	}
	var senses []string
	for _, field := range at.senses {
		senses = append(senses, fields[field])
	}
	row.setSenses(senses)
	return row, nil
}

func (row *Row) setSenses(names []string) {
	for _, name := range names {
		if sense, _ := data.ParseSense(name); sense != "" {
			row.Senses = appendNew(row.Senses, sense)
		}
	}
	if len(row.Senses) == 0 && isOwnSense(row.Type) {
		row.Senses = []data.Sense{data.Sense(row.Type)}
	}
}

// isOwnSense reports whether relations of a type have no sense but the type's name.
func isOwnSense(t data.Type) bool { return t == data.EntRel || t == data.Hypophora || t == data.NoRel }

// mostPieces is far above the handful that annotators mark, and keeps comparing two spans quick.
const mostPieces = 200

func readSpans(field string) (span data.Span, err error) {
	if field == "" {
		return nil, nil
	}
	if strings.Count(field, ";") >= mostPieces {
		return nil, fmt.Errorf("%.40q has more than %d pieces: join those that touch", field, mostPieces)
	}
	for piece := range strings.SplitSeq(field, ";") {
		from, to, _ := strings.Cut(strings.TrimSpace(piece), "..")
		start, badStart := strconv.ParseUint(from, 10, 31)
		end, badEnd := strconv.ParseUint(to, 10, 31)
		if badStart != nil || badEnd != nil || end < start {
			return nil, fmt.Errorf("%.40q is not a span list: write START..END, with ; between the pieces", field)
		}
		if start < end {
			span = append(span, data.Range{Start: int(start), End: int(end)})
		}
	}
	return span, nil
}
