// Package kernel holds the vector and matrix arithmetic of the models.
//
// Each function has a portable form, which the build tag purego selects
// anywhere. On x86-64 it runs as AVX-512 or AVX2, and on arm64 the matrix
// products run as NEON. Operands that are too short cause a panic.
//
// What the built-in model predicts with gives the same bits on every processor:
// sums are taken in the same order, and no product is fused with a sum (that is
// what the float32 conversions are for). The last bits of Product, ScaleShift,
// MulAdd, Sum, GELU, Softmax and Adam depend on the processor.
package kernel

import "unsafe"

//go:generate go run -C gen . -out ../kernel_amd64.s -stubs ../stubs_amd64.go -pkg kernel

// require guards the assembly, which checks no bounds.
func require(ok bool) {
	if !ok {
		panic("kernel: shapes do not agree")
	}
}

// first returns the address that the assembly takes for an array of at least n elements.
func first[T float32 | uint8 | int8](x []T, n int) *T {
	require(len(x) >= n)
	return unsafe.SliceData(x)
}
