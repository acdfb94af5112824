//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define ROW_SHIFT 7
#define INPUT(i) ((i)*(const_Counts<<ROW_SHIFT))

// ADD_ROW adds to Y0-Y3 the row that the byte at count selects for input i.
#define ADD_ROW(count, i) \
	MOVBQZX count, AX                     \
	SHLQ    $ROW_SHIFT, AX                \
	VPADDW  (INPUT(i))(SI)(AX*1), Y0, Y0    \
	VPADDW  (INPUT(i)+32)(SI)(AX*1), Y1, Y1 \
	VPADDW  (INPUT(i)+64)(SI)(AX*1), Y2, Y2 \
	VPADDW  (INPUT(i)+96)(SI)(AX*1), Y3, Y3

// ADD_PITS adds the rows of the six pits packed in DX, as inputs i to i+5.
#define ADD_PITS(i) \
	ADD_ROW(DX, i); SHRQ $8, DX   \
	ADD_ROW(DX, i+1); SHRQ $8, DX \
	ADD_ROW(DX, i+2); SHRQ $8, DX \
	ADD_ROW(DX, i+3); SHRQ $8, DX \
	ADD_ROW(DX, i+4); SHRQ $8, DX \
	ADD_ROW(DX, i+5)

// WEIGH clamps and squares 16 hidden units, and adds them to the outputs in Y8 and Y9.
#define WEIGH(units, offset) \
	VPMAXSW  Y10, units, units                       \
	VPMINSW  Y11, units, units                       \
	VPSLLW   $(16-const_squareShift), units, Y4      \
	VPMULHUW Y4, units, units                        \
	VPMADDWD (Block_Out+offset)(SI), units, Y4       \
	VPMADDWD (Block_Out+128+offset)(SI), units, Y5   \
	VPADDD   Y4, Y8, Y8                              \
	VPADDD   Y5, Y9, Y9

DATA hiddenMost<>(SB)/4, $(const_HiddenMost<<16|const_HiddenMost)
GLOBL hiddenMost<>(SB), RODATA|NOPTR, $4

TEXT ·runAVX2(SB), NOSPLIT, $0-56
	MOVQ         net_base+0(FP), SI
	MOVQ         net_len+8(FP), CX
	MOVQ         context+40(FP), BX
	SHLQ         $ROW_SHIFT, BX
	VPXOR        Y8, Y8, Y8
	VPXOR        Y9, Y9, Y9
	VPXOR        Y10, Y10, Y10
	VPBROADCASTD hiddenMost<>(SB), Y11

block:
	VMOVDQU (INPUT(12))(SI)(BX*1), Y0
	VMOVDQU (INPUT(12)+32)(SI)(BX*1), Y1
	VMOVDQU (INPUT(12)+64)(SI)(BX*1), Y2
	VMOVDQU (INPUT(12)+96)(SI)(BX*1), Y3
	MOVQ    own+24(FP), DX
	ADD_PITS(0)
	MOVQ    other+32(FP), DX
	ADD_PITS(6)
	WEIGH(Y0, 0)
	WEIGH(Y1, 32)
	WEIGH(Y2, 64)
	WEIGH(Y3, 96)
	ADDQ    $Block__size, SI
	DECQ    CX
	JNZ     block

	VPHADDD      Y9, Y8, Y8
	VEXTRACTI128 $1, Y8, X9
	VPADDD       X9, X8, X8
	VPHADDD      X8, X8, X8
	VMOVQ        X8, AX
	VZEROUPPER
	MOVL         AX, first+48(FP)
	SHRQ         $32, AX
	MOVL         AX, second+52(FP)
	RET
