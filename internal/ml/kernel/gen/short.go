package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// shortRows emits the kernels of the linear models and the tree decoder, whose rows are too short to gain from AVX-512.
func shortRows() {
	mulVec()
	maxSum()
	sumRows("sumRowsSIMD", "float32", 4, func(row Mem) { VADDPS(row, reg.Y0, reg.Y0) }, func() {})
	sumRows("sumRowsInt8SIMD", "int8", 1, func(row Mem) {
		VPMOVSXBD(row, reg.Y1)
		VPADDD(reg.Y1, reg.Y0, reg.Y0)
	}, func() { VCVTDQ2PS(reg.Y0, reg.Y0) })
}

// repeat emits a loop that runs at least once, while a counter that goes up by step from 0 is below a limit.
func repeat(label string, limit reg.Register, step int, body func(counter reg.Register)) {
	counter := GP64()
	XORQ(counter, counter)
	Label(label)
	body(counter)
	ADDQ(U8(step), counter)
	CMPQ(counter, limit)
	JLT(LabelRef(label))
}

func element(array, index reg.Register) Mem { return Mem{Base: array, Index: index, Scale: 4} }

func mulVec() {
	function("mulVecSIMD", "func(dst, m, x *float32, rows, cols, stride int)")
	dst, m, x := integer("dst"), integer("m"), integer("x")
	rows, cols, step := integer("rows"), integer("cols"), stride("stride")
	repeat("row", rows, 1, func(row reg.Register) {
		VXORPS(reg.Y0, reg.Y0, reg.Y0)
		VXORPS(reg.Y1, reg.Y1, reg.Y1)
		repeat("block", cols, 16, func(col reg.Register) {
			for i, sum := range []reg.Register{reg.Y0, reg.Y1} {
				VMOVUPS(element(m, col).Offset(i*avx2.bytes()), reg.Y2)
				VMULPS(element(x, col).Offset(i*avx2.bytes()), reg.Y2, reg.Y2)
				VADDPS(reg.Y2, sum, sum)
			}
		})
		VADDPS(reg.Y1, reg.Y0, reg.Y0)
		adding.foldEight()
		VMOVSS(reg.X0, element(dst, row))
		ADDQ(step, m)
	})
	finish()
}

// maxSum takes four at a time, and lets the last four overlap those before.
func maxSum() {
	function("maxSumSIMD", "func(a, b *float32, n int) float32")
	a, b, n := integer("a"), integer("b"), integer("n")
	VBROADCASTSS(bits(math.Float32bits(maximising.identity)), reg.X0)
	takeFour := func(from reg.Register) {
		VMOVUPS(element(a, from), reg.X1)
		VADDPS(element(b, from), reg.X1, reg.X1)
		VMAXPS(reg.X0, reg.X1, reg.X0)
	}
	CMPQ(n, U8(4))
	JLT(LabelRef("few"))
	SUBQ(U8(4), n)
	repeat("four", n, 4, takeFour)
	takeFour(n)
	maximising.foldFour()
	JMP(LabelRef("done"))
	Label("few")
	repeat("one", n, 1, func(i reg.Register) {
		VMOVSS(element(a, i), reg.X1)
		VADDSS(element(b, i), reg.X1, reg.X1)
		VMAXSS(reg.X0, reg.X1, reg.X0)
	})
	Label("done")
	Store(reg.X0, ReturnIndex(0))
	RET()
}

// sumRows gathers eight columns at a time in Y0.
func sumRows(name, elementType string, size uint8, add func(row Mem), toFloat func()) {
	function(name, "func(dst *float32, table *"+elementType+", rows *int32, count, width int, scale float32)")
	dst, table, rows, count, width := integer("dst"), integer("table"), integer("rows"), integer("count"), integer("width")
	scale := (&registers{avx2, 2}).argument("scale")
	repeat("columns", width, 8, func(col reg.Register) {
		VXORPS(reg.Y0, reg.Y0, reg.Y0)
		repeat("row", count, 1, func(i reg.Register) {
			offset := GP64()
			MOVLQSX(element(rows, i), offset)
			IMULQ(width, offset)
			add(Mem{Base: table, Index: offset, Scale: size})
		})
		toFloat()
		VMULPS(scale, reg.Y0, reg.Y0)
		VMOVUPS(reg.Y0, element(dst, col))
		ADDQ(U8(8*size), table)
	})
	finish()
}
