package kernel

// Matrix is a view of rows that lie Stride elements apart.
type Matrix struct {
	Data               []float32
	Rows, Cols, Stride int
}

// NewMatrix returns a matrix of zeros.
func NewMatrix(rows, cols int) Matrix { return MatrixOf(make([]float32, rows*cols), rows, cols) }

// MatrixOf views values as rows that lie end to end.
func MatrixOf(values []float32, rows, cols int) Matrix {
	return Matrix{values[:rows*cols], rows, cols, cols}
}

// Repeated views one row as a matrix of so many.
func Repeated(row []float32, rows int) Matrix { return Matrix{row, rows, len(row), 0} }

// Zeros returns a matrix of zeros that must not be changed.
func Zeros(rows, cols int) Matrix { return Repeated(zeros(cols), rows) }

// Resize gives m a new shape, in the same memory if that is large enough. The contents are arbitrary.
func (m *Matrix) Resize(rows, cols int) { *m = MatrixOf(Resize(m.Data, rows*cols), rows, cols) }

// Resize returns a slice of length n and arbitrary contents, in the memory of s if that is large enough.
func Resize[T uint8 | int | float32](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n, n+n/4)
	}
	return s[:n]
}

// Row returns one row.
func (m Matrix) Row(i int) []float32 { return m.Data[i*m.Stride:][:m.Cols] }

// RowRange returns a view of n rows, from the given one.
func (m Matrix) RowRange(from, n int) Matrix {
	return Matrix{m.Data[from*m.Stride:], n, m.Cols, m.Stride}
}

// ColRange returns a view of n columns, from the given one.
func (m Matrix) ColRange(from, n int) Matrix { return Matrix{m.Data[from:], m.Rows, n, m.Stride} }

func (m Matrix) whole() bool {
	return m.Rows == 0 || m.Rows > 0 && m.Stride >= 0 && (m.Rows-1)*m.Stride+m.Cols <= len(m.Data)
}

func (m Matrix) hasShape(rows, cols int) bool { return m.Rows == rows && m.Cols == cols && m.whole() }

func (m *Matrix) at(row, col int) *float32 { return &m.Data[row*m.Stride+col] }

// Transpose sets dst to the transpose of x.
func Transpose(dst, x Matrix) {
	require(x.whole() && dst.hasShape(x.Cols, x.Rows))
	const block = 8
	var rows, cols int // what the blocks cover
	if useAVX2 {
		rows, cols = x.Rows/block*block, x.Cols/block*block
	}
	for i := 0; i < rows; i += block {
		for j := 0; j < cols; j += block {
			transposeBlockSIMD(dst.at(j, i), x.at(i, j), dst.Stride, x.Stride)
		}
	}
	for i := range x.Rows {
		from := 0
		if i < rows {
			from = cols
		}
		for j := from; j < x.Cols; j++ {
			*dst.at(j, i) = *x.at(i, j)
		}
	}
}
