package vec

// Matrix is a view of rows that lie Stride elements apart.
type Matrix struct {
	Data               []float32
	Rows, Cols, Stride int
}

// NewMatrix returns a matrix of zeros.
func NewMatrix(rows, cols int) Matrix { return Matrix{make([]float32, rows*cols), rows, cols, cols} }

// Resize gives m a new shape, in the same memory if that is large enough. The contents are arbitrary.
func (m *Matrix) Resize(rows, cols int) {
	if cap(m.Data) < rows*cols {
		m.Data = make([]float32, rows*cols, rows*cols*5/4)
	}
	*m = Matrix{m.Data[:rows*cols], rows, cols, cols}
}

// Row returns one row.
func (m Matrix) Row(i int) []float32 { return m.Data[i*m.Stride:][:m.Cols] }

// RowRange returns a view of n rows, from the given one.
func (m Matrix) RowRange(from, n int) Matrix {
	return Matrix{m.Data[from*m.Stride:], n, m.Cols, m.Stride}
}

// ColRange returns a view of n columns, from the given one.
func (m Matrix) ColRange(from, n int) Matrix { return Matrix{m.Data[from:], m.Rows, n, m.Stride} }

// require guards the assembly, which checks no bounds.
func require(ok bool) {
	if !ok {
		panic("vec: shapes do not agree")
	}
}

func (m Matrix) whole() bool {
	return m.Rows == 0 || m.Rows > 0 && m.Stride >= 0 && (m.Rows-1)*m.Stride+m.Cols <= len(m.Data)
}

// MulVec sets dst[i] to the dot product of row i and x.
func (m Matrix) MulVec(dst, x []float32) {
	require(m.whole() && len(dst) == m.Rows && len(x) == m.Cols)
	blocked := len(x) &^ (lanes - 1)
	if useAVX2 && blocked > 0 && m.Rows > 0 {
		mulVecAVX2(&dst[0], &m.Data[0], &x[0], m.Rows, blocked, m.Stride)
	} else {
		for i := range dst {
			dst[i] = dotByLanes(m.Row(i), x[:blocked])
		}
	}
	for j := blocked; j < len(x); j++ {
		for i := range dst {
			dst[i] += float32(m.Data[i*m.Stride+j] * x[j])
		}
	}
}

func dotByLanes(a, x []float32) float32 {
	var sums [lanes]float32
	for lane := 0; lane < lanes; lane += 4 {
		// Four sums at a time stay in registers.
		var s0, s1, s2, s3 float32
		for i := lane; i < len(x); i += lanes {
			u, v := (*[4]float32)(a[i:]), (*[4]float32)(x[i:])
			s0, s1, s2, s3 = s0+float32(u[0]*v[0]), s1+float32(u[1]*v[1]), s2+float32(u[2]*v[2]), s3+float32(u[3]*v[3])
		}
		sums[lane], sums[lane+1], sums[lane+2], sums[lane+3] = s0, s1, s2, s3
	}
	for half := lanes / 2; half > 0; half /= 2 {
		for i := range half {
			sums[i] += sums[i+half]
		}
	}
	return sums[0]
}

// MulAdd adds the product of a and b to dst. Its last bits depend on the machine.
func MulAdd(dst, a, b Matrix) {
	require(a.Rows == dst.Rows && a.Cols == b.Rows)
	mulAdd(dst, a, b, a.Stride, 1)
}

// MulAddTransposed is MulAdd with the transpose of a.
func MulAddTransposed(dst, a, b Matrix) {
	require(a.Cols == dst.Rows && a.Rows == b.Rows)
	mulAdd(dst, a, b, 1, a.Stride)
}

// mulAdd finds the left operand's element (i, k) at i*rowStep + k*depthStep.
func mulAdd(dst, a, b Matrix, rowStep, depthStep int) {
	require(dst.whole() && a.whole() && b.whole() && dst.Cols == b.Cols)
	const depthBlock = 96 // keeps a strip of b in the first cache
	done := accelerated(dst.Cols, lanes)
	for k := 0; k < b.Rows && dst.Rows > 0; k += depthBlock {
		for j := 0; j < done; j += lanes {
			mulAddAVX2(&dst.Data[j], &a.Data[k*depthStep], &b.Data[k*b.Stride+j],
				dst.Rows, min(depthBlock, b.Rows-k), dst.Stride, rowStep, depthStep, b.Stride)
		}
	}
	for i := 0; i < dst.Rows && done < dst.Cols; i++ {
		for k := range b.Rows {
			Axpy(dst.Row(i)[done:], b.Row(k)[done:], a.Data[i*rowStep+k*depthStep])
		}
	}
}
