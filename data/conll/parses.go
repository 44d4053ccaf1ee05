package conll

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"

	"github.com/go-faster/jx"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/files"
)

// MaxDocumentJSON is the most bytes that one document may take in a parses
// file: over a million tokens.
const MaxDocumentJSON = 256 << 20

// ReadParses yields the documents of a parses file, holding one at a time in
// memory. It never reads Linkers, which give the gold relations away. Reading
// goes on after a faulty document, unless its JSON is broken or too large.
func ReadParses(r io.Reader, name string) iter.Seq2[*data.Document, error] {
	return func(yield func(*data.Document, error) bool) {
		named := func(doc *data.Document, err error) bool {
			if err != nil {
				return yield(nil, fmt.Errorf("%s: %w", name, err))
			}
			return yield(doc, nil)
		}
		if err := readParses(r, named); err != nil {
			named(nil, err)
		}
	}
}

func readParses(r io.Reader, yield func(*data.Document, error) bool) error {
	source := &sizeLimit{source: r}
	stream := jx.Decode(source, streamBuffer)
	if err := expect(stream, jx.Object, "the file"); err != nil {
		return explain(err)
	}
	members, err := stream.ObjIter()
	if err != nil {
		return explain(err)
	}
	reader := parsesReader{names: map[string]string{}}
	seen := map[string]bool{}
	for members.Next() {
		id := files.Decode(members.Key())
		source.size = 0
		doc, err := reader.document(id, stream)
		switch {
		case isShapeError(err):
			err = fmt.Errorf("document %q: %w", id, err)
		case err != nil:
			return fmt.Errorf("document %q: %w; nothing after it can be read", id, explain(err))
		case seen[id]:
			err = fmt.Errorf("document %q appears twice", id)
		}
		seen[id] = true
		if !yield(doc, err) {
			return nil
		}
	}
	if err := members.Err(); err != nil {
		return explain(err)
	}
	if err := stream.Skip(); err == nil {
		return errors.New("more JSON follows the first object: a parses file is one object, keyed by DocID")
	} else if !errors.Is(err, io.EOF) {
		return explain(err)
	}
	return nil
}

const streamBuffer = 64 << 10

// sizeLimit stops a stream once one document has passed the size limit.
type sizeLimit struct {
	source io.Reader
	size   int
}

func (r *sizeLimit) Read(p []byte) (int, error) {
	if r.size > MaxDocumentJSON {
		return 0, fatalError(fmt.Sprintf("larger than the limit of %d MB: split it into several documents", MaxDocumentJSON>>20))
	}
	n, err := r.source.Read(p)
	r.size += n
	if n > 0 {
		return n, nil // the decoder drops bytes that come with an error; it will meet the error again
	}
	return n, err
}

type dependency struct {
	label           string
	head, dependent int
}

// parsesReader keeps the scratch space that one document leaves to the next.
type parsesReader struct {
	names        map[string]string // tags and labels, so that each is stored once
	tokens       []data.Token
	dependencies []dependency
}

func (p *parsesReader) document(id string, stream *jx.Decoder) (*data.Document, error) {
	doc := &data.Document{ID: id}
	p.tokens = p.tokens[:0]
	number, found := 0, false
	err := readObject(stream, "the document", func(d *jx.Decoder, key []byte) error {
		if string(key) != "sentences" {
			return d.Skip()
		}
		found = true
		return readList(d, "sentences", func(d *jx.Decoder) error {
			number++
			start := len(p.tokens)
			if err := p.sentence(d); err != nil {
				return within("sentence "+strconv.Itoa(number), err)
			}
			if len(p.tokens) > start {
				doc.Sentences = append(doc.Sentences, data.Sentence{Range: data.Range{Start: start, End: len(p.tokens)}, NewParagraph: start == 0})
			}
			return nil
		})
	})
	if err == nil && !found {
		err = shapeError(`it has no "sentences"`)
	}
	if err != nil {
		return nil, err
	}
	doc.Tokens = append([]data.Token(nil), p.tokens...)
	doc.Scheme = data.DetectScheme(doc.Tokens)
	return doc, nil
}

func (p *parsesReader) sentence(d *jx.Decoder) error {
	start, found := len(p.tokens), false
	p.dependencies = p.dependencies[:0]
	err := readObject(d, "it", func(d *jx.Decoder, key []byte) error {
		switch string(key) {
		case "words":
			found = true
			return readList(d, "words", p.word)
		case "dependencies":
			return readList(d, "dependencies", p.dependency)
		}
		return d.Skip()
	})
	if err != nil {
		return err
	}
	if !found {
		return shapeError(`it has no "words"`)
	}
	tokens := p.tokens[start:]
	for _, arc := range p.dependencies {
		if arc.dependent < 1 || max(arc.dependent, arc.head) > len(tokens) {
			return shapef("dependency %s from %d to %d is out of range: it has %d words", arc.label, arc.head, arc.dependent, len(tokens))
		}
		if t := &tokens[arc.dependent-1]; t.Label == "" && arc.head != arc.dependent {
			t.Label, t.Head = arc.label, arc.head
		}
	}
	return nil
}

func (p *parsesReader) word(d *jx.Decoder) error {
	token, items := data.Token{Start: -1, End: -1}, 0
	err := readList(d, "a word", func(d *jx.Decoder) error {
		if items++; items == 1 {
			word, err := readString(d, "a word's first item")
			token.Word = data.Unescape(word)
			return err
		}
		return readObject(d, "a word's second item", func(d *jx.Decoder, key []byte) (err error) {
			switch string(key) {
			case "CharacterOffsetBegin":
				token.Start, err = readIndex(d, "CharacterOffsetBegin")
			case "CharacterOffsetEnd":
				token.End, err = readIndex(d, "CharacterOffsetEnd")
			case "PartOfSpeech":
				token.Tag, err = p.name(d, "PartOfSpeech")
				token.Tag = strings.ToUpper(token.Tag)
			default:
				err = d.Skip()
			}
			return err
		})
	})
	if err == nil && (token.Start < 0 || token.End < token.Start) {
		return shapef("word %q needs a CharacterOffsetBegin, and a CharacterOffsetEnd that is not before it", token.Word)
	}
	p.tokens = append(p.tokens, token)
	return cmp.Or(err, checkCount(len(p.tokens)))
}

func (p *parsesReader) dependency(d *jx.Decoder) error {
	var arc dependency
	items := 0
	err := readList(d, "a dependency", func(d *jx.Decoder) (err error) {
		switch items++; items {
		case 1:
			arc.label, err = p.name(d, "a dependency's label")
		case 2:
			arc.head, err = readNode(d)
		default:
			arc.dependent, err = readNode(d)
		}
		return err
	})
	if err == nil && items != 3 {
		return shapef("a dependency has %d items, but must have a label, a head and a dependent", items)
	}
	p.dependencies = append(p.dependencies, arc)
	return cmp.Or(err, checkCount(len(p.dependencies)))
}

func checkCount(words int) error {
	if words > files.MaxWords {
		return shapeError("the document has " + files.ErrTooManyWords.Error())
	}
	return nil
}

// readNode reads "word-index". The word may hold hyphens, and a copied node ends in primes.
func readNode(d *jx.Decoder) (int, error) {
	node, err := readBytes(d, "a dependency's node")
	if err != nil {
		return 0, err
	}
	index, err := strconv.Atoi(string(bytes.TrimRight(node[bytes.LastIndexByte(node, '-')+1:], "'")))
	if err != nil {
		return 0, shapef("dependency node %q must end in a hyphen and the word's number", node)
	}
	return index, nil
}

func (p *parsesReader) name(d *jx.Decoder, field string) (string, error) {
	const mostNames = 1000
	b, err := readBytes(d, field)
	name, known := p.names[string(b)]
	if !known {
		if name = strings.TrimSpace(string(b)); len(p.names) < mostNames {
			p.names[string(b)] = name
		}
	}
	return name, err
}
