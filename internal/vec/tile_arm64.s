//go:build !purego

#include "textflag.h"

// Go's assembler has no SMLAL or SMLAL2. They add the products of the low and the
// high halves of registers w and V20 to two registers of sums.
#define MULTIPLY(w, low, high) \
	WORD $(0x0e608000 | 20<<16 | w<<5 | low); \
	WORD $(0x4e608000 | 20<<16 | w<<5 | high)

#define ZERO(v) VEOR v.B16, v.B16, v.B16

TEXT ·tileSums(SB), NOSPLIT, $0-56
	MOVD sums+0(FP), R0
	MOVD x_base+8(FP), R1
	MOVD x_len+16(FP), R2
	MOVD tile_base+32(FP), R3
	ZERO(V0); ZERO(V1); ZERO(V2); ZERO(V3); ZERO(V4); ZERO(V5); ZERO(V6); ZERO(V7)
loop:
	VLD1R.P 4(R1), [V20.S4] // a pair of inputs, four times over
	VLD1.P 64(R3), [V16.H8, V17.H8, V18.H8, V19.H8]
	MULTIPLY(16, 0, 1)
	MULTIPLY(17, 2, 3)
	MULTIPLY(18, 4, 5)
	MULTIPLY(19, 6, 7)
	SUBS $2, R2
	BGT loop

	// Each output has two sums side by side, one for each input of a pair.
	VADDP V1.S4, V0.S4, V0.S4
	VADDP V3.S4, V2.S4, V1.S4
	VADDP V5.S4, V4.S4, V2.S4
	VADDP V7.S4, V6.S4, V3.S4
	VST1 [V0.S4, V1.S4, V2.S4, V3.S4], (R0)
	RET
