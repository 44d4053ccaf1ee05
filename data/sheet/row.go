// Package sheet reads documents from CSV and TSV as spreadsheets and pandas
// save them, and writes tables that both open rightly.
package sheet

import (
	"strconv"

	"github.com/hence/hence/data"
)

// Row is the cells of one row, each with the name of its column.
type Row []data.Field

// Text returns a cell of text.
func Text(name, value string) data.Field { return data.Field{Name: name, Value: value} }

// Count returns a cell with a whole number.
func Count(name string, n int) data.Field { return JSON(name, strconv.Itoa(n)) }

// JSON returns a cell with a number, list or object, or with no value if that is empty.
func JSON(name, value string) data.Field { return data.Field{Name: name, Value: value, JSON: true} }

func (r Row) names() []string {
	names := make([]string, len(r))
	for i, cell := range r {
		names[i] = cell.Name
	}
	return names
}

func (r Row) values() []string {
	values := make([]string, len(r))
	for i, cell := range r {
		values[i] = cell.Value
	}
	return values
}
