//go:build !purego

#include "textflag.h"

// Both kernels go through the rows once for each 8 columns.

#define LOAD_ARGUMENTS \
	MOVQ dst+0(FP), DI; MOVQ table+8(FP), SI; MOVQ rows+16(FP), DX; \
	MOVQ count+24(FP), CX; MOVQ n+32(FP), BX; MOVQ BX, R8; VBROADCASTSS scale+40(FP), Y2
#define ROW_OFFSET MOVL (DX)(AX*4), R9; IMULQ BX, R9
#define NEXT_ROW INCQ AX; CMPQ AX, CX; JLT row
#define STORE(step) VMULPS Y2, Y0, Y0; VMOVUPS Y0, (DI); ADDQ $32, DI; ADDQ $step, SI; SUBQ $8, R8; JGT columns

TEXT ·sumRowsAVX2(SB), NOSPLIT, $0-44
	LOAD_ARGUMENTS
columns:
	VPXOR Y0, Y0, Y0
	XORQ AX, AX
row:
	ROW_OFFSET
	VADDPS (SI)(R9*4), Y0, Y0
	NEXT_ROW
	STORE(32)
	VZEROUPPER
	RET

TEXT ·sumRowsInt8AVX2(SB), NOSPLIT, $0-44
	LOAD_ARGUMENTS
columns:
	VPXOR Y0, Y0, Y0
	XORQ AX, AX
row:
	ROW_OFFSET
	VPMOVSXBD (SI)(R9*1), Y1
	VPADDD Y1, Y0, Y0
	NEXT_ROW
	VCVTDQ2PS Y0, Y0
	STORE(8)
	VZEROUPPER
	RET
