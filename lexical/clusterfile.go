package lexical

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"

	"github.com/hence/hence/internal/files"
)

// ReadClusters reads a cluster file, gzipped or not, as ReadMembers does.
func ReadClusters(path string) (Clusters, error) {
	var members []Member
	for m, err := range ReadMembers(path) {
		if err != nil {
			return Clusters{}, err
		}
		if members = append(members, m); len(members) > MaxWords {
			return Clusters{}, fmt.Errorf("%s: more than %d words: keep only the commonest", path, MaxWords)
		}
	}
	if len(members) == 0 {
		return Clusters{}, fmt.Errorf("%s: no clusters: the file is empty", path)
	}
	return NewClusters(members), nil
}

// ReadMembers yields the lines of a cluster file: a path of 0s and 1s, a word
// and an optional count, between tabs or spaces. An error ends the sequence.
func ReadMembers(path string) iter.Seq2[Member, error] {
	return func(yield func(Member, error) bool) {
		f, err := files.Open(path)
		if err != nil {
			yield(Member{}, err)
			return
		}
		defer f.Close()
		for line, err := range files.Lines(f, path) {
			var m Member
			if err == nil && line.Blank() {
				continue
			}
			if err == nil {
				if m, err = parseMember(line.Bytes); err != nil {
					err = fmt.Errorf("%s:%d: %w", path, line.Number, err)
				}
			}
			if !yield(m, err) || err != nil {
				return
			}
		}
	}
}

func parseMember(line []byte) (m Member, err error) {
	line = bytes.Trim(line, " \t")
	separator := '\t'
	if !bytes.ContainsRune(line, separator) {
		separator = ' '
	}
	fields := bytes.FieldsFunc(line, func(r rune) bool { return r == separator })
	if len(fields) < 2 || len(fields) > 3 || len(bytes.Trim(fields[0], "01")) > 0 {
		return m, fmt.Errorf("%.60q is not a cluster line: give a path of 0s and 1s, a word and an optional count", line)
	}
	path, err := strconv.ParseUint("1"+string(fields[0]), 2, 64)
	if errors.Is(err, strconv.ErrRange) {
		return m, fmt.Errorf("the path has %d bits: cut it to %d", len(fields[0]), MaxDepth)
	}
	m = Member{Path: Path(path), Word: string(fields[1])}
	if len(fields) == 3 {
		if m.Count, err = strconv.Atoi(string(fields[2])); err != nil || m.Count < 0 {
			return m, fmt.Errorf("count %.40q is not a whole number: correct it or leave it out", fields[2])
		}
	}
	return m, nil
}

// WriteMembers writes a cluster file, with counts.
func WriteMembers(w io.Writer, members []Member) error {
	for _, m := range members {
		if _, err := fmt.Fprintf(w, "%s\t%s\t%d\n", m.Path, m.Word, m.Count); err != nil {
			return err
		}
	}
	return nil
}
