// Package files is the one place where bytes become text, and where output
// files are made to appear whole or not at all.
package files

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"unicode/utf8"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxText is the most bytes, after decompression, in a text or one line of a file.
const MaxText = 128 << 20

// ErrTooLarge reports a text or line of more than MaxText bytes.
var ErrTooLarge = fmt.Errorf("larger than the limit of %d MB: split it into several documents", MaxText>>20)

// MaxWords is the most tokens that one document may come with. Each takes far more memory than its text.
const MaxWords = 1_500_000

// ErrTooManyWords reports a document of more than MaxWords given tokens.
var ErrTooManyWords = fmt.Errorf("more than the limit of %d words: split it into several documents", MaxWords)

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

// Decode turns what Text yields into a string. In UTF-8, a byte that is not
// valid becomes U+FFFD. In Windows-1252, one byte is one character.
func Decode(b []byte) string {
	if !utf8.Valid(b) {
		b, _ = encodingOf(b).NewDecoder().Bytes(b) // both accept every byte
	}
	return string(b)
}

// encodingOf tells damaged UTF-8 from Windows-1252, which forms a valid sequence
// only by rare chance, and never that of a Western letter or a punctuation mark.
func encodingOf(b []byte) encoding.Encoding {
	validOverInvalid := 0
	for _, r := range string(b) {
		switch {
		case r < utf8.RuneSelf:
		case r == utf8.RuneError:
			validOverInvalid--
		case r <= 'ÿ' || '\u2000' <= r && r < '\u3000':
			return unicode.UTF8
		default:
			validOverInvalid++
		}
	}
	if validOverInvalid > 0 {
		return unicode.UTF8
	}
	return charmap.Windows1252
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
