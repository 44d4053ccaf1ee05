package crossarg

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"iter"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/mapped"
)

// An index file is indexMagic, the version, the sections in the order that
// readIndex takes them, and a CRC-32 of all that.
const (
	indexMagic   = "henceidx"
	indexVersion = 1

	idBits = 24
	// MaxPairs is the most examples in an index.
	MaxPairs = 1 << idBits
)

// The fields of an example's record.
const (
	connectiveField = iota // this and the next four are numbers of cues
	ctField
	ftField
	sneakCTField
	sneakFTField
	confidenceField
	flagsField
	splitField // tokens in Arg1
	recordSize
)

const (
	acrossFlag = 1 << iota
	invertedFlag
)

// touchesBit, in a token's link, says that no space comes before it. The other bits are its head.
const touchesBit = MaxTokens + 1

// Index is a searchable store of examples, used where it lies. It is safe for concurrent use.
type Index struct {
	cues       []Cue
	forms      []byte   // each is "tag\tlabel\tword"
	formStarts []uint32 // one more than there are forms
	records    []uint16 // recordSize for each example
	starts     []uint32 // of each example's tokens, and the end
	sizes      []uint8  // bigrams in each argument
	tokens     []uint32 // numbers of forms
	links      []uint8  // one for each token
	postings   []uint64 // sorted: the hash of a bigram and its side, then idBits of example

	stride int          // see Sample
	file   *mapped.File // nil if the content is not a file's
}

// ErrNotIndex reports a file that does not begin as an index does.
var ErrNotIndex = errors.New("not an index: make one with 'hence index', and do not compress it")

// OpenIndex maps an index file into memory. Close it after use.
func OpenIndex(path string) (*Index, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	start := make([]byte, len(indexMagic))
	if _, err := io.ReadFull(f, start); err != nil || string(start) != indexMagic {
		return nil, fmt.Errorf("%s: %w", path, ErrNotIndex)
	}
	var x *Index
	var content []byte
	var checksum string
	load := func(mapping []byte) (err error) {
		content, checksum = mapping, string(mapping[len(mapping)-crc32.Size:])
		if x, err = LoadIndex(content); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		return nil
	}
	intact := func() bool { return bytes.HasSuffix(content, []byte(checksum)) && matchesChecksum(content) }
	file, err := mapped.Open(path, load, intact)
	if err != nil {
		return nil, err
	}
	x.file = file
	return x, nil
}

// Use runs work that reads the index, and fails if the file is cut short or
// overwritten meanwhile. An Engine, Distil and Builder.Merge call it themselves.
func (x *Index) Use(work func() error) error { return x.file.Use(work) }

// Close releases the file. Examples that were taken from the index stay valid.
func (x *Index) Close() error { return x.file.Close() }

// withIndex opens an index file for the time of some work.
func withIndex(path string, work func(*Index) error) error {
	x, err := OpenIndex(path)
	if err != nil {
		return err
	}
	return errors.Join(x.Use(func() error { return work(x) }), x.Close())
}

// LoadIndex uses what a Builder wrote, in place. The content must not change.
func LoadIndex(content []byte) (*Index, error) {
	body, ok := bytes.CutPrefix(content, []byte(indexMagic))
	if !ok {
		return nil, ErrNotIndex
	}
	r := blob.NewReader(body)
	if version := r.Int(); version > indexVersion {
		return nil, fmt.Errorf("the index has format %d, but this version of hence reads up to %d: upgrade hence",
			version, indexVersion)
	}
	r.Require(matchesChecksum(content))
	x := readIndex(r)
	if err := r.Err(); err != nil {
		return nil, fmt.Errorf("the index is cut short or holds %w", err)
	}
	return x, nil
}

func matchesChecksum(content []byte) bool {
	end := len(content) - crc32.Size
	return crc32.ChecksumIEEE(content[:end]) == binary.LittleEndian.Uint32(content[end:])
}

func readIndex(r *blob.Reader) *Index {
	x := &Index{
		cues: readCues(r), forms: blob.Get[byte](r), formStarts: blob.Get[uint32](r),
		records: blob.Get[uint16](r), starts: blob.Get[uint32](r), sizes: blob.Get[uint8](r),
		tokens: blob.Get[uint32](r), links: blob.Get[uint8](r), postings: blob.Get[uint64](r), stride: 1,
	}
	r.Require(r.Err() == nil && x.consistent())
	return x
}

// consistent checks every number that is later used as a position.
func (x *Index) consistent() bool {
	divides := func(starts []uint32, length int) bool {
		return len(starts) > 0 && slices.IsSorted(starts) && int(starts[len(starts)-1]) == length
	}
	n := x.stored()
	if !divides(x.formStarts, len(x.forms)) || !divides(x.starts, len(x.tokens)) ||
		len(x.records) != n*recordSize || len(x.sizes) != 2*n || len(x.links) != len(x.tokens) {
		return false
	}
	for id := range n {
		record := x.record(id)
		split, length := uint32(record[splitField]), x.starts[id+1]-x.starts[id]
		if int(slices.Max(record[:confidenceField])) >= len(x.cues) || split == 0 || split >= length {
			return false
		}
	}
	return !slices.ContainsFunc(x.tokens, func(form uint32) bool { return int(form) >= len(x.formStarts)-1 }) &&
		!slices.ContainsFunc(x.postings, func(posting uint64) bool { return int(posting%MaxPairs) >= n })
}

func writeCues(w *blob.Writer, cues []Cue) {
	w.Int(len(cues))
	for _, cue := range cues {
		w.String(cue.Text)
		w.String(string(cue.Sense))
	}
}

func readCues(r *blob.Reader) []Cue {
	cues := make([]Cue, r.Count())
	for i := range cues {
		cues[i] = Cue{r.Text(), data.Sense(r.Text())}
	}
	return cues
}

func (x *Index) stored() int { return len(x.starts) - 1 }

// Len returns the number of examples.
func (x *Index) Len() int { return (x.stored() + x.stride - 1) / x.stride }

// Sample returns a view of every nth example, as if the corpus were so much smaller.
// It shares the index's file.
func (x *Index) Sample(n int) *Index {
	view := *x
	view.stride *= max(n, 1)
	return &view
}

// All yields the examples in the order in which they were added. See Use.
func (x *Index) All() iter.Seq[Example] {
	return func(yield func(Example) bool) {
		for id := 0; id < x.stored() && yield(x.example(id)); id += x.stride {
		}
	}
}

func (x *Index) record(id int) []uint16 { return x.records[id*recordSize:][:recordSize] }

func (x *Index) connective(id int) Cue { return x.cues[x.record(id)[connectiveField]] }

func (x *Index) cuesOf(id int) (Cue, Verdicts) {
	cue := func(field int) Cue { return x.cues[x.record(id)[field]] }
	return cue(connectiveField), Verdicts{cue(ctField), cue(ftField), cue(sneakCTField), cue(sneakFTField)}
}

func (x *Index) pair(id int) Pair {
	tokens, split := x.tokensOf(id), x.record(id)[splitField]
	return Pair{tokens[:split:split], tokens[split:], x.record(id)[flagsField]&acrossFlag != 0}
}

func (x *Index) example(id int) Example {
	record := x.record(id)
	e := Example{
		Pair:       x.pair(id),
		Confidence: float32(record[confidenceField]) / confidenceSteps,
		Inverted:   record[flagsField]&invertedFlag != 0,
	}
	e.Connective, e.Verdicts = x.cuesOf(id)
	return e
}

func (x *Index) tokensOf(id int) Argument {
	start, end := x.starts[id], x.starts[id+1]
	// One copy holds all the text, so that none of it points into the mapped file.
	var joined strings.Builder
	joined.Grow(20 * int(end-start))
	tokens, offset := make(Argument, end-start), 0
	for i, form := range x.tokens[start:end] {
		t, link, from := &tokens[i], x.links[int(start)+i], joined.Len()
		joined.Write(x.forms[x.formStarts[form]:x.formStarts[form+1]])
		t.Tag, t.Word, _ = strings.Cut(joined.String()[from:], "\t")
		t.Label, t.Word, _ = strings.Cut(t.Word, "\t")
		t.Head = int(link % touchesBit)
		if link < touchesBit {
			offset++
		}
		t.Start, t.End = offset, offset+utf8.RuneCountInString(t.Word)
		offset = t.End
	}
	return tokens
}
