package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

var (
	adding     = reduction{0, VADDPS, 4}
	maximising = reduction{float32(math.Inf(-1)), VMAXPS, 4}
)

func elementwise() {
	axpy()
	axpyInt8()
	scaleShift()
	mulAdd()
	sum()
	keepPositive()
	maximum()
	adam()
}

func axpy() {
	s := newSweep("axpySIMD", "func(dst, x *float32, n int, scale float32)")
	dst, x := s.array("dst"), s.array("x")
	s.each(func(r *registers) func() {
		scale := r.argument("scale")
		return func() {
			v := r.load(x)
			VMULPS(scale, v, v)
			VADDPS(r.load(dst), v, v)
			r.move(v, dst)
		}
	})
}

func axpyInt8() {
	s := newSweep("axpyInt8SIMD", "func(dst *float32, row *int8, n int, scale float32)")
	dst, row := s.array("dst"), Mem{Base: integer("row"), Index: s.index, Scale: 1}
	s.each(func(r *registers) func() {
		scale := r.argument("scale")
		return func() {
			v := r.next()
			if r.lanes == scalar {
				VPBROADCASTB(row, v)
				VPMOVSXBD(v, v)
			} else {
				VPMOVSXBD(row, v)
			}
			VCVTDQ2PS(v, v)
			VMULPS(scale, v, v)
			VADDPS(r.load(dst), v, v)
			r.move(v, dst)
		}
	})
}

func keepPositive() {
	const lessThan = 1
	s := newSweep("keepPositiveSIMD", "func(dst, x *float32, n int)")
	dst, x := s.array("dst"), s.array("x")
	s.each(func(r *registers) func() {
		zero := r.constant(0)
		return func() {
			mask := r.load(x)
			if r.lanes == avx512 {
				VCMPPS(U8(lessThan), mask, zero, reg.K1)
				VPMOVM2D(reg.K1, mask)
			} else {
				VCMPPS(U8(lessThan), mask, zero, mask)
			}
			VANDPS(r.load(dst), mask, mask)
			r.move(mask, dst)
		}
	})
}

func scaleShift() {
	s := newSweep("scaleShiftSIMD", "func(dst, x *float32, n int, scale, shift float32)")
	dst, x := s.array("dst"), s.array("x")
	s.each(func(r *registers) func() {
		scale, shift := r.argument("scale"), r.argument("shift")
		return func() {
			v := r.load(x)
			VFMADD213PS(shift, scale, v)
			r.move(v, dst)
		}
	})
}

func mulAdd() {
	s := newSweep("mulAddSIMD", "func(dst, a, b, c *float32, n int)")
	dst, a, b, c := s.array("dst"), s.array("a"), s.array("b"), s.array("c")
	s.each(func(r *registers) func() {
		return func() {
			v := r.load(a)
			VFMADD213PS(r.load(c), r.load(b), v)
			r.move(v, dst)
		}
	})
}

func sum() {
	s := newSweep("sumSIMD", "func(x *float32, n int) float32")
	x := s.array("x")
	s.reduce(adding, func(r *registers) func(int) reg.Register {
		return func(offset int) reg.Register { return r.load(x.Offset(offset)) }
	})
}

// maximum masks the bits of each element first, so that it serves for magnitudes too.
func maximum() {
	s := newSweep("maxSIMD", "func(x *float32, n int, mask uint32) float32")
	x := s.array("x")
	s.reduce(maximising, func(r *registers) func(int) reg.Register {
		mask := r.argument("mask")
		return func(offset int) reg.Register {
			v := r.load(x.Offset(offset))
			VANDPS(mask, v, v)
			return v
		}
	})
}

func adam() {
	s := newSweep("adamSIMD",
		"func(weights, gradient, mean, square *float32, n int, rate, beta1, beta2, epsilon, keep, tiny float32)")
	weights, gradient, mean, square := s.array("weights"), s.array("gradient"), s.array("mean"), s.array("square")
	s.each(func(r *registers) func() {
		rate, beta1, beta2 := r.argument("rate"), r.argument("beta1"), r.argument("beta2")
		epsilon, keep, tiny := r.argument("epsilon"), r.argument("keep"), r.argument("tiny")
		decay := func(average Mem, sample, beta reg.Register) reg.Register {
			v := r.load(average)
			VSUBPS(sample, v, v)
			VFMADD213PS(sample, beta, v)
			r.move(v, average)
			return v
		}
		return func() {
			g := r.load(gradient)
			VADDPS(tiny, g, g)
			m := decay(mean, g, beta1)
			VMULPS(g, g, g)
			v := decay(square, g, beta2)
			VSQRTPS(v, v)
			VADDPS(epsilon, v, v)
			VDIVPS(v, m, m)
			w := r.load(weights)
			VMULPS(keep, w, w)
			VFNMADD231PS(rate, m, w)
			r.move(w, weights)
		}
	})
}
