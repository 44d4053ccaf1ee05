// Package blob lays out the parts of a model or index as a sequence of numbers,
// strings and arrays. Arrays are little-endian and are used where they lie, so
// opening a part costs nothing, whatever its size.
package blob

import (
	"encoding/binary"
	"errors"
	"math"
	"unsafe"
)

// ErrDamaged reports a part that is cut short or contradicts itself.
var ErrDamaged = errors.New("damaged data")

const alignment = 8

// Number is what an array may hold.
type Number interface {
	~int8 | ~uint8 | ~int16 | ~uint16 | ~int32 | ~uint32 | ~int64 | ~uint64 | ~float32
}

// Writer builds a part. The zero value is ready to use.
type Writer struct{ bytes []byte }

// Bytes returns what was written.
func (w *Writer) Bytes() []byte { return w.bytes }

// Int writes a number from 0 to math.MaxInt32.
func (w *Writer) Int(n int) { w.bytes = binary.LittleEndian.AppendUint64(w.bytes, uint64(n)) }

// Float writes a finite number.
func (w *Writer) Float(x float64) {
	w.bytes = binary.LittleEndian.AppendUint64(w.bytes, math.Float64bits(x))
}

// String writes a string.
func (w *Writer) String(s string) { Put(w, []byte(s)) }

// PutStrings writes a list of strings.
func PutStrings[S ~string](w *Writer, list []S) {
	w.Int(len(list))
	for _, s := range list {
		w.String(string(s))
	}
}

// Put writes an array.
func Put[T Number](w *Writer, values []T) {
	w.Int(len(values))
	w.bytes = append(w.bytes, AsBytes(values)...)
	w.bytes = append(w.bytes, make([]byte, padding(len(w.bytes)))...)
}

// AsBytes views an array as its bytes, without copying.
func AsBytes[T Number](values []T) []byte {
	var one T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(one)))
}

func padding(size int) int { return (alignment - size%alignment) % alignment }

// Reader reads a part in the order it was written. After the first fault every
// read yields a zero value, so callers check Err once, at the end.
type Reader struct {
	rest    []byte
	damaged bool
}

// NewReader reads from part, which must not change while its arrays are in use.
func NewReader(part []byte) *Reader { return &Reader{rest: part} }

// Require marks the part as damaged unless ok. Use it for sizes that must agree.
func (r *Reader) Require(ok bool) {
	if !ok {
		r.damaged, r.rest = true, nil
	}
}

// Err returns ErrDamaged if any read or requirement failed.
func (r *Reader) Err() error {
	if r.damaged {
		return ErrDamaged
	}
	return nil
}

func (r *Reader) word() uint64 {
	r.Require(len(r.rest) >= 8)
	if r.damaged {
		return 0
	}
	word := binary.LittleEndian.Uint64(r.rest)
	r.rest = r.rest[8:]
	return word
}

// Int reads a number from 0 to math.MaxInt32.
func (r *Reader) Int() int {
	n := r.word()
	r.Require(n <= math.MaxInt32)
	if r.damaged {
		return 0
	}
	return int(n)
}

// Count reads the length of a list whose items follow. It is safe to allocate by.
func (r *Reader) Count() int {
	n := r.Int()
	r.Require(n <= len(r.rest)/alignment)
	if r.damaged {
		return 0
	}
	return n
}

// Float reads a finite number.
func (r *Reader) Float() float64 {
	x := math.Float64frombits(r.word())
	r.Require(!math.IsNaN(x) && !math.IsInf(x, 0))
	if r.damaged {
		return 0
	}
	return x
}

// Text reads what Writer.String wrote.
func (r *Reader) Text() string { return string(Get[byte](r)) }

// GetStrings reads a list of strings.
func GetStrings[S ~string](r *Reader) []S {
	list := make([]S, r.Count())
	for i := range list {
		list[i] = S(r.Text())
	}
	return list
}

// Get reads an array in place. The caller must not write to it.
func Get[T Number](r *Reader) []T {
	var one T
	n := r.Int()
	size := n * int(unsafe.Sizeof(one))
	r.Require(size+padding(size) <= len(r.rest))
	if r.damaged || n == 0 {
		return nil
	}
	values := unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(r.rest))), n)
	r.rest = r.rest[size+padding(size):]
	return values
}
