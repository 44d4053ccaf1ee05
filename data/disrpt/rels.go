package disrpt

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/files"
)

// Header is the first line of a .rels file.
const Header = "doc\tunit1_toks\tunit2_toks\tunit1_txt\tunit2_txt\tu1_raw\tu2_raw\ts1_toks\ts2_toks\t" +
	"unit1_sent\tunit2_sent\tdir\trel_type\torig_label\tlabel\n"

// The columns of a .rels file. Those that come in pairs are named by the first.
const (
	docColumn           = 0
	unitColumn          = 1
	wordsColumn         = 3
	rawColumn           = 5
	sentenceColumn      = 7
	sentenceWordsColumn = 9
	directionColumn     = 11
	typeColumn          = 12
	senseColumn         = 13
	labelColumn         = 14
	columns             = 15
)

// Row is one line of a .rels file.
type Row struct {
	Line  int
	Units [2]data.Span // token indices from 0; the unit that starts first comes first

	fields [columns]string
}

// DocID names the row's document.
func (r *Row) DocID() string { return r.fields[docColumn] }

// String returns the line, without its ending.
func (r *Row) String() string { return strings.Join(r.fields[:], "\t") }

// ReadRels reads a .rels file from a stream that came from files.Open or files.Text. name stands in errors.
func ReadRels(r io.Reader, name string) (rows []Row, err error) {
	headed := false
	for line, err := range files.Lines(r, name) {
		switch {
		case err != nil:
			return nil, err
		case line.Blank():
		case !headed:
			if headed = slices.Equal(strings.Fields(strings.ToLower(string(line.Bytes))), strings.Fields(Header)); !headed {
				return nil, fmt.Errorf("%s:%d: %.40q is not the header of a DISRPT 2025 .rels file, which has %d columns from doc to label",
					name, line.Number, line.Bytes, columns)
			}
		default:
			row, err := readRow(string(line.Bytes))
			if err != nil {
				return nil, fmt.Errorf("%s:%d: %w", name, line.Number, err)
			}
			row.Line = line.Number
			rows = append(rows, row)
		}
	}
	if !headed {
		return nil, fmt.Errorf("%s is empty: a .rels file begins with a header", name)
	}
	return rows, nil
}

func readRow(line string) (row Row, err error) {
	if found := strings.Count(line, "\t") + 1; found != columns {
		return row, fmt.Errorf("%.40q has %d columns: a .rels row has %d, separated by tabs", line, found, columns)
	}
	for i, field := range strings.Split(line, "\t") {
		row.fields[i] = strings.TrimSpace(field)
	}
	for i := range row.Units {
		if row.Units[i], err = readUnit(row.fields[unitColumn+i]); err != nil {
			return row, err
		}
	}
	return row, nil
}

// mostPieces is far above the handful that a unit has, and keeps comparing two spans quick.
const mostPieces = 200

func readUnit(field string) (unit data.Span, err error) {
	var pieces data.Span
	for piece := range strings.SplitSeq(field, ",") {
		from, to, _ := strings.Cut(piece, "-")
		first, badFirst := strconv.ParseUint(from, 10, 31)
		last, badLast := strconv.ParseUint(cmp.Or(to, from), 10, 31)
		if badFirst != nil || badLast != nil || first < 1 || last < first {
			return nil, fmt.Errorf("%.40q is not a list of tokens: count from 1, as in 4-9,12", field)
		}
		pieces = append(pieces, data.Range{Start: int(first) - 1, End: int(last)})
	}
	if unit = pieces.Sorted(); len(unit) > mostPieces {
		return nil, fmt.Errorf("%.40q has more than %d pieces: close some of its gaps", field, mostPieces)
	}
	return unit, nil
}

// Rows returns a row for each sense of each relation, and the number of senses
// that have no label, such as EntRel. The connective goes into Arg2's unit.
func Rows(doc *data.Document) (rows []Row, unlabelled int) {
	for _, r := range doc.Relations {
		row := Row{Units: [2]data.Span{r.Arg1.Tokens.Sorted(), bridged(doc, slices.Concat(r.Connective.Tokens.Without(r.Arg1.Tokens), r.Arg2.Tokens).Sorted())}}
		if len(row.Units[0]) == 0 || len(row.Units[1]) == 0 {
			unlabelled += len(r.Senses)
			continue
		}
		row.fields[docColumn], row.fields[typeColumn] = oneField.Replace(doc.ID), strings.ToLower(string(r.Type))
		arg1First := row.Units[0].First() <= row.Units[1].First()
		if !arg1First {
			row.Units[0], row.Units[1] = row.Units[1], row.Units[0]
		}
		for i := range row.Units {
			row.describe(doc, i)
		}
		for _, sense := range r.Senses {
			if label, ok := Label(sense); ok {
				row.answer(label, sense)
				row.fields[directionColumn] = direction(sense, arg1First)
				rows = append(rows, row)
			} else {
				unlabelled++
			}
		}
	}
	return rows, unlabelled
}

// direction is that of eng.pdtb.pdtb: from Arg1 to Arg2 for a result, a
// precedence and the senses that give Arg1 a role, and otherwise the other way.
func direction(sense data.Sense, arg1First bool) string {
	name := strings.ToLower(string(sense))
	fromArg1 := strings.Contains(name, "result") || strings.Contains(name, "precedence") || strings.Contains(name, ".arg1-as-")
	if fromArg1 == arg1First {
		return "1>2"
	}
	return "1<2"
}

func (r *Row) answer(label string, sense data.Sense) {
	r.fields[senseColumn], r.fields[labelColumn] = cmp.Or(oneField.Replace(strings.ToLower(string(sense))), "_"), label
}

// bridged closes the gaps that are one punctuation mark, as after "However".
func bridged(doc *data.Document, unit data.Span) (closed data.Span) {
	for i, r := range unit {
		if i > 0 && r.Start == unit[i-1].End+1 && data.IsPunctuation(doc.Tokens[r.Start-1].Word) {
			r.Start--
		}
		closed = closed.Append(r)
	}
	return closed
}

// describe fills the columns that follow from the tokens of one unit.
func (r *Row) describe(doc *data.Document, i int) {
	unit := r.Units[i]
	sentences := data.Span{{Start: doc.Sentences[doc.SentenceAt(unit.First())].Start, End: doc.Sentences[doc.SentenceAt(unit.Last())].End}}
	numbers := func(piece data.Range) string {
		if piece.Len() == 1 {
			return strconv.Itoa(piece.End)
		}
		return fmt.Sprintf("%d-%d", piece.Start+1, piece.End)
	}
	words := func(piece data.Range) string {
		var all []string
		for _, t := range doc.Tokens[piece.Start:piece.End] {
			all = append(all, t.Word)
		}
		return strings.Join(all, " ")
	}
	const gap = " <*> "
	r.fields[unitColumn+i], r.fields[sentenceColumn+i] = join(unit, ",", numbers), join(sentences, ",", numbers)
	r.fields[wordsColumn+i], r.fields[sentenceWordsColumn+i] = join(unit, gap, words), join(sentences, gap, words)
	r.fields[rawColumn+i] = join(unit, gap, func(piece data.Range) string { return doc.Words(data.Span{piece}) })
}

func join(span data.Span, separator string, spell func(data.Range) string) string {
	pieces := make([]string, len(span))
	for i, r := range span {
		pieces[i] = spell(r)
	}
	return oneField.Replace(strings.Join(pieces, separator))
}
