package lexical

import (
	"fmt"
	"io"
	"math/bits"
	"strconv"
	"strings"

	"github.com/hence/hence/internal/files"
)

// ReadClusters reads a cluster file as ReadMembers does.
func ReadClusters(path string) (Clusters, error) {
	members, err := ReadMembers(path)
	return NewClusters(members), err
}

// ReadMembers reads a cluster file, gzipped or not. Each line has a path of 0s
// and 1s, a word and an optional count, between tabs or spaces.
//
// If any path has another digit, they are all class numbers. These become paths
// by being written in binary, so that near numbers are near in the hierarchy.
func ReadMembers(path string) ([]Member, error) {
	f, err := files.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return readMembers(f, path)
}

func readMembers(r io.Reader, path string) ([]Member, error) {
	var members []Member
	var labels []string
	for line, err := range files.Lines(r, path) {
		if err != nil {
			return nil, err
		}
		if line.Blank() {
			continue
		}
		label, m, err := parseMember(string(line.Bytes))
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, line.Number, err)
		}
		members, labels = append(members, m), append(labels, label)
		if len(members) > MaxWords {
			return nil, fmt.Errorf("%s: more than %d words: keep only the commonest", path, MaxWords)
		}
	}
	if len(members) == 0 {
		return nil, fmt.Errorf("%s: no clusters: the file is empty", path)
	}
	if err := setPaths(members, labels); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return members, nil
}

func parseMember(line string) (label string, m Member, err error) {
	fields := strings.Split(strings.Trim(line, " \t"), "\t")
	if len(fields) == 1 {
		fields = strings.FieldsFunc(line, isSeparator)
	}
	for i := range fields {
		fields[i] = strings.Trim(fields[i], " ")
	}
	if len(fields) < 2 || len(fields) > 3 || fields[1] == "" || strings.Trim(fields[0], "0123456789") != "" {
		return "", m, fmt.Errorf("%.60q is not a cluster line: give a path of 0s and 1s, a word and an optional count, between tabs",
			line)
	}
	if len(fields[0]) > MaxDepth {
		return "", m, fmt.Errorf("the path has %d bits: cut it to %d", len(fields[0]), MaxDepth)
	}
	m.Word = fields[1]
	if len(fields) == 3 {
		if m.Count, err = strconv.Atoi(fields[2]); err != nil || m.Count < 0 {
			return "", m, fmt.Errorf("count %.40q is not a whole number: correct it or leave it out", fields[2])
		}
	}
	return fields[0], m, nil
}

func setPaths(members []Member, labels []string) error {
	for i, label := range labels {
		path, err := strconv.ParseUint("1"+label, 2, 64)
		if err != nil {
			return setNumbers(members, labels, label)
		}
		members[i].Path = Path(path)
	}
	return nil
}

func setNumbers(members []Member, labels []string, witness string) error {
	var largest uint64
	for i, label := range labels {
		number, err := strconv.ParseUint(label, 10, bits.Len(MaxWords))
		if err != nil {
			return fmt.Errorf("%q is not a path of 0s and 1s, and %q is too large for a class number: correct one of them",
				witness, label)
		}
		members[i].Path, largest = Path(number), max(largest, number)
	}
	for i := range members {
		members[i].Path |= Root << bits.Len64(largest)
	}
	return nil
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
