package blob

const cacheLine = 64

// PutAligned writes an array that begins on a cache line, if the part does.
func PutAligned[T Number](w *Writer, values []T) {
	const lengths = 2 * alignment // of the filler and of the array
	Put(w, make([]byte, (cacheLine-(len(w.bytes)+lengths)%cacheLine)%cacheLine))
	Put(w, values)
}

// GetAligned reads what PutAligned wrote, in place.
func GetAligned[T Number](r *Reader) []T {
	Get[byte](r)
	return Get[T](r)
}
