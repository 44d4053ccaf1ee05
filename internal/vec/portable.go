//go:build !amd64 || purego

package vec

// With useAVX2 false, the compiler drops every call of the functions below.
const useAVX2 = false

func axpyAVX2(dst, x *float32, n int, scale float32)                                         {}
func axpyInt8AVX2(dst *float32, row *int8, n int, scale float32)                             {}
func mulAVX2(dst, x *float32, n int)                                                         {}
func keepPositiveAVX2(dst, x *float32, n int)                                                {}
func quantizeAVX2(dst *int16, x *float32, n int, scale float32)                              {}
func mulVecAVX2(dst, m, x *float32, rows, cols, stride int)                                  {}
func mulAddAVX2(dst, a, b *float32, rows, depth, dstStride, rowStep, depthStep, bStride int) {}
func affineAVX2(dst *float32, x, tile *int16, bias *float32, rows, inputs, stride int, scale float32) {
}
func cellAVX2(out, after, before, gates *float32, n, stride int)               {}
func adamAVX2(weights, gradient, mean, square *float32, n int, settings *Adam) {}

func maxSumAVX2(a, b *float32, n int) float32 { return 0 }
