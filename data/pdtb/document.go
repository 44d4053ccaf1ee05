package pdtb

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/files"
)

func (c *Corpus) read(e entry) (*data.Document, error) {
	doc := &data.Document{ID: e.id}
	places := map[string]int{}
	for _, file := range e.annotations {
		rows, err := file.rows()
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			c.PDTB2 = c.PDTB2 || row.PDTB2
			where := fmt.Sprintf("%s:%d", file.path, row.Line)
			if reason := unusable(&row); reason != "" {
				c.Faults.add("rows left out "+reason, where)
				continue
			}
			c.noteOddities(&row.Relation, where)
			place := fmt.Sprint(row.Type, row.Connective.Chars, row.Arg1.Chars, row.Arg2.Chars)
			if i, seen := places[place]; seen {
				c.Faults.add("rows merged with one that has the same type and spans", where)
				doc.Relations[i].Senses = appendNew(doc.Relations[i].Senses, row.Senses...)
				continue
			}
			places[place], row.DocID = len(doc.Relations), e.id
			doc.Relations = append(doc.Relations, row.Relation)
		}
	}
	return doc, c.attachText(doc, e)
}

func readFile(path string, read func(io.Reader, string) ([]Row, error)) ([]Row, error) {
	f, err := files.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return read(f, path)
}

func appendNew(senses []data.Sense, more ...data.Sense) []data.Sense {
	for _, sense := range more {
		if !slices.Contains(senses, sense) {
			senses = append(senses, sense)
		}
	}
	return senses
}

func unusable(row *Row) string {
	switch {
	case row.Rejected:
		return "as Rejected"
	case len(row.Arg1.Chars) == 0 || len(row.Arg2.Chars) == 0:
		return "for lack of an argument"
	case row.Type == data.Explicit && len(row.Connective.Chars) == 0:
		return "as Explicit without a connective span"
	case len(row.Senses) == 0:
		return "for lack of a sense"
	}
	return ""
}

func (c *Corpus) noteOddities(r *data.Relation, where string) {
	if r.Type == data.AltLex && len(r.Connective.Chars) == 0 {
		c.Faults.add("AltLex rows kept without a connective span", where)
	}
	if r.Arg1.Chars.Without(r.Arg2.Chars).Len() < r.Arg1.Chars.Len() {
		c.Faults.add("rows kept with arguments that overlap", where)
	}
	for _, sense := range r.Senses {
		if _, known := data.ParseSense(string(sense)); !known && r.Type != data.NoRel {
			c.Faults.add("rows with an unknown sense", fmt.Sprintf("%.60q at %s", sense, where))
		}
	}
}

// attachText reads the raw file untouched, unless the offsets show that its
// byte-order mark or its line ends changed after it was annotated.
func (c *Corpus) attachText(doc *data.Document, e entry) error {
	text, err := files.ReadVerbatim(e.raw)
	if err != nil {
		return err
	}
	const few, many = 0.05, 0.25 // annotators do cut a word now and then
	least := misfit(doc.Relations, text)
	if doc.Text = text; least > few {
		for _, version := range savedOtherwise(text) {
			if share := misfit(doc.Relations, version); share < least && share <= few {
				doc.Text, least = version, share
			}
		}
	}
	const enoughRelations = 4
	if least > 1 || least > many && len(doc.Relations) >= enoughRelations {
		return fmt.Errorf("the offsets in %s fall inside words or past the end of %s: use the very text that was annotated", e.annotations[0].path, e.raw)
	}
	if doc.Text != text {
		c.Faults.add("raw files read with another byte-order mark or other line ends, to fit their offsets", e.raw)
	}
	slicer := data.NewSlicer(doc.Text)
	for i := range doc.Relations {
		for _, part := range doc.Relations[i].Parts() {
			if len(part.Chars) > 0 {
				part.Text = slicer.Join(part.Chars)
			}
		}
	}
	return nil
}

func savedOtherwise(text string) (versions []string) {
	bare := strings.TrimPrefix(text, files.ByteOrderMark)
	unix := strings.ReplaceAll(bare, "\r\n", "\n")
	for _, version := range []string{bare, unix, strings.ReplaceAll(unix, "\n", "\r\n")} {
		versions = append(versions, version, files.ByteOrderMark+version)
	}
	return versions
}

// misfit returns the share of the spans' edges that cut a word, or 2 if one lies past the end of the text.
func misfit(relations []data.Relation, text string) float64 {
	runes, edges, cuts := []rune(text), 0, 0
	inWord := func(i int) bool {
		return 0 <= i && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	for i := range relations {
		for _, part := range relations[i].Parts() {
			for _, r := range part.Chars {
				if r.End > len(runes) {
					return 2
				}
				for _, edge := range [...]int{r.Start, r.End} {
					if edges++; inWord(edge-1) && inWord(edge) {
						cuts++
					}
				}
			}
		}
	}
	return float64(cuts) / float64(max(edges, 1))
}
