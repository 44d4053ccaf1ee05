//go:build !purego

package vec

import "golang.org/x/sys/cpu"

var useAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA

//go:noescape
func axpyAVX2(dst, x *float32, n int, scale float32)

//go:noescape
func axpyInt8AVX2(dst *float32, row *int8, n int, scale float32)

//go:noescape
func mulAVX2(dst, x *float32, n int)

//go:noescape
func keepPositiveAVX2(dst, x *float32, n int)

//go:noescape
func quantizeAVX2(dst *int16, x *float32, n int, scale float32)

//go:noescape
func mulVecAVX2(dst, m, x *float32, rows, cols, stride int)

//go:noescape
func mulAddAVX2(dst, a, b *float32, rows, depth, dstStride, rowStep, depthStep, bStride int)

//go:noescape
func affineAVX2(dst *float32, x, tile *int16, bias *float32, rows, inputs, stride int, scale float32)

//go:noescape
func cellAVX2(out, after, before, gates *float32, n, stride int)

//go:noescape
func adamAVX2(weights, gradient, mean, square *float32, n int, settings *Adam)

//go:noescape
func maxSumAVX2(a, b *float32, n int) float32
