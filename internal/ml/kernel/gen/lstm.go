package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// cell fuses no product with a sum, so that it gives the bits of the portable form.
func cell() {
	s := newSweep("cellSIMD", "func(out, after, before, gates *float32, n int)")
	out, after, before, forgets := s.array("out"), s.array("after"), s.array("before"), s.array("gates")
	following := func(gates Mem) Mem {
		next := GP64()
		LEAQ(Mem{Base: gates.Base, Index: s.n, Scale: 4}, next)
		gates.Base = next
		return gates
	}
	candidates := following(forgets)
	outputs := following(candidates)
	s.each(func(r *registers) func() {
		half, high, low := r.constant(0.5), r.constant(3.6), r.constant(-3.6)
		c105, c945, c15, c420 := r.constant(105), r.constant(945), r.constant(15), r.constant(420)
		square, p := r.next(), r.next()
		tanh := func(x reg.Register) {
			VMINPS(high, x, x)
			VMAXPS(low, x, x)
			VMULPS(x, x, square)
			VADDPS(c105, square, p)
			VMULPS(square, p, p)
			VADDPS(c945, p, p)
			VMULPS(p, x, x)
			VMULPS(c15, square, p)
			VADDPS(c420, p, p)
			VMULPS(square, p, p)
			VADDPS(c945, p, p)
			VDIVPS(p, x, x)
		}
		sigmoid := func(x reg.Register) {
			VMULPS(half, x, x)
			tanh(x)
			VMULPS(half, x, x)
			VADDPS(half, x, x)
		}
		activate := func(gates Mem, activation func(reg.Register)) reg.Register {
			v := r.load(gates)
			activation(v)
			r.move(v, gates)
			return v
		}
		return func() {
			forget, candidate, output := activate(forgets, sigmoid), activate(candidates, tanh), activate(outputs, sigmoid)
			memory := r.load(before)
			VSUBPS(candidate, memory, memory)
			VMULPS(forget, memory, memory)
			VADDPS(candidate, memory, memory)
			r.move(memory, after)
			VMULPS(output, memory, memory)
			r.move(memory, out)
		}
	})
}
