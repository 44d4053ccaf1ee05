package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// tile is the block of a product that one call keeps in registers.
type tile struct {
	lanes
	rows, vectors int
}

func (t tile) name(kind string) string {
	instructions := map[lanes]string{avx512: "AVX512", avx2: "AVX2"}[t.lanes]
	return fmt.Sprintf("%sTile%dx%d%s", kind, t.rows, t.vectors*int(t.lanes), instructions)
}

func (t tile) sum(row, vector int) reg.Register { return t.register(row*t.vectors + vector) }

// spare hands out the registers that hold no sum.
func (t tile) spare() *registers { return &registers{t.lanes, t.rows * t.vectors} }

// eachRow visits the rows of a matrix in memory.
func (t tile) eachRow(matrix, strideName string, visit func(row int, at Mem)) {
	at, step := integer(matrix), stride(strideName)
	for row := range t.rows {
		visit(row, Mem{Base: at})
		ADDQ(step, at)
	}
}

// leftRows addresses the rows of the left operand, four from each base register.
type leftRows struct {
	bases        []reg.Register
	step, triple reg.Register
}

func newLeftRows(rows int, first, step reg.Register) leftRows {
	l := leftRows{[]reg.Register{first}, step, GP64()}
	LEAQ(Mem{Base: step, Index: step, Scale: 2}, l.triple)
	if rows > 4 {
		l.bases = append(l.bases, GP64())
		LEAQ(Mem{Base: first, Index: step, Scale: 4}, l.bases[1])
	}
	return l
}

func (l leftRows) at(row int) Mem {
	base := l.bases[row/4]
	return []Mem{
		{Base: base},
		{Base: base, Index: l.step, Scale: 1},
		{Base: base, Index: l.step, Scale: 2},
		{Base: base, Index: l.triple, Scale: 1},
	}[row%4]
}

func (l leftRows) advance(by Op) {
	for _, base := range l.bases {
		ADDQ(by, base)
	}
}

// step adds one outer product to the sums: four bytes of each left row, times a row of the right operand.
func (t tile) step(r *registers, left leftRows, right Mem, accumulate func(a, b, sum reg.Register)) {
	var columns []reg.Register
	for vector := range t.vectors {
		columns = append(columns, r.load(right.Offset(vector*t.bytes())))
	}
	a := r.next()
	for row := range t.rows {
		VBROADCASTSS(left.at(row), a)
		for vector, b := range columns {
			accumulate(a, b, t.sum(row, vector))
		}
	}
}

func floatTiles() {
	for _, rows := range []int{8, 4, 2, 1} {
		floatTile(tile{avx512, rows, 2})
		floatTile(tile{avx512, rows, 1})
	}
	for _, rows := range []int{4, 2, 1} {
		floatTile(tile{avx2, rows, 2})
	}
}

func floatTile(t tile) {
	function(t.name("float"),
		"func(dst, addend, a, b *float32, dstStride, addendStride, rowStep, depthStep, bStride, depth int)")
	t.eachRow("addend", "addendStride", func(row int, at Mem) {
		for vector := range t.vectors {
			VMOVUPS(at.Offset(vector*t.bytes()), t.sum(row, vector))
		}
	})
	left, depthStep := newLeftRows(t.rows, integer("a"), stride("rowStep")), stride("depthStep")
	b, bStride, depth := integer("b"), stride("bStride"), integer("depth")
	Label("loop")
	t.step(t.spare(), left, Mem{Base: b}, func(a, b, sum reg.Register) { VFMADD231PS(b, a, sum) })
	left.advance(depthStep)
	ADDQ(bStride, b)
	DECQ(depth)
	JNE(LabelRef("loop"))
	t.eachRow("dst", "dstStride", func(row int, at Mem) {
		for vector := range t.vectors {
			VMOVUPS(t.sum(row, vector), at.Offset(vector*t.bytes()))
		}
	})
	finish()
}

func int8Tiles() {
	for _, rows := range []int{8, 4, 2, 1} {
		int8Tile(tile{avx512, rows, 2})
	}
	for _, rows := range []int{3, 2, 1} {
		int8Tile(tile{avx2, rows, 2})
	}
}

// panelStep is the bytes that four inputs take in a panel of weights.
const panelStep = 4 * 32

// int8Tile also prefetches from ahead, so that the next panel arrives from memory meanwhile.
func int8Tile(t tile) {
	function(t.name("int8"), "func(dst, addend *float32, x *uint8, xScales *float32, panel *int8, scales *float32, "+
		"offsets *int32, ahead *int8, dstStride, addendStride, depth, aheadStep int)")
	t.eachRow("dst", "dstStride", func(_ int, at Mem) { PREFETCHT0(at) })
	offsets := Mem{Base: integer("offsets")}
	for row := range t.rows {
		for vector := range t.vectors {
			VMOVUPS(offsets.Offset(vector*t.bytes()), t.sum(row, vector))
		}
	}
	left, depth := newLeftRows(t.rows, integer("x"), integer("depth")), integer("depth")
	panel, ahead, aheadStep := integer("panel"), integer("ahead"), integer("aheadStep")
	Label("loop")
	quads := 1
	if t.lanes == avx2 {
		quads = quadsInRun
		t.run(left, Mem{Base: panel})
	} else {
		t.step(t.spare(), left, Mem{Base: panel}, func(a, b, sum reg.Register) { VPDPBUSD(b, a, sum) })
	}
	PREFETCHT1(Mem{Base: ahead})
	for range quads {
		ADDQ(aheadStep, ahead)
	}
	left.advance(U8(4 * quads))
	ADDQ(U32(panelStep*quads), panel)
	SUBQ(U8(4*quads), depth)
	JNE(LabelRef("loop"))
	t.dequantize()
	finish()
}

// quadsInRun is how many quads of inputs AVX2 sums in 16 bits before it widens
// them, which saves three multiplications in eight. The weights leave room for that.
const quadsInRun = 4

// run adds the products of one run of inputs to the sums.
func (t tile) run(left leftRows, panel Mem) {
	r := t.spare()
	var narrow []reg.Register
	for range t.rows * t.vectors {
		narrow = append(narrow, r.next())
	}
	columns, a, product := []reg.Register{r.next(), r.next()}, r.next(), r.next()
	for quad := range quadsInRun {
		for vector, b := range columns {
			VMOVUPS(panel.Offset(quad*panelStep+vector*t.bytes()), b)
		}
		for row := range t.rows {
			VBROADCASTSS(left.at(row).Offset(4*quad), a)
			for vector, b := range columns {
				if sum := narrow[row*t.vectors+vector]; quad == 0 {
					VPMADDUBSW(b, a, sum)
				} else {
					VPMADDUBSW(b, a, product)
					VPADDW(product, sum, sum)
				}
			}
		}
	}
	VBROADCASTSS(bits(0x00010001), a)
	for i, sum := range narrow {
		VPMADDWD(a, sum, sum)
		VPADDD(sum, t.register(i), t.register(i))
	}
}

func (t tile) dequantize() {
	r, xScales, scales := t.spare(), Mem{Base: integer("xScales")}, Mem{Base: integer("scales")}
	xScale := r.next()
	t.eachRow("addend", "addendStride", func(row int, at Mem) {
		VBROADCASTSS(xScales.Offset(4*row), xScale)
		for vector := range t.vectors {
			sum := t.sum(row, vector)
			VCVTDQ2PS(sum, sum)
			VMULPS(scales.Offset(vector*t.bytes()), sum, sum)
			VMULPS(xScale, sum, sum)
			VADDPS(at.Offset(vector*t.bytes()), sum, sum)
		}
	})
	t.eachRow("dst", "dstStride", func(row int, at Mem) {
		for vector := range t.vectors {
			VMOVUPS(t.sum(row, vector), at.Offset(vector*t.bytes()))
		}
	})
}

// transposing emits the transpose of an 8 by 8 block: pairs, then quadruples, then halves change places.
func transposing() {
	function("transposeBlockSIMD", "func(dst, x *float32, dstStride, xStride int)")
	block := tile{avx2, 8, 1}
	a, b := avx2.register, func(i int) reg.Register { return avx2.register(8 + i) }
	block.eachRow("x", "xStride", func(row int, at Mem) { VMOVUPS(at, a(row)) })
	for i := 0; i < 8; i += 2 {
		VUNPCKLPS(a(i+1), a(i), b(i))
		VUNPCKHPS(a(i+1), a(i), b(i+1))
	}
	for _, i := range []int{0, 1, 4, 5} {
		VUNPCKLPD(b(i+2), b(i), a(i+i%2))
		VUNPCKHPD(b(i+2), b(i), a(i+i%2+1))
	}
	block.eachRow("dst", "dstStride", func(row int, at Mem) {
		VPERM2F128(U8(0x20+0x11*(row/4)), a(row%4+4), a(row%4), b(0))
		VMOVUPS(b(0), at)
	})
	finish()
}
