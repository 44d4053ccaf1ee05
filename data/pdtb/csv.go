package pdtb

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// csvColumns are those of pdtb2.csv that matter, and csvLayout says what each holds.
var (
	csvColumns = []string{
		"Relation", "Section", "FileNumber", "Connective_SpanList", "Arg1_SpanList", "Arg2_SpanList", "Conn1",
		"ConnHeadSemClass1", "ConnHeadSemClass2", "Conn2SemClass1", "Conn2SemClass2",
	}
	csvLayout = layout{connective: 3, arg1: 4, arg2: 5, inserted: 6, senses: [4]int{7, 8, 9, 10}}
)

// readCSV reads pdtb2.csv, which has the relations of the whole corpus. Each row gets a DocID.
func readCSV(r io.Reader, name string) (rows []Row, err error) {
	buffered := bufio.NewReader(r)
	reader := csv.NewReader(buffered)
	reader.Comma, reader.ReuseRecord = firstSeparator(buffered), true
	header, err := reader.Read()
	if err != nil {
		return nil, fmt.Errorf("%s has no header like that of pdtb2.csv: %w", name, err)
	}
	places, err := findColumns(header)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	fields := make([]string, len(places))
	for {
		record, err := reader.Read()
		switch {
		case errors.Is(err, io.EOF):
			return rows, nil
		case !slices.ContainsFunc(record, isFilled) && (err == nil || errors.Is(err, csv.ErrFieldCount)):
			continue
		case err != nil:
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		for i, place := range places {
			fields[i] = strings.Clone(strings.TrimSpace(record[place])) // lets go of the record's long trees
		}
		row, err := readRecord(fields)
		row.Line, _ = reader.FieldPos(0)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, row.Line, err)
		}
		rows = append(rows, row)
	}
}

// firstSeparator allows for a spreadsheet having saved the file.
func firstSeparator(r *bufio.Reader) rune {
	head, _ := r.Peek(r.Size()) // an error shows again when the file is read
	if i := bytes.IndexAny(head, ",;\t"); i >= 0 {
		return rune(head[i])
	}
	return ','
}

func isFilled(field string) bool { return strings.TrimSpace(field) != "" }

func findColumns(header []string) (places []int, err error) {
	for _, column := range csvColumns {
		place := slices.IndexFunc(header, func(name string) bool { return strings.EqualFold(strings.TrimSpace(name), column) })
		if place < 0 {
			return nil, fmt.Errorf("its first line, %.40q, has no column %s: give pdtb2.csv",
				strings.Join(header, ","), column)
		}
		places = append(places, place)
	}
	return places, nil
}

func readRecord(fields []string) (Row, error) {
	const filesInSection = 100
	section, badSection := strconv.ParseUint(fields[1], 10, 8)
	file, badFile := strconv.ParseUint(fields[2], 10, 8)
	if badSection != nil || badFile != nil || section >= wsjSections || file >= filesInSection {
		return Row{}, fmt.Errorf("section %.10q and file %.10q name no WSJ document: 2 and 1 are wsj_0201", fields[1], fields[2])
	}
	row, err := csvLayout.read(fields)
	row.DocID, row.PDTB2 = fmt.Sprintf("wsj_%02d%02d", section, file), true
	return row, err
}
