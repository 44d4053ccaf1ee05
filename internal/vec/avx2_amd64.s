//go:build !purego

#include "textflag.h"

// Every count is positive, and those of elements are multiples of 8.

#define NEXT(label) ADDQ $8, AX; CMPQ AX, CX; JLT label
#define CONSTANT(bits, x, y) MOVL $bits, AX; VMOVD AX, x; VPBROADCASTD x, y
#define ZERO(y) VPXOR y, y, y
#define ZERO8 ZERO(Y0); ZERO(Y1); ZERO(Y2); ZERO(Y3); ZERO(Y4); ZERO(Y5); ZERO(Y6); ZERO(Y7)

TEXT ·axpyAVX2(SB), NOSPLIT, $0-28
	MOVQ dst+0(FP), DI
	MOVQ x+8(FP), SI
	MOVQ n+16(FP), CX
	VBROADCASTSS scale+24(FP), Y1
	XORQ AX, AX
loop:
	VMULPS (SI)(AX*4), Y1, Y0
	VADDPS (DI)(AX*4), Y0, Y0
	VMOVUPS Y0, (DI)(AX*4)
	NEXT(loop)
	VZEROUPPER
	RET

TEXT ·axpyInt8AVX2(SB), NOSPLIT, $0-28
	MOVQ dst+0(FP), DI
	MOVQ row+8(FP), SI
	MOVQ n+16(FP), CX
	VBROADCASTSS scale+24(FP), Y1
	XORQ AX, AX
loop:
	VPMOVSXBD (SI)(AX*1), Y0
	VCVTDQ2PS Y0, Y0
	VMULPS Y0, Y1, Y0
	VADDPS (DI)(AX*4), Y0, Y0
	VMOVUPS Y0, (DI)(AX*4)
	NEXT(loop)
	VZEROUPPER
	RET

TEXT ·mulAVX2(SB), NOSPLIT, $0-24
	MOVQ dst+0(FP), DI
	MOVQ x+8(FP), SI
	MOVQ n+16(FP), CX
	XORQ AX, AX
loop:
	VMOVUPS (SI)(AX*4), Y0
	VMULPS (DI)(AX*4), Y0, Y0
	VMOVUPS Y0, (DI)(AX*4)
	NEXT(loop)
	VZEROUPPER
	RET

TEXT ·keepPositiveAVX2(SB), NOSPLIT, $0-24
	MOVQ dst+0(FP), DI
	MOVQ x+8(FP), SI
	MOVQ n+16(FP), CX
	ZERO(Y1)
	XORQ AX, AX
loop:
	VCMPPS $1, (SI)(AX*4), Y1, Y0 // 0 < x
	VANDPS (DI)(AX*4), Y0, Y0
	VMOVUPS Y0, (DI)(AX*4)
	NEXT(loop)
	VZEROUPPER
	RET

TEXT ·quantizeAVX2(SB), NOSPLIT, $0-28
	MOVQ dst+0(FP), DI
	MOVQ x+8(FP), SI
	MOVQ n+16(FP), CX
	VBROADCASTSS scale+24(FP), Y2
	CONSTANT(0x46fffe00, X3, Y3) // 32767
	CONSTANT(0xc6fffe00, X4, Y4) // -32767
	XORQ AX, AX
loop:
	VMULPS (SI)(AX*4), Y2, Y0
	VMINPS Y3, Y0, Y0
	VMAXPS Y4, Y0, Y0
	VCVTPS2DQ Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPACKSSDW X1, X0, X0
	VMOVDQU X0, (DI)(AX*2)
	NEXT(loop)
	VZEROUPPER
	RET

// cols is a multiple of 16.
TEXT ·mulVecAVX2(SB), NOSPLIT, $0-48
	MOVQ dst+0(FP), DI
	MOVQ m+8(FP), SI
	MOVQ x+16(FP), DX
	MOVQ rows+24(FP), BX
	MOVQ cols+32(FP), CX
	MOVQ stride+40(FP), R8
row:
	ZERO(Y0)
	ZERO(Y1)
	XORQ AX, AX
loop:
	VMOVUPS (SI)(AX*4), Y2
	VMOVUPS 32(SI)(AX*4), Y3
	VMULPS (DX)(AX*4), Y2, Y2
	VMULPS 32(DX)(AX*4), Y3, Y3
	VADDPS Y2, Y0, Y0
	VADDPS Y3, Y1, Y1
	ADDQ $16, AX
	CMPQ AX, CX
	JLT loop
	VADDPS Y1, Y0, Y0
	VEXTRACTF128 $1, Y0, X1
	VADDPS X1, X0, X0
	VMOVHLPS X0, X0, X1
	VADDPS X1, X0, X0
	VMOVSHDUP X0, X1
	VADDSS X1, X0, X0
	VMOVSS X0, (DI)
	ADDQ $4, DI
	LEAQ (SI)(R8*4), SI
	DECQ BX
	JNZ row
	VZEROUPPER
	RET

#define FLOAT_ROW(a, left, right) \
	VBROADCASTSS a, Y10; \
	VFMADD231PS Y8, Y10, left; \
	VFMADD231PS Y9, Y10, right

#define FLOAT_STORE(left, right) \
	VADDPS (DI), left, left; \
	VADDPS 32(DI), right, right; \
	VMOVUPS left, (DI); \
	VMOVUPS right, 32(DI); \
	LEAQ (DI)(R8*4), DI; \
	ADDQ R9, SI

#define FLOAT_START ZERO8; MOVQ SI, AX; MOVQ R13, DX; MOVQ R14, CX
#define FLOAT_LOAD VMOVUPS (DX), Y8; VMOVUPS 32(DX), Y9
#define FLOAT_NEXT(label) ADDQ R10, AX; ADDQ R11, DX; DECQ CX; JNZ label

// A strip of 16 columns: four rows at a time, then two, then one.
TEXT ·mulAddAVX2(SB), NOSPLIT, $0-72
	MOVQ dst+0(FP), DI
	MOVQ a+8(FP), SI
	MOVQ b+16(FP), R13
	MOVQ rows+24(FP), BX
	MOVQ depth+32(FP), R14
	MOVQ dstStride+40(FP), R8
	MOVQ rowStep+48(FP), R9
	MOVQ depthStep+56(FP), R10
	MOVQ bStride+64(FP), R11
	SHLQ $2, R9
	SHLQ $2, R10
	SHLQ $2, R11
	LEAQ (R9)(R9*2), R12
four:
	CMPQ BX, $4
	JLT two
	FLOAT_START
	PCALIGN $32
loop4:
	FLOAT_LOAD
	FLOAT_ROW((AX), Y0, Y1)
	FLOAT_ROW((AX)(R9*1), Y2, Y3)
	FLOAT_ROW((AX)(R9*2), Y4, Y5)
	FLOAT_ROW((AX)(R12*1), Y6, Y7)
	FLOAT_NEXT(loop4)
	FLOAT_STORE(Y0, Y1)
	FLOAT_STORE(Y2, Y3)
	FLOAT_STORE(Y4, Y5)
	FLOAT_STORE(Y6, Y7)
	SUBQ $4, BX
	JMP four
two:
	TESTQ $2, BX
	JZ one
	FLOAT_START
loop2:
	FLOAT_LOAD
	FLOAT_ROW((AX), Y0, Y1)
	FLOAT_ROW((AX)(R9*1), Y2, Y3)
	FLOAT_NEXT(loop2)
	FLOAT_STORE(Y0, Y1)
	FLOAT_STORE(Y2, Y3)
one:
	TESTQ $1, BX
	JZ done
	FLOAT_START
loop1:
	FLOAT_LOAD
	FLOAT_ROW((AX), Y0, Y1)
	FLOAT_NEXT(loop1)
	FLOAT_STORE(Y0, Y1)
done:
	VZEROUPPER
	RET

#define FIXED_ROW(x, left, right) \
	VPBROADCASTD x, Y10; \
	VPMADDWD Y8, Y10, Y11; \
	VPMADDWD Y9, Y10, Y12; \
	VPADDD Y11, left, left; \
	VPADDD Y12, right, right

#define FIXED_HALF(sum, bias, offset) \
	VCVTDQ2PS sum, sum; \
	VMULPS Y13, sum, sum; \
	VADDPS bias, sum, sum; \
	VMOVUPS sum, offset(DI)

#define FIXED_STORE(left, right) \
	FIXED_HALF(left, (R10), 0); \
	FIXED_HALF(right, 32(R10), 32); \
	LEAQ (DI)(R8*4), DI; \
	ADDQ R9, SI

#define FIXED_START ZERO8; MOVQ SI, AX; MOVQ R13, DX; LEAQ (SI)(R9*1), CX
#define FIXED_LOAD(offset) VMOVDQU offset(DX), Y8; VMOVDQU (offset+32)(DX), Y9
#define FIXED_NEXT(label) ADDQ $128, DX; NEXT(label)
#define FIXED_ROWS2(offset) FIXED_ROW(offset(AX), Y0, Y1); FIXED_ROW(offset(AX)(R9*1), Y2, Y3)
#define FIXED_ROWS4(offset) FIXED_ROWS2(offset); FIXED_ROW(offset(AX)(R9*2), Y4, Y5); FIXED_ROW(offset(AX)(R12*1), Y6, Y7)

// One tile of outputs: four rows at a time, then two, then one.
TEXT ·affineAVX2(SB), NOSPLIT, $0-60
	MOVQ dst+0(FP), DI
	MOVQ x+8(FP), SI
	MOVQ tile+16(FP), R13
	MOVQ bias+24(FP), R10
	MOVQ rows+32(FP), BX
	MOVQ inputs+40(FP), R9
	MOVQ stride+48(FP), R8
	VBROADCASTSS scale+56(FP), Y13
	SHLQ $1, R9
	LEAQ (R9)(R9*2), R12
four:
	CMPQ BX, $4
	JLT two
	FIXED_START
	PCALIGN $32
loop4:
	FIXED_LOAD(0)
	FIXED_ROWS4(0)
	FIXED_LOAD(64)
	FIXED_ROWS4(4)
	FIXED_NEXT(loop4)
	FIXED_STORE(Y0, Y1)
	FIXED_STORE(Y2, Y3)
	FIXED_STORE(Y4, Y5)
	FIXED_STORE(Y6, Y7)
	SUBQ $4, BX
	JMP four
two:
	TESTQ $2, BX
	JZ one
	FIXED_START
loop2:
	FIXED_LOAD(0)
	FIXED_ROWS2(0)
	FIXED_LOAD(64)
	FIXED_ROWS2(4)
	FIXED_NEXT(loop2)
	FIXED_STORE(Y0, Y1)
	FIXED_STORE(Y2, Y3)
one:
	TESTQ $1, BX
	JZ done
	FIXED_START
loop1:
	FIXED_LOAD(0)
	FIXED_ROW(0(AX), Y0, Y1)
	FIXED_LOAD(64)
	FIXED_ROW(4(AX), Y0, Y1)
	FIXED_NEXT(loop1)
	FIXED_STORE(Y0, Y1)
done:
	VZEROUPPER
	RET

#define TANH(x) \
	VMINPS Y8, x, x; \
	VMAXPS Y9, x, x; \
	VMULPS x, x, Y3; \
	VADDPS Y10, Y3, Y4; \
	VMULPS Y3, Y4, Y4; \
	VADDPS Y11, Y4, Y4; \
	VMULPS Y4, x, x; \
	VMULPS Y12, Y3, Y4; \
	VADDPS Y13, Y4, Y4; \
	VMULPS Y3, Y4, Y4; \
	VADDPS Y11, Y4, Y4; \
	VDIVPS Y4, x, x

#define SIGMOID(x) VMULPS Y7, x, x; TANH(x); VMULPS Y7, x, x; VADDPS Y7, x, x

TEXT ·cellAVX2(SB), NOSPLIT, $0-48
	MOVQ out+0(FP), DI
	MOVQ after+8(FP), DX
	MOVQ before+16(FP), SI
	MOVQ gates+24(FP), R8
	MOVQ n+32(FP), CX
	MOVQ stride+40(FP), BX
	LEAQ (R8)(BX*4), R9
	LEAQ (R9)(BX*4), R10
	CONSTANT(0x3f000000, X7, Y7)   // 0.5
	CONSTANT(0x40666666, X8, Y8)   // 3.6
	CONSTANT(0xc0666666, X9, Y9)   // -3.6
	CONSTANT(0x42d20000, X10, Y10) // 105
	CONSTANT(0x446c4000, X11, Y11) // 945
	CONSTANT(0x41700000, X12, Y12) // 15
	CONSTANT(0x43d20000, X13, Y13) // 420
	XORQ AX, AX

	// A loop for each gate, as short loops overlap their divisions better.
forget:
	VMOVUPS (R8)(AX*4), Y0
	SIGMOID(Y0)
	VMOVUPS Y0, (R8)(AX*4)
	NEXT(forget)
	XORQ AX, AX
output:
	VMOVUPS (R10)(AX*4), Y0
	SIGMOID(Y0)
	VMOVUPS Y0, (R10)(AX*4)
	NEXT(output)
	XORQ AX, AX
candidate:
	VMOVUPS (R9)(AX*4), Y1
	TANH(Y1)
	VMOVUPS Y1, (R9)(AX*4)
	VMOVUPS (SI)(AX*4), Y0
	VSUBPS Y1, Y0, Y0
	VMULPS (R8)(AX*4), Y0, Y0
	VADDPS Y1, Y0, Y0
	VMOVUPS Y0, (DX)(AX*4)
	VMULPS (R10)(AX*4), Y0, Y0
	VMOVUPS Y0, (DI)(AX*4)
	NEXT(candidate)
	VZEROUPPER
	RET

TEXT ·adamAVX2(SB), NOSPLIT, $0-48
	MOVQ weights+0(FP), DI
	MOVQ gradient+8(FP), SI
	MOVQ mean+16(FP), R8
	MOVQ square+24(FP), R9
	MOVQ n+32(FP), CX
	MOVQ settings+40(FP), BX
	VBROADCASTSS 0(BX), Y8         // Rate
	VBROADCASTSS 4(BX), Y9         // Beta1
	VBROADCASTSS 8(BX), Y10        // Beta2
	VBROADCASTSS 12(BX), Y11       // Epsilon
	VBROADCASTSS 16(BX), Y12       // Keep
	CONSTANT(0x26901d7d, X13, Y13) // tinyGradient
	XORQ AX, AX
loop:
	VADDPS (SI)(AX*4), Y13, Y0
	VMOVUPS (R8)(AX*4), Y1
	VSUBPS Y0, Y1, Y1
	VMULPS Y9, Y1, Y1
	VADDPS Y0, Y1, Y1
	VMOVUPS Y1, (R8)(AX*4)
	VMULPS Y0, Y0, Y0
	VMOVUPS (R9)(AX*4), Y2
	VSUBPS Y0, Y2, Y2
	VMULPS Y10, Y2, Y2
	VADDPS Y0, Y2, Y2
	VMOVUPS Y2, (R9)(AX*4)
	VSQRTPS Y2, Y2
	VADDPS Y11, Y2, Y2
	VMULPS Y8, Y1, Y1
	VDIVPS Y2, Y1, Y1
	VMULPS (DI)(AX*4), Y12, Y0
	VSUBPS Y1, Y0, Y0
	VMOVUPS Y0, (DI)(AX*4)
	NEXT(loop)
	VZEROUPPER
	RET

// n is any positive count. The last load overlaps the one before.
TEXT ·maxSumAVX2(SB), NOSPLIT, $0-28
	MOVQ a+0(FP), SI
	MOVQ b+8(FP), DI
	MOVQ n+16(FP), CX
	CONSTANT(0xff800000, X0, Y0) // -Inf
	CMPQ CX, $4
	JLT short
	SUBQ $4, CX
	XORQ AX, AX
loop:
	VMOVUPS (SI)(AX*4), X1
	VADDPS (DI)(AX*4), X1, X1
	VMAXPS X0, X1, X0
	ADDQ $4, AX
	CMPQ AX, CX
	JLT loop
	VMOVUPS (SI)(CX*4), X1
	VADDPS (DI)(CX*4), X1, X1
	VMAXPS X0, X1, X0
	VMOVHLPS X0, X0, X1
	VMAXPS X0, X1, X0
	VMOVSHDUP X0, X1
	VMAXSS X0, X1, X0
	JMP done
short:
	VMOVSS -4(SI)(CX*4), X1
	VADDSS -4(DI)(CX*4), X1, X1
	VMAXSS X0, X1, X0
	DECQ CX
	JNZ short
done:
	VMOVSS X0, ret+24(FP)
	VZEROUPPER
	RET
