package kernel

// lanes is the number of partial sums in a dot product, on every processor.
const lanes = 16

// Dot returns the sum of a[i]*b[i] over a.
func Dot(a, b []float32) float32 {
	var sum [1]float32
	MatVec(sum[:], b, a)
	return sum[0]
}

// MatVec sets dst[i] to the dot product of x and row i of m, whose rows are as long as x.
func MatVec(dst, m, x []float32) {
	Matrix{Data: m, Rows: len(dst), Cols: len(x), Stride: len(x)}.MulVec(dst, x)
}

// VecMat adds x[i] times row i of m to dst, for each i. The rows are as long as dst.
func VecMat(dst, x, m []float32) {
	for i, scale := range x {
		if scale != 0 {
			Axpy(dst, m[i*len(dst):], scale)
		}
	}
}

// MulVec sets dst[i] to the dot product of row i and x.
func (m Matrix) MulVec(dst, x []float32) {
	require(m.hasShape(len(dst), len(x)))
	blocked := len(x) &^ (lanes - 1)
	if useAVX2 && blocked > 0 && m.Rows > 0 {
		mulVecSIMD(&dst[0], &m.Data[0], &x[0], m.Rows, blocked, m.Stride)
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
			s0, s1 = s0+float32(u[0]*v[0]), s1+float32(u[1]*v[1])
			s2, s3 = s2+float32(u[2]*v[2]), s3+float32(u[3]*v[3])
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
