// Package text reads documents that have only an ID and a text, from plain
// text files and from JSON Lines.
package text

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/files"
)

// ReadFile reads a text file, gzipped or not, as one document. Its ID is the
// file's base name, without ".gz".
func ReadFile(path string) (*data.Document, error) {
	f, err := files.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return Read(f, path)
}

// Read is ReadFile for a stream that is already inflated and has no byte-order mark.
func Read(r io.Reader, name string) (*data.Document, error) {
	text, err := files.ReadAll(r)
	if err == nil {
		err = checkPlain(text)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return &data.Document{ID: documentID(name), Text: text}, nil
}

// checkPlain names what a file is, if its beginning is not plain text.
func checkPlain(text string) error {
	const sampled = 4096
	head := text[:min(len(text), sampled)]
	var zeros, controls int
	for _, c := range []byte(head) {
		if c == 0 {
			zeros++
		} else if c < '\t' || '\r' < c && c < '\x1a' {
			controls++
		}
	}
	switch {
	case strings.HasPrefix(head, "%PDF-"):
		return errors.New("this is a PDF file, not text: extract its text first, for instance with pdftotext")
	case strings.HasPrefix(head, "PK\x03\x04"):
		return errors.New("this is a zip archive or an office document, not text: unpack it, or save it as plain text")
	case strings.HasPrefix(head, `{\rtf`):
		return errors.New("this is an RTF document, not text: save it as plain text")
	case 3*zeros > len(head) && 20*controls < len(head) && !strings.Contains(head, "\x00\x00\x00"):
		return errors.New("this looks like UTF-16 without a byte-order mark: save it as UTF-8")
	case zeros > 0 || controls > 2 && 50*controls > len(head):
		return errors.New("this is a binary file, not text: save or export it as plain text")
	}
	return nil
}
