package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// lanes is how many float32 values an instruction takes. A kernel is written
// once, for any width. Vector registers are numbered by hand, so that AVX2 code
// cannot be given one that only AVX-512 has.
type lanes int

const (
	avx512 lanes = 16
	avx2   lanes = 8
	scalar lanes = 1 // the lowest lane of an XMM register
)

func (w lanes) bytes() int { return 4 * int(w) }

func (w lanes) register(number int) reg.Register {
	if w != avx512 && number >= 16 {
		panic("out of vector registers")
	}
	spec := map[lanes]reg.Spec{avx512: reg.S512, avx2: reg.S256, scalar: reg.S128}[w]
	return reg.Vector.Lookup(reg.Index(number), spec)
}

func (w lanes) move(from, to Op) {
	if w == scalar {
		VMOVSS(from, to)
	} else {
		VMOVUPS(from, to)
	}
}

// registers hands out the vector registers of one width.
type registers struct {
	lanes
	used int
}

func (r *registers) next() reg.Register {
	r.used++
	return r.register(r.used - 1)
}

func (r *registers) load(from Mem) reg.Register {
	v := r.next()
	r.move(from, v)
	return v
}

func (r *registers) broadcast(from Mem) reg.Register {
	v := r.next()
	VBROADCASTSS(from, v)
	return v
}

func (r *registers) constant(x float32) reg.Register { return r.broadcast(bits(math.Float32bits(x))) }

func (r *registers) constants(xs ...float32) (vs []reg.Register) {
	for _, x := range xs {
		vs = append(vs, r.constant(x))
	}
	return vs
}

// argument broadcasts a float32 parameter.
func (r *registers) argument(name string) reg.Register {
	resolved, err := Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return r.broadcast(resolved.Addr)
}

var pool = map[uint32]Mem{}

// bits returns the address of a 32-bit constant.
func bits(value uint32) Mem {
	if _, ok := pool[value]; !ok {
		pool[value] = ConstData(fmt.Sprintf("x%08x", value), U32(value))
	}
	return pool[value]
}

const allButSign = 0x7fffffff

func function(name, signature string) {
	TEXT(name, NOSPLIT, signature)
	Pragma("noescape")
}

func finish() {
	VZEROUPPER()
	RET()
}

func integer(name string) reg.Register { return Load(Param(name), GP64()) }

// stride loads a distance in float32 values, as bytes.
func stride(name string) reg.Register {
	r := integer(name)
	SHLQ(U8(2), r)
	return r
}

// sweep walks over arrays of n elements: with the widest registers that the
// processor has, then with narrower ones for what is left.
type sweep struct{ index, n reg.Register }

func newSweep(name, signature string) sweep {
	function(name, signature)
	s := sweep{GP64(), integer("n")}
	XORQ(s.index, s.index)
	return s
}

// array returns the address of the current element of a float32 parameter.
func (s sweep) array(name string) Mem { return Mem{Base: integer(name), Index: s.index, Scale: 4} }

// loop emits the loop of one width, which takes step elements at a time.
// prepare sets constants up, and returns the loop's body. after runs only if that did.
func (s sweep) loop(r *registers, step int, prepare func(*registers) func(), after ...func()) {
	again, done := fmt.Sprint("loop", r.lanes), fmt.Sprint("done", r.lanes)
	if r.lanes == avx512 {
		CMPB(NewDataAddr(Symbol{Name: "·useAVX512"}, 0), U8(0))
		JEQ(LabelRef(done))
	}
	last := GP64()
	LEAQ(Mem{Base: s.n, Disp: -step}, last)
	CMPQ(s.index, last)
	JGT(LabelRef(done))
	body := prepare(r)
	Label(again)
	body()
	ADDQ(U8(step), s.index)
	CMPQ(s.index, last)
	JLE(LabelRef(again))
	for _, emit := range after {
		emit()
	}
	Label(done)
}

func (s sweep) each(prepare func(*registers) func()) {
	for _, w := range []lanes{avx512, avx2, scalar} {
		s.loop(&registers{lanes: w}, int(w), prepare)
	}
	finish()
}

// reduction joins values into one. AVX-512 keeps several chains of them, to hide the latency of join.
type reduction struct {
	identity float32
	join     func(...Op)
	chains   int
}

// reduce returns the join of the values that prepare's result gives, for the elements so many bytes on.
func (s sweep) reduce(how reduction, prepare func(*registers) func(offset int) reg.Register) {
	identity := bits(math.Float32bits(how.identity))
	VBROADCASTSS(identity, avx2.register(0))
	s.loop(&registers{avx512, 1 + how.chains}, how.chains*int(avx512), func(r *registers) func() {
		for chain := range how.chains {
			VBROADCASTSS(identity, r.register(1+chain))
		}
		value := prepare(r)
		return func() {
			for chain := range how.chains {
				how.join(value(chain*r.bytes()), r.register(1+chain), r.register(1+chain))
			}
		}
	}, how.foldChains)
	single := func(r *registers) func() {
		value := prepare(r)
		return func() { how.join(value(0), r.register(0), r.register(0)) }
	}
	s.loop(&registers{avx2, 1}, int(avx2), single)
	how.foldEight()
	s.loop(&registers{scalar, 1}, 1, single)
	Store(reg.X0, ReturnIndex(0))
	finish()
}

// foldChains joins the chains of AVX-512 into Y0.
func (how reduction) foldChains() {
	for chain := 1; chain < how.chains; chain++ {
		how.join(avx512.register(1+chain), reg.Z1, reg.Z1)
	}
	VEXTRACTF32X8(U8(1), reg.Z1, reg.Y0)
	how.join(reg.Y1, reg.Y0, reg.Y0)
}

// foldEight joins the lanes of Y0 into its lowest.
func (how reduction) foldEight() {
	VEXTRACTF128(U8(1), reg.Y0, reg.X1)
	how.join(reg.X1, reg.X0, reg.X0)
	how.foldFour()
}

func (how reduction) foldFour() {
	VMOVHLPS(reg.X0, reg.X0, reg.X1)
	how.join(reg.X1, reg.X0, reg.X0)
	VMOVSHDUP(reg.X0, reg.X1)
	how.join(reg.X1, reg.X0, reg.X0)
}

// horner sets p to a polynomial of x, given its coefficients from the highest power down.
func horner(p, x reg.Register, coefficients []reg.Register) {
	VMOVAPS(coefficients[0], p)
	for _, c := range coefficients[1:] {
		VFMADD213PS(c, x, p)
	}
}
