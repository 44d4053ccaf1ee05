package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These are minimax fits. The eighth power of the first is the normal
// distribution's tail beyond t, up to tailEnd. The second is 2^f for |f| ≤ 1/2.
// Both GELU and the exponential are then within 3e-6.
var (
	tailRoot = []float32{-0.000189720772, 0.0019315832, -0.00109045232, -0.0317357254, -0.0914894172, 0.917004844}
	exp2     = []float32{0.00957006301, 0.0559179335, 0.240247462, 0.693121807, 0.999999261}
)

const tailEnd = 5

func activations() {
	gelu()
	geluBackward()
	expSum()
}

// gelu is max(x, 0) - |x| tail(|x|).
func gelu() {
	s := newSweep("geluSIMD", "func(dst, x *float32, n int)")
	dst, x := s.array("dst"), s.array("x")
	s.each(func(r *registers) func() {
		coefficients, end, zero := r.constants(tailRoot...), r.constant(tailEnd), r.constant(0)
		magnitude := r.broadcast(bits(allButSign))
		return func() {
			v, t, p := r.load(x), r.next(), r.next()
			VANDPS(magnitude, v, t)
			VMINPS(end, t, t)
			horner(p, t, coefficients)
			for range 3 {
				VMULPS(p, p, p)
			}
			VMAXPS(v, zero, v)
			VFNMADD231PS(p, t, v)
			r.move(v, dst)
		}
	})
}

// geluBackward differentiates the same fit: 1/2 + sign(x) (1/2 - p^7 (p + 8 t p')).
func geluBackward() {
	s := newSweep("geluBackwardSIMD", "func(dx, dy, x *float32, n int)")
	dx, dy, x := s.array("dx"), s.array("dy"), s.array("x")
	s.each(func(r *registers) func() {
		coefficients, end, half, eight := r.constants(tailRoot...), r.constant(tailEnd), r.constant(0.5), r.constant(8)
		magnitude := r.broadcast(bits(allButSign))
		return func() {
			sign, t, p, slope := r.load(x), r.next(), r.next(), r.next()
			VANDPS(magnitude, sign, t)
			VXORPS(t, sign, sign)
			VMINPS(end, t, t)
			VMOVAPS(coefficients[0], slope)
			horner(p, t, coefficients[:2])
			for _, c := range coefficients[2:] {
				VFMADD213PS(p, t, slope)
				VFMADD213PS(c, t, p)
			}
			VMULPS(t, slope, slope)
			VFMADD213PS(p, eight, slope)
			for range 2 {
				VMULPS(p, slope, slope)
				VMULPS(p, p, p)
			}
			VFNMADD213PS(half, p, slope)
			VXORPS(sign, slope, slope)
			VADDPS(half, slope, slope)
			r.move(dy, t)
			VFMADD213PS(r.load(dx), t, slope)
			r.move(slope, dx)
		}
	})
}

// expSum replaces x by exp(scale (x - greatest)), and returns the sum.
func expSum() {
	const (
		rounding = 3 << 22 // adding it leaves a whole number in the low bits
		least    = -40     // later products stay clear of denormal numbers, which are slow
	)
	s := newSweep("expSumSIMD", "func(x *float32, n int, greatest, scale float32) float32")
	x := s.array("x")
	s.reduce(reduction{0, VADDPS, 1}, func(r *registers) func(int) reg.Register {
		greatest, scale := r.argument("greatest"), r.argument("scale")
		VMULPS(r.constant(math.Log2E), scale, scale)
		coefficients, magic, floor := r.constants(exp2...), r.constant(rounding), r.constant(least)
		return func(int) reg.Register {
			f, whole, p := r.load(x), r.next(), r.next()
			VSUBPS(greatest, f, f)
			VMULPS(scale, f, f)
			VMAXPS(floor, f, f)
			VADDPS(magic, f, whole)
			VSUBPS(magic, whole, p)
			VSUBPS(p, f, f)
			horner(p, f, coefficients)
			VPSLLD(U8(23), whole, whole)
			VPADDD(whole, p, p)
			r.move(p, x)
			return p
		}
	})
}
