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
	scaleShift()
	mulAdd()
	sum()
	dot()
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

func dot() {
	s := newSweep("dotSIMD", "func(a, b *float32, n int) float32")
	a, b := s.array("a"), s.array("b")
	s.reduce(adding, func(r *registers) func(int) reg.Register {
		return func(offset int) reg.Register {
			v := r.load(a.Offset(offset))
			VMULPS(r.load(b.Offset(offset)), v, v)
			return v
		}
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
