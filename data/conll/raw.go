package conll

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/prose"
	"github.com/hence/hence/internal/files"
)

// rawFolder gives documents their text and paragraphs.
type rawFolder struct {
	path          string
	warn          func(string)
	warnedMissing bool
}

func newRawFolder(d *Dataset) *rawFolder {
	raw := &rawFolder{path: filepath.Join(d.Folder, "raw"), warn: d.Warn}
	if path, err := d.find("raw"); err == nil {
		raw.path = path
	}
	if raw.warn == nil {
		raw.warn = func(string) {}
	}
	return raw
}

func (raw *rawFolder) attach(doc *data.Document) error {
	text, err := raw.read(doc.ID)
	if errors.Is(err, fs.ErrNotExist) {
		if !raw.warnedMissing {
			raw.warn(fmt.Sprintf("%s has no text for %q: each document without one is taken as one paragraph", raw.path, doc.ID))
		}
		raw.warnedMissing = true
		return nil
	}
	if err != nil {
		return err
	}
	// The offsets may date from before an editor changed the line ends, or count a byte-order mark.
	for _, version := range []func() string{
		func() string { return text },
		func() string { return strings.ReplaceAll(text, "\r\n", "\n") },
		func() string { return "\uFEFF" + text },
	} {
		candidate := version()
		if fits(doc.Tokens, data.NewSlicer(candidate)) {
			doc.Text = candidate
			prose.MarkParagraphs(doc)
			return nil
		}
	}
	raw.warn(fmt.Sprintf("%s: the text of %q is not at the offsets of its tokens, so it is left out and the document is taken as one paragraph", raw.path, doc.ID))
	return nil
}

func (raw *rawFolder) read(id string) (text string, err error) {
	if !filepath.IsLocal(id) {
		return "", fs.ErrNotExist
	}
	for _, extension := range []string{"", ".gz", ".txt"} {
		text, err = files.ReadText(filepath.Join(raw.path, id+extension))
		if !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	return text, err
}

// fits reports whether nearly all words stand at their offsets. A few may not,
// because treebanks respell some.
func fits(tokens []data.Token, text data.Slicer) bool {
	const sample, tolerated = 200, 0.05
	checked, wrong := 0, 0
	for i := len(tokens) - 1; i >= 0; i -= 1 + len(tokens)/sample {
		t := &tokens[i]
		if first, _ := utf8.DecodeRuneInString(t.Word); unicode.IsLetter(first) {
			checked++
			if text.Slice(data.Range{Start: t.Start, End: t.End}) != t.Word {
				wrong++
			}
		}
	}
	return float64(wrong) <= tolerated*float64(checked)
}
