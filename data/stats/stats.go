// Package stats counts the relations of each document, by type and by sense.
package stats

import (
	"cmp"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/glossary"
	"github.com/hence/hence/data/sheet"
)

const total = "relations"

// Counter makes rows whose measures are the same for every document.
type Counter struct {
	counted, rates []string // the names of the columns
}

// NewCounter counts the senses of an inventory, which is CoNLL's if empty.
func NewCounter(inventory data.Inventory) *Counter {
	inventory = cmp.Or(inventory, data.CoNLL)
	c := &Counter{counted: []string{total}}
	for _, term := range glossary.Types() {
		if term.Name != string(data.Hypophora) || inventory != data.CoNLL {
			c.counted = append(c.counted, term.Name)
		}
	}
	for _, definition := range glossary.Of(inventory) {
		if name := string(definition.Sense); !slices.Contains(c.counted, name) { // EntRel is a type too
			c.counted = append(c.counted, name)
		}
	}
	for _, name := range c.counted {
		c.rates = append(c.rates, name+"_per_1000")
	}
	return c
}

// Row returns a document's ID, the other fields of its record, its sizes, its
// counts, and those per 1000 tokens. A field with a name that is taken gets "input_" before it.
func (c *Counter) Row(doc *data.Document) sheet.Row {
	measures := c.measures(doc)
	row := make(sheet.Row, 0, 1+len(doc.Fields)+len(measures))
	row = append(row, sheet.Text("doc_id", doc.ID))
	taken := map[string]bool{"doc_id": true}
	for _, field := range doc.Fields {
		for taken[field.Name] || slices.ContainsFunc(measures, func(m data.Field) bool { return m.Name == field.Name }) {
			field.Name = "input_" + field.Name
		}
		taken[field.Name] = true
		row = append(row, field)
	}
	return append(row, measures...)
}

func (c *Counter) measures(doc *data.Document) sheet.Row {
	counts := map[string]int{total: len(doc.Relations)}
	for i := range doc.Relations {
		r := &doc.Relations[i]
		counts[string(r.Type)]++
		if string(r.Sense()) != string(r.Type) {
			counts[string(r.Sense())]++
		}
	}
	row := make(sheet.Row, 0, 2+2*len(c.counted))
	row = append(row, sheet.Count("tokens", len(doc.Tokens)), sheet.Count("sentences", len(doc.Sentences)))
	for _, name := range c.counted {
		row = append(row, sheet.Count(name, counts[name]))
	}
	for i, name := range c.counted {
		rate := "" // an empty text has none
		if len(doc.Tokens) > 0 {
			rate = sheet.Decimal(1000 * float64(counts[name]) / float64(len(doc.Tokens)))
		}
		row = append(row, sheet.JSON(c.rates[i], rate))
	}
	return row
}
