package table

import "slices"

// Tidy gathers records of several kinds in one table, for programs that take a
// file for one table. A column is empty in the records that lack it.
type Tidy struct{ Table }

// Record appends a row, with each cell under the column of its name.
func (t *Tidy) Record(names []string, cells ...string) {
	var row []string
	for i, cell := range cells {
		column := slices.Index(t.Header, names[i])
		if column < 0 {
			column, t.Header = len(t.Header), append(t.Header, names[i])
		}
		row = append(row, make([]string, max(0, column+1-len(row)))...)
		row[column] = cell
	}
	t.Add(row...)
}

// Include appends the rows of a table, whose name goes in the column Table.
func (t *Tidy) Include(name string, other Table) {
	names := append([]string{"Table"}, other.Header...)
	for _, row := range other.Rows {
		t.Record(names, append([]string{name}, row...)...)
	}
}
