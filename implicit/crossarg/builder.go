package crossarg

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"iter"
	"math"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/internal/parallel"
	"github.com/hence/hence/lexical"
)

const confidenceSteps = 255

var errFull = fmt.Errorf("an index holds at most %d pairs, %d connectives with their senses "+
	"and 2 GB of distinct words: index less text", MaxPairs, math.MaxUint16)

// Builder collects examples in the compact form of an index.
type Builder struct {
	x           Index
	cueNumbers  map[Cue]uint16
	formNumbers map[uint64]uint32 // by hash, which spares a string for each
	seen        map[uint64]struct{}
}

// NewBuilder returns an empty Builder.
func NewBuilder() *Builder {
	return &Builder{
		x:          Index{cues: []Cue{{}}, formStarts: []uint32{0}, starts: []uint32{0}},
		cueNumbers: map[Cue]uint16{{}: 0}, formNumbers: map[uint64]uint32{}, seen: map[uint64]struct{}{},
	}
}

// Len returns the number of examples so far.
func (b *Builder) Len() int { return b.x.stored() }

// Merge adds the examples of an index file.
func (b *Builder) Merge(path string) error {
	return withIndex(path, func(x *Index) error { return b.addAll(x.All()) })
}

// Mine adds the examples that mine finds in each document, on all processors.
// After each document it tells progress how many there were before, and are now.
func (b *Builder) Mine(
	docs iter.Seq2[*data.Document, error], mine func(*data.Document) ([]Example, error), progress func(before, now int),
) error {
	for examples, err := range parallel.Map(docs, mine) {
		if err != nil {
			return err
		}
		before := b.Len()
		if err := b.addAll(slices.Values(examples)); err != nil {
			return err
		}
		progress(before, b.Len())
	}
	return nil
}

func (b *Builder) addAll(examples iter.Seq[Example]) error {
	for example := range examples {
		if err := b.Add(&example); err != nil {
			return err
		}
	}
	return nil
}

// Add adds an example, unless one with the same words and connective is there:
// repeated text has one vote.
func (b *Builder) Add(e *Example) error {
	x, id := &b.x, b.Len()
	if min(len(e.Arg1), len(e.Arg2)) == 0 || max(len(e.Arg1), len(e.Arg2)) > MaxTokens {
		return fmt.Errorf("arguments of %d and %d tokens: each must have 1 to %d", len(e.Arg1), len(e.Arg2), MaxTokens)
	}
	if id == MaxPairs || len(x.cues) > math.MaxUint16-recordSize || max(len(x.forms), len(x.tokens)) > math.MaxInt32-1<<28 {
		return errFull
	}
	fingerprint := e.Fingerprint()
	if _, repeated := b.seen[fingerprint]; repeated {
		return nil
	}
	b.seen[fingerprint] = struct{}{}
	record := [recordSize]uint16{
		connectiveField: b.cue(e.Connective), ctField: b.cue(e.CT), ftField: b.cue(e.FT),
		sneakCTField: b.cue(e.SneakCT), sneakFTField: b.cue(e.SneakFT),
		confidenceField: uint16(math.Round(float64(e.Confidence) * confidenceSteps)),
		flagsField:      uint16(linear.Flag(e.Across)*acrossFlag | linear.Flag(e.Inverted)*invertedFlag),
		splitField:      uint16(len(e.Arg1)),
	}
	x.records = append(x.records, record[:]...)
	for side, argument := range [2]Argument{e.Arg1, e.Arg2} {
		b.addTokens(argument)
		bigrams := argument.Bigrams()
		x.sizes = append(x.sizes, uint8(len(bigrams)))
		for _, bigram := range bigrams {
			x.postings = append(x.postings, postingKey(side, bigram)|uint64(id))
		}
	}
	x.starts = append(x.starts, uint32(len(x.tokens)))
	return nil
}

// Fingerprint is a hash of the connective and the words of both arguments.
func (e *Example) Fingerprint() uint64 {
	hash := linear.Mix(linear.Name(e.Connective.Text), uint64(len(e.Arg1)))
	for _, argument := range [2]Argument{e.Arg1, e.Arg2} {
		for i := range argument {
			hash = linear.Mix(hash, uint64(lexical.LowerKeyOf(argument[i].Word)))
		}
	}
	return hash
}

func postingKey(side int, b Bigram) uint64 { return linear.Mix(b.Key, uint64(side)) &^ (MaxPairs - 1) }

func (b *Builder) cue(cue Cue) uint16 {
	number, known := b.cueNumbers[cue]
	if !known {
		number = uint16(len(b.x.cues))
		b.cueNumbers[cue], b.x.cues = number, append(b.x.cues, cue)
	}
	return number
}

func (b *Builder) addTokens(argument Argument) {
	x := &b.x
	for i, t := range argument {
		hash := linear.Mix(linear.Mix(linear.Name(t.Word), linear.Name(t.Tag)), linear.Name(t.Label))
		form, known := b.formNumbers[hash]
		if !known {
			form = uint32(len(x.formStarts) - 1)
			b.formNumbers[hash] = form
			x.forms = fmt.Appendf(x.forms, "%s\t%s\t%s", t.Tag, t.Label, t.Word)
			x.formStarts = append(x.formStarts, uint32(len(x.forms)))
		}
		x.tokens = append(x.tokens, form)
		x.links = append(x.links, uint8(t.Head)%touchesBit|uint8(linear.Flag(argument.touches(i)))*touchesBit)
	}
}

// Write writes the index. The same examples in the same order give the same bytes.
func (b *Builder) Write(w io.Writer) error {
	x := &b.x
	slices.Sort(x.postings)
	sum := crc32.NewIEEE()
	out := io.MultiWriter(w, sum)
	if _, err := io.WriteString(out, indexMagic); err != nil {
		return err
	}
	// A section at a time, so that the whole is never held twice.
	for _, fill := range []func(*blob.Writer){
		func(w *blob.Writer) { w.Int(indexVersion); writeCues(w, x.cues) },
		section(x.forms), section(x.formStarts), section(x.records), section(x.starts), section(x.sizes),
		section(x.tokens), section(x.links), section(x.postings),
	} {
		var part blob.Writer
		fill(&part)
		if _, err := out.Write(part.Bytes()); err != nil {
			return err
		}
	}
	return binary.Write(w, binary.LittleEndian, sum.Sum32())
}

func section[T blob.Number](values []T) func(*blob.Writer) {
	return func(w *blob.Writer) { blob.Put(w, values) }
}
