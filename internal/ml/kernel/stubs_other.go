//go:build !amd64 || purego

package kernel

// With useAVX2 false, the compiler drops every call of the functions below.
const useAVX2 = false

func axpySIMD(dst, x *float32, n int, scale float32)              {}
func axpyInt8SIMD(dst *float32, row *int8, n int, scale float32)  {}
func keepPositiveSIMD(dst, x *float32, n int)                     {}
func cellSIMD(out, after, before, gates *float32, n int)          {}
func mulVecSIMD(dst, m, x *float32, rows, cols, stride int)       {}
func scaleShiftSIMD(dst, x *float32, n int, scale, shift float32) {}
func mulAddSIMD(dst, a, b, c *float32, n int)                     {}
func geluSIMD(dst, x *float32, n int)                             {}
func geluBackwardSIMD(dx, dy, x *float32, n int)                  {}
func rotateSIMD(dst, x *float32, n int)                           {}
func quantizeSIMD(dst *uint8, x *float32, n int, scale float32)   {}
func transposeBlockSIMD(dst, x *float32, dstStride, xStride int)  {}

func sumSIMD(x *float32, n int) float32                             { return 0 }
func maxSumSIMD(a, b *float32, n int) float32                       { return 0 }
func maxSIMD(x *float32, n int, mask uint32) float32                { return 0 }
func expSumSIMD(x *float32, n int, greatest, scale float32) float32 { return 0 }

func sumRowsSIMD(dst, table *float32, rows *int32, count, width int, scale float32)           {}
func sumRowsInt8SIMD(dst *float32, table *int8, rows *int32, count, width int, scale float32) {}

func adamSIMD(weights, gradient, mean, square *float32, n int, rate, beta1, beta2, epsilon, keep, tiny float32) {
}
