// Package subword splits text into the pieces that a transformer encoder reads: by byte-level BPE, as RoBERTa does,
// or by WordPiece, as BERT does. It gives the same ids as Hugging Face's tokenizers library, called the reference here.
package subword

import "github.com/hence/hence/internal/blob"

// Tokenizer turns text into the ids of its pieces. It is safe for concurrent use.
type Tokenizer struct {
	// The ids of the special pieces. No text gives Start, End or Mask by spelling them.
	Start, End, Mask, Unknown int32

	size int
	// One of these is set. An interface would move the caller's buffer to the heap.
	bpe       *bpe
	wordPiece *wordPiece
}

// Size returns the number of ids: each is less than this.
func (t *Tokenizer) Size() int { return t.size }

// Append adds the ids of the pieces of text to ids, without Start and End. WordPiece drops spaces and control
// characters, so a text that is not empty may still have no piece.
func (t *Tokenizer) Append(ids []int32, text string) []int32 {
	if t.bpe != nil {
		return t.bpe.append(ids, text)
	}
	return t.wordPiece.append(ids, text, t.Unknown)
}

// Write stores the tokeniser.
func (t *Tokenizer) Write(w *blob.Writer) {
	w.Int(t.size)
	for _, id := range t.specialIDs() {
		w.Int(int(*id))
	}
	putFlag(w, t.bpe != nil)
	if t.bpe != nil {
		t.bpe.write(w)
	} else {
		t.wordPiece.write(w)
	}
}

// Read opens, in place, what Write stored. The result is fit for use only if r.Err is nil.
func Read(r *blob.Reader) *Tokenizer {
	t := &Tokenizer{size: r.Int()}
	for _, id := range t.specialIDs() {
		*id = int32(r.Int())
		r.Require(isID(*id, t.size))
	}
	if isBPE := getFlag(r); isBPE {
		t.bpe = readBPE(r, t.size)
	} else {
		t.wordPiece = readWordPiece(r, t.size)
	}
	return t
}

func (t *Tokenizer) specialIDs() []*int32 { return []*int32{&t.Start, &t.End, &t.Mask, &t.Unknown} }

func isID(id int32, size int) bool { return id >= 0 && int(id) < size }

func putFlag(w *blob.Writer, flag bool) {
	if flag {
		w.Int(1)
	} else {
		w.Int(0)
	}
}

func getFlag(r *blob.Reader) bool {
	n := r.Int()
	r.Require(n <= 1)
	return n == 1
}
