package formats

import (
	"fmt"
	"io"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/prose"
	"github.com/hence/hence/data/text"
)

// readText takes the user's word that a file is plain text. Otherwise the text
// may be marked up, or be no prose at all.
func readText(r Reader, source io.Reader, name string) Documents {
	if !r.detects() {
		return readMarkup(data.PlainText)(r, source, name)
	}
	return func(yield func(*data.Document, error) bool) {
		doc, err := text.Read(source, name)
		if err != nil {
			yield(nil, err)
		} else if err := text.CheckProse(doc.Text); err != nil {
			yield(nil, fmt.Errorf("%s: %w", name, err))
		} else {
			yield(doc, nil)
		}
	}
}

func readMarkup(markup data.Markup) func(Reader, io.Reader, string) Documents {
	return func(_ Reader, source io.Reader, name string) Documents {
		read := func(yield func(*data.Document, error) bool) { yield(text.Read(source, name)) }
		return changed(read, func(doc *data.Document) *data.Document {
			doc.Markup = markup
			return doc
		})
	}
}

func startsPage(head []byte) bool { return prose.IsHTMLPage(string(head)) }

// withLines tells documents what their line breaks mean, if the user has said.
func (r Reader) withLines(docs Documents) Documents {
	if r.Lines == data.AutoLines {
		return docs
	}
	return changed(docs, func(doc *data.Document) *data.Document {
		doc.Lines = r.Lines
		if doc.Text != "" && len(doc.Sentences) > 0 {
			prose.MarkParagraphs(doc)
		}
		return doc
	})
}

// notingLanguage names the first few documents of a file that are plainly not English.
func (r Reader) notingLanguage(docs Documents, name string) Documents {
	const mostNamed = 10
	if r.Note == nil {
		return docs
	}
	named := 0
	return changed(docs, func(doc *data.Document) *data.Document {
		if named == mostNamed {
			return doc
		}
		if prose.IsForeign(doc) {
			r.notef("document %.80q does not look like English, the only language that hence knows", doc.ID)
			named++
		}
		if named == mostNamed {
			r.notef("the language of the rest of %s is not checked", name)
		}
		return doc
	})
}
