package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func quantizing() {
	rotate()
	quantize()
}

// rotate is a Hadamard transform across 16 segments of n elements. The segments
// fill all of AVX2's registers, so a butterfly takes its sum as 2a - (a - b).
func rotate() {
	const segments = 16
	two := GLOBL("twos", RODATA|NOPTR)
	for lane := range int(avx512) {
		DATA(4*lane, F32(2))
	}
	s := newSweep("rotateSIMD", "func(dst, x *float32, n int)")
	dst, x, step := s.array("dst"), s.array("x"), stride("n")
	across := func(first Mem, visit func(segment int, at Mem)) {
		at := GP64()
		LEAQ(first, at)
		for segment := range segments {
			visit(segment, Mem{Base: at})
			ADDQ(step, at)
		}
	}
	s.each(func(r *registers) func() {
		return func() {
			across(x, func(segment int, at Mem) { r.move(at, r.register(segment)) })
			for half := 1; half < segments; half *= 2 {
				for i := range segments {
					if i&half == 0 {
						a, b := r.register(i), r.register(i+half)
						VSUBPS(b, a, b)
						VFMSUB132PS(two, b, a)
					}
				}
			}
			across(dst, func(segment int, at Mem) { r.move(r.register(segment), at) })
		}
	})
}

func quantize() {
	s := newSweep("quantizeSIMD", "func(dst *uint8, x *float32, n int, scale float32)")
	dst, x := Mem{Base: integer("dst"), Index: s.index, Scale: 1}, s.array("x")
	s.each(func(r *registers) func() {
		scale, zero := r.argument("scale"), r.constant(128)
		return func() {
			v, low, high := r.load(x), scalar.register(r.used-1), scalar.register(r.used)
			VMULPS(scale, v, v)
			VADDPS(zero, v, v)
			VCVTPS2DQ(v, v)
			storeBytes(r.lanes, v, low, high, dst)
		}
	})
}

// storeBytes narrows the integers of v, whose lowest lanes are low, to bytes.
func storeBytes(w lanes, v, low, spare reg.Register, dst Mem) {
	switch w {
	case avx512:
		VPMOVUSDB(v, dst)
	case avx2:
		VEXTRACTI128(U8(1), v, spare)
		VPACKSSDW(spare, low, low)
		VPACKUSWB(low, low, low)
		VMOVQ(low, dst)
	default:
		VPEXTRB(U8(0), low, dst)
	}
}
