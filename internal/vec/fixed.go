package vec

import "math"

// Fixed-point products are twice as fast as float32 ones, and exact. Inputs
// saturate at ±32 and weights at ±8; a sum beyond ±512 wraps around.
const (
	inputScale   = 1 << 10
	weightScale  = 1 << 12
	productScale = 1.0 / (inputScale * weightScale)
)

// Tile is what both sizes of a packed matrix must be multiples of.
const Tile = lanes

// Quantize turns x into the fixed-point input of Affine.
func Quantize(dst []int16, x []float32) { quantize(dst, x, inputScale) }

func quantize(dst []int16, x []float32, scale float32) {
	dst = dst[:len(x):len(dst)]
	done := accelerated(len(x), width)
	if done > 0 {
		quantizeAVX2(&dst[0], &x[0], done, scale)
	}
	for i := done; i < len(x); i++ {
		dst[i] = int16(math.RoundToEven(float64(clamp(x[i]*scale, math.MaxInt16))))
	}
}

// clamp keeps x within ±limit. NaN becomes limit, as it does in the assembly.
func clamp(x, limit float32) float32 {
	if !(x < limit) {
		return limit
	}
	return max(x, -limit)
}

// Pack writes weights, which has a row for each output, in the form that Affine
// reads: by tile of outputs, then by pair of inputs, then by output.
func Pack(dst []int16, weights Matrix) {
	require(weights.Rows%Tile == 0 && weights.Cols%Tile == 0)
	row := make([]int16, weights.Cols)
	for out := range weights.Rows {
		quantize(row, weights.Row(out), weightScale)
		tile := dst[out/Tile*Tile*weights.Cols+out%Tile*2:]
		for in := 0; in < len(row); in += 2 {
			*(*[2]int16)(tile[in*Tile:]) = [2]int16(row[in:])
		}
	}
}

// Affine sets each row of dst to bias plus the product of the packed weights
// and the same row of x, whose rows lie end to end.
func Affine(dst Matrix, x, packed []int16, bias []float32) {
	inputs := len(packed) / dst.Cols
	require(dst.whole() && dst.Cols%Tile == 0 && inputs > 0 && inputs%Tile == 0 &&
		len(x) >= dst.Rows*inputs && len(bias) == dst.Cols)
	const rowBlock = 24 // keeps the inputs in the first cache
	for i := 0; i < dst.Rows; i += rowBlock {
		rows := min(rowBlock, dst.Rows-i)
		for j := 0; j < dst.Cols; j += Tile {
			if useAVX2 {
				affineAVX2(&dst.Data[i*dst.Stride+j], &x[i*inputs], &packed[j*inputs], &bias[j], rows, inputs, dst.Stride, productScale)
				continue
			}
			for r := i; r < i+rows; r++ {
				affineTile(dst.Row(r)[j:], x[r*inputs:][:inputs], packed[j*inputs:], bias[j:])
			}
		}
	}
}

func affineTile(dst []float32, x, tile []int16, bias []float32) {
	var sums [Tile]int32
	tileSums(&sums, x, tile[:len(x)*Tile])
	dst, bias = dst[:Tile], bias[:Tile]
	for i, sum := range &sums {
		dst[i] = float32(float32(sum)*productScale) + bias[i]
	}
}
