// Package files is the one place where bytes become text, and where output
// files are made to appear whole or not at all.
package files

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"unicode/utf8"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxText is the most bytes, after decompression, in a text or one line of a file.
const MaxText = 128 << 20

// ErrTooLarge reports a text or line of more than MaxText bytes.
var ErrTooLarge = fmt.Errorf("larger than the limit of %d MB: split it into several documents", MaxText>>20)

const bufferSize = 64 << 10

type readCloser struct {
	io.Reader
	io.Closer
}

// OpenBinary opens a file and inflates it if it is gzipped.
func OpenBinary(path string) (io.ReadCloser, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	r, err := Inflate(f)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), f.Close())
	}
	return readCloser{r, f}, nil
}

// Open opens a text file, gzipped or not, as Text does.
func Open(path string) (io.ReadCloser, error) {
	f, err := OpenBinary(path)
	if err != nil {
		return nil, err
	}
	return readCloser{Text(f), f}, nil
}

// Stream yields what read finds in a text file, which is open only while the sequence runs.
func Stream[T any](path string, read func(r io.Reader, name string) iter.Seq2[T, error]) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		f, err := Open(path)
		if err != nil {
			var none T
			yield(none, err)
			return
		}
		defer f.Close()
		read(f, path)(yield)
	}
}

// Inflate decompresses a stream if it is gzipped.
func Inflate(r io.Reader) (io.Reader, error) {
	buffered := bufio.NewReaderSize(r, bufferSize)
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		return gzip.NewReader(buffered)
	}
	return buffered, nil
}

// Text drops a byte-order mark and turns UTF-16 into UTF-8. Other bytes pass unchanged.
func Text(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// Decode turns what Text yields into a string: UTF-8, or else Windows-1252, in
// which one byte is one character.
func Decode(b []byte) string {
	if !utf8.Valid(b) {
		b, _ = charmap.Windows1252.NewDecoder().Bytes(b) // it accepts every byte
	}
	return string(b)
}

// ReadAll decodes the whole of a stream that came from Open or Text.
func ReadAll(r io.Reader) (string, error) {
	b, err := io.ReadAll(io.LimitReader(r, MaxText+1))
	if err != nil {
		return "", err
	}
	if len(b) > MaxText {
		return "", ErrTooLarge
	}
	return Decode(b), nil
}

// ReadText returns the decoded content of a text file.
func ReadText(path string) (string, error) {
	f, err := Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	text, err := ReadAll(f)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

// Line is one line of a file, without its line ending.
type Line struct {
	Number int    // from 1
	Bytes  []byte // UTF-8; valid until the next line is read
}

// Blank reports whether the line holds only white space.
func (l Line) Blank() bool { return len(bytes.TrimSpace(l.Bytes)) == 0 }

// Lines yields the lines of a stream that came from Open or Text. An error,
// which carries the name and line number, ends the sequence.
func Lines(r io.Reader, name string) iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		scanner := bufio.NewScanner(r)
		scanner.Buffer(make([]byte, bufferSize), MaxText)
		scanner.Split(scanLines)
		number := 1
		for ; scanner.Scan() && scanner.Err() == nil; number++ {
			line := Line{number, scanner.Bytes()}
			if !utf8.Valid(line.Bytes) {
				line.Bytes = []byte(Decode(line.Bytes))
			}
			if !yield(line, nil) {
				return
			}
		}
		err := scanner.Err()
		if errors.Is(err, bufio.ErrTooLong) {
			err = ErrTooLarge
		}
		if err != nil {
			yield(Line{Number: number}, fmt.Errorf("%s:%d: %w", name, number, err))
		}
	}
}

// scanLines is bufio.ScanLines that also ends a line at a lone CR, as classic Mac OS did.
func scanLines(b []byte, atEOF bool) (advance int, line []byte, err error) {
	advance, line, err = bufio.ScanLines(b, atEOF)
	if advance == 0 {
		line = b[:max(0, len(b)-1)] // a last CR may be half of a CRLF
	}
	if cr := bytes.IndexByte(line, '\r'); cr >= 0 && cr < len(line)-1 {
		return cr + 1, line[:cr], nil
	}
	if advance == 0 {
		return 0, nil, err
	}
	return advance, line, err
}
