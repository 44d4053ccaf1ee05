package lexical

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/hence/hence/internal/files"
)

// DefaultVectorLimit keeps 300-dimensional vectors to 150 MB, whatever the size of their file.
const DefaultVectorLimit = 500_000

// entry is one word of a vector file. Its vector is valid until the next is read.
type entry struct {
	word   string
	vector []float32
}

// ReadVectors reads word2vec's binary or text format, a GloVe text file or a
// fastText .vec file, gzipped or not. These list the commonest words first, so
// it stops after limit words, and reports whether the file has more.
func ReadVectors(path string, limit int) (v Vectors, more bool, err error) {
	f, err := files.OpenBinary(path)
	if err != nil {
		return v, false, err
	}
	defer f.Close()
	return readVectors(f, path, limit)
}

func readVectors(r io.Reader, name string, limit int) (v Vectors, more bool, err error) {
	entries, err := vectorEntries(r, name)
	if err != nil {
		return v, false, err
	}
	var b VectorBuilder
	for e, err := range entries {
		if err != nil {
			return v, false, err
		}
		if len(b.keys) >= min(limit, MaxWords) {
			return b.Vectors(), true, nil
		}
		b.Add(e.word, e.vector)
	}
	if len(b.keys) == 0 {
		return v, false, fmt.Errorf("%s: no vectors: the file is empty", name)
	}
	return b.Vectors(), false, nil
}

// vectorEntries tells the formats apart by their first bytes.
func vectorEntries(r io.Reader, name string) (iter.Seq2[entry, error], error) {
	buffered := bufio.NewReaderSize(r, 64<<10)
	head, err := buffered.Peek(4096)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	for _, foreign := range [...]struct{ magic, message string }{
		{"\xba\x16\x4f\x2f", "this is a fastText model: give the .vec file that was written beside it"},
		{"\x80", "this is a Python pickle: export it with gensim's save_word2vec_format"},
		{"PK\x03\x04", "this is a zip archive: unpack it and give one of its files"},
	} {
		if bytes.HasPrefix(head, []byte(foreign.magic)) {
			return nil, fmt.Errorf("%s: %s", name, foreign.message)
		}
	}
	first, rest, _ := bytes.Cut(head, []byte("\n"))
	h, ok := parseHeader(first)
	if !ok || !isBinary(rest) {
		return textEntries(files.Text(buffered), name), nil
	}
	if err := checkDimensions(h.dimensions); err != nil {
		return nil, fmt.Errorf("%s:1: %w", name, err)
	}
	_, err = buffered.Discard(len(first) + 1)
	return binaryEntries(buffered, name, h), err
}

// isBinary looks for control characters, and for bytes outside ASCII where the first numbers are.
func isBinary(entries []byte) bool {
	_, numbers, _ := bytes.Cut(entries, []byte(" "))
	numbers, _, _ = bytes.Cut(numbers, []byte("\n"))
	controls := 0
	for _, c := range entries {
		if c < '\t' {
			controls++
		}
	}
	return 200*controls > len(entries) || slices.ContainsFunc(numbers, func(c byte) bool { return c > '~' })
}

// header is the first line of word2vec's and fastText's files.
type header struct{ words, dimensions int }

func parseHeader(line []byte) (header, bool) {
	first, second, _ := strings.Cut(strings.Replace(string(bytes.TrimSpace(line)), "\t", " ", 1), " ")
	words, wordsErr := strconv.ParseUint(first, 10, 31)
	dimensions, err := strconv.ParseUint(strings.TrimSpace(second), 10, 31)
	return header{int(words), int(dimensions)}, wordsErr == nil && err == nil
}

func (h header) wrongCount(name string, found int) error {
	return fmt.Errorf("%s: the first line promises %d words, but there are %d: fetch the file again, or correct that line",
		name, h.words, found)
}

func checkDimensions(n int) error {
	if n < 1 || n > MaxDimensions {
		return fmt.Errorf("%d dimensions: each word needs 1 to %d numbers after it, between spaces", n, MaxDimensions)
	}
	return nil
}

func isFinite(x float32) bool { return -math.MaxFloat32 <= x && x <= math.MaxFloat32 }
