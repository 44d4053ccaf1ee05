package files

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"iter"
	"unicode/utf8"
)

// Line is one line of a file, without its line ending.
type Line struct {
	Number int    // from 1
	Bytes  []byte // UTF-8; valid until the next line is read
	End    string // the line ending, which the last line may lack
}

// Blank reports whether the line holds only white space.
func (l Line) Blank() bool { return len(bytes.TrimSpace(l.Bytes)) == 0 }

// Lines yields the lines of a stream that came from Open or Text. Errors carry
// the name and line number. Reading goes on after ErrTooLarge, and after no other.
func Lines(r io.Reader, name string) iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		var splitter lineSplitter
		scanner := bufio.NewScanner(r)
		scanner.Buffer(make([]byte, bufferSize), MaxText)
		scanner.Split(splitter.split)
		number := 1
		for ; scanner.Scan() && scanner.Err() == nil; number++ {
			line, err := Line{number, scanner.Bytes(), splitter.ending}, error(nil)
			if splitter.skipping {
				err = fmt.Errorf("%s:%d: %w", name, number, ErrTooLarge)
			} else if !utf8.Valid(line.Bytes) {
				line.Bytes = []byte(Decode(line.Bytes))
			}
			if !yield(line, err) {
				return
			}
		}
		if err := scanner.Err(); err != nil {
			yield(Line{Number: number}, fmt.Errorf("%s:%d: %w", name, number, err))
		}
	}
}

// lineSplitter ends a line at LF, CRLF, the CR CR LF of a file converted twice, or a lone CR.
type lineSplitter struct {
	searched int    // bytes of the line that hold no ending, so that each is looked at once
	skipping bool   // the rest of a line that was too long
	ending   string // of the latest line
}

func (s *lineSplitter) split(b []byte, atEOF bool) (advance int, line []byte, err error) {
	end := s.searched + lineEnd(b[s.searched:])
	s.searched = 0
	width, whole := endingWidth(b[end:], atEOF)
	switch {
	case whole && s.skipping:
		s.skipping = false
		advance, line, err = s.split(b[end+width:], atEOF)
		return end + width + advance, line, err
	case whole && len(b) > 0:
		s.ending = string(b[end : end+width])
		return end + width, b[:end], nil
	case s.skipping:
		return end, nil, nil
	case len(b) >= MaxText:
		s.skipping = true
		return end, []byte{}, nil
	}
	s.searched = end
	return 0, nil, nil
}

// lineEnd returns the index of the first CR or LF, or the length. It searches in
// windows, so that a file with only one of the two is not searched far for the other.
func lineEnd(b []byte) int {
	const window = 1024
	for start := 0; start < len(b); start += window {
		part := b[start:min(start+window, len(b))]
		line, _, found := bytes.Cut(part, []byte("\n"))
		if cr := bytes.IndexByte(line, '\r'); cr >= 0 {
			return start + cr
		}
		if found {
			return start + len(line)
		}
	}
	return len(b)
}

// endingWidth measures the line ending that b starts with, unless more must be read to tell.
func endingWidth(b []byte, atEOF bool) (width int, whole bool) {
	const longest = "\r\r\n"
	start := string(b[:min(len(b), len(longest))])
	for _, ending := range [...]string{"\n", "\r\n", longest} {
		if len(start) >= len(ending) && start[:len(ending)] == ending {
			return len(ending), true
		}
	}
	return min(len(b), 1), atEOF || start != longest[:len(start)]
}
