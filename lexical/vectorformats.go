package lexical

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/files"
)

// binaryEntries reads what follows word2vec's header: each word, a space and its
// little-endian floats. Some writers add a line break.
func binaryEntries(r *bufio.Reader, name string, h header) iter.Seq2[entry, error] {
	return func(yield func(entry, error) bool) {
		vector := make([]float32, h.dimensions)
		for count := 0; ; count++ {
			raw, err := r.ReadSlice(' ')
			word := strings.Trim(string(raw), "\n ")
			if errors.Is(err, io.EOF) && word == "" {
				if count != h.words {
					yield(entry{}, h.wrongCount(name, count))
				}
				return
			}
			if err == nil {
				_, err = io.ReadFull(r, blob.AsBytes(vector))
			}
			if err == nil && slices.ContainsFunc(vector, func(x float32) bool { return !isFinite(x) }) {
				err = errors.New("a number is not finite")
			}
			if err != nil {
				err = fmt.Errorf("%s: word %d (%.40q) is damaged or cut short (%w): fetch the file again", name, count+1, word, err)
			}
			if !yield(entry{word, vector}, err) || err != nil {
				return
			}
		}
	}
}

// textEntries reads a word and its numbers from each line, after an optional header.
func textEntries(r io.Reader, name string) iter.Seq2[entry, error] {
	return func(yield func(entry, error) bool) {
		var h header
		var e entry
		hasHeader, count := false, 0
		for line, err := range files.Lines(r, name) {
			if err != nil {
				yield(e, err)
				return
			}
			if line.Blank() {
				continue
			}
			if e.vector == nil {
				h, hasHeader = parseHeader(line.Bytes)
				if !hasHeader {
					h.dimensions = countFields(line.Bytes) - 1
				}
				if err = checkDimensions(h.dimensions); err == nil {
					e.vector = make([]float32, h.dimensions)
					if hasHeader {
						continue
					}
				}
			}
			if err == nil {
				e.word, err = parseEntry(line.Bytes, e.vector)
			}
			if err != nil {
				err = fmt.Errorf("%s:%d: %w", name, line.Number, err)
			}
			count++
			if !yield(e, err) || err != nil {
				return
			}
		}
		if hasHeader && count != h.words {
			yield(e, h.wrongCount(name, count))
		}
	}
}

// Words may hold other white space, such as a no-break space.
func isSeparator(r rune) bool { return r == ' ' || r == '\t' }

func countFields(line []byte) (n int) {
	for range bytes.FieldsFuncSeq(line, isSeparator) {
		n++
	}
	return n
}

// cutLastField is faster than the bytes package, which decodes each character.
func cutLastField(line []byte) (rest, field []byte) {
	end := len(line)
	for end > 0 && isSeparator(rune(line[end-1])) {
		end--
	}
	start := end
	for start > 0 && !isSeparator(rune(line[start-1])) {
		start--
	}
	return line[:start], line[start:end]
}

// parseEntry reads from the right, because some published words contain spaces.
func parseEntry(line []byte, vector []float32) (word string, err error) {
	rest, field := line, []byte(nil)
	for i := range slices.Backward(vector) {
		rest, field = cutLastField(rest)
		if len(rest) == 0 {
			return "", wrongLength(line, len(vector))
		}
		x, err := strconv.ParseFloat(string(field), 32)
		vector[i] = float32(x)
		if err != nil || !isFinite(vector[i]) {
			return "", fmt.Errorf("%.40q is not a finite number: each line needs a word and %d numbers such as -0.25",
				field, len(vector))
		}
	}
	if before, last := cutLastField(rest); countFields(before) > 0 {
		if _, err := strconv.ParseFloat(string(last), 64); err == nil {
			return "", wrongLength(line, len(vector))
		}
	}
	return string(bytes.TrimFunc(rest, isSeparator)), nil
}

func wrongLength(line []byte, dimensions int) error {
	return fmt.Errorf("%.40q has %d numbers where the first line sets %d: correct or remove it", line,
		countFields(line)-1, dimensions)
}
