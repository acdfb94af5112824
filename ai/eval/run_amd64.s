//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Both versions keep the input in DI, the output in DX, the inputs left in BX,
// the block in SI and the blocks left in CX.

#define ROW_SHIFT 8
#define ROWS(i) ((i)*(const_Counts<<ROW_SHIFT))

// SELECT puts in AX the offset of the row that input i selects.
#define SELECT(i) MOVBQZX (i)(DI), AX; SHLQ $ROW_SHIFT, AX

// LATER_ROWS applies ADD to each input but the first.
#define LATER_ROWS(ADD) \
	ADD(1); ADD(2); ADD(3); ADD(4); ADD(5); ADD(6); ADD(7) \
	ADD(8); ADD(9); ADD(10); ADD(11); ADD(12); ADD(13); ADD(14)

// WEIGH clamps and squares hidden units, and adds them to the two sums.
#define WEIGH(units, offset, zero, most, scratch, first, second) \
	VPMAXSW  zero, units, units                         \
	VPMINSW  most, units, units                         \
	VPSLLW   $(16-const_squareShift), units, scratch    \
	VPMULHUW scratch, units, units                      \
	VPMADDWD (Block_Out+offset)(SI), units, scratch     \
	VPMADDWD (Block_Out+256+offset)(SI), units, units   \
	VPADDD   scratch, first, first                      \
	VPADDD   units, second, second

// INTERLEAVE leaves parts of the first sum in its even lanes, and of the second in the odd.
#define INTERLEAVE(first, second, scratch) \
	VPUNPCKHDQ second, first, scratch \
	VPUNPCKLDQ second, first, first   \
	VPADDD     scratch, first, first

// FINISH adds up the interleaved lanes of Y8, stores the output, and moves to the next input.
#define FINISH \
	VEXTRACTI128 $1, Y8, X9 \
	VPADDD       X9, X8, X8 \
	VPUNPCKHQDQ  X8, X8, X9 \
	VPADDD       X9, X8, X8 \
	VMOVQ        X8, (DX)   \
	ADDQ         $Input__size, DI \
	ADDQ         $(4*const_Outputs), DX

DATA hiddenMost<>(SB)/4, $(const_HiddenMost<<16|const_HiddenMost)
GLOBL hiddenMost<>(SB), RODATA|NOPTR, $4

#define ADD_256(i) \
	SELECT(i)                              \
	VPADDW (ROWS(i)+0)(SI)(AX*1), Y0, Y0   \
	VPADDW (ROWS(i)+32)(SI)(AX*1), Y1, Y1  \
	VPADDW (ROWS(i)+64)(SI)(AX*1), Y2, Y2  \
	VPADDW (ROWS(i)+96)(SI)(AX*1), Y3, Y3  \
	VPADDW (ROWS(i)+128)(SI)(AX*1), Y4, Y4 \
	VPADDW (ROWS(i)+160)(SI)(AX*1), Y5, Y5 \
	VPADDW (ROWS(i)+192)(SI)(AX*1), Y6, Y6 \
	VPADDW (ROWS(i)+224)(SI)(AX*1), Y7, Y7

TEXT ·runAVX2(SB), NOSPLIT, $0-40
	MOVQ         batch+24(FP), DI
	MOVQ         count+32(FP), BX
	LEAQ         Batch_Out(DI), DX
	VPXOR        Y10, Y10, Y10
	VPBROADCASTD hiddenMost<>(SB), Y11

input:
	MOVQ  net_base+0(FP), SI
	MOVQ  net_len+8(FP), CX
	VPXOR Y8, Y8, Y8
	VPXOR Y9, Y9, Y9

block:
	SELECT(0)
	VMOVDQU 0(SI)(AX*1), Y0
	VMOVDQU 32(SI)(AX*1), Y1
	VMOVDQU 64(SI)(AX*1), Y2
	VMOVDQU 96(SI)(AX*1), Y3
	VMOVDQU 128(SI)(AX*1), Y4
	VMOVDQU 160(SI)(AX*1), Y5
	VMOVDQU 192(SI)(AX*1), Y6
	VMOVDQU 224(SI)(AX*1), Y7
	LATER_ROWS(ADD_256)
	WEIGH(Y0, 0, Y10, Y11, Y12, Y8, Y9)
	WEIGH(Y1, 32, Y10, Y11, Y12, Y8, Y9)
	WEIGH(Y2, 64, Y10, Y11, Y12, Y8, Y9)
	WEIGH(Y3, 96, Y10, Y11, Y12, Y8, Y9)
	WEIGH(Y4, 128, Y10, Y11, Y12, Y8, Y9)
	WEIGH(Y5, 160, Y10, Y11, Y12, Y8, Y9)
	WEIGH(Y6, 192, Y10, Y11, Y12, Y8, Y9)
	WEIGH(Y7, 224, Y10, Y11, Y12, Y8, Y9)
	ADDQ    $Block__size, SI
	DECQ    CX
	JNZ     block

	INTERLEAVE(Y8, Y9, Y4)
	FINISH
	DECQ BX
	JNZ  input
	VZEROUPPER
	RET

#define ADD_512(i) \
	SELECT(i)                              \
	VPADDW (ROWS(i)+0)(SI)(AX*1), Z0, Z0   \
	VPADDW (ROWS(i)+64)(SI)(AX*1), Z1, Z1  \
	VPADDW (ROWS(i)+128)(SI)(AX*1), Z2, Z2 \
	VPADDW (ROWS(i)+192)(SI)(AX*1), Z3, Z3

TEXT ·runAVX512(SB), NOSPLIT, $0-40
	MOVQ         batch+24(FP), DI
	MOVQ         count+32(FP), BX
	LEAQ         Batch_Out(DI), DX
	VPXOR        Y10, Y10, Y10
	VPBROADCASTD hiddenMost<>(SB), Z11

input:
	MOVQ  net_base+0(FP), SI
	MOVQ  net_len+8(FP), CX
	VPXOR Y8, Y8, Y8
	VPXOR Y9, Y9, Y9

block:
	SELECT(0)
	VMOVDQU64 0(SI)(AX*1), Z0
	VMOVDQU64 64(SI)(AX*1), Z1
	VMOVDQU64 128(SI)(AX*1), Z2
	VMOVDQU64 192(SI)(AX*1), Z3
	LATER_ROWS(ADD_512)
	WEIGH(Z0, 0, Z10, Z11, Z12, Z8, Z9)
	WEIGH(Z1, 64, Z10, Z11, Z12, Z8, Z9)
	WEIGH(Z2, 128, Z10, Z11, Z12, Z8, Z9)
	WEIGH(Z3, 192, Z10, Z11, Z12, Z8, Z9)
	ADDQ      $Block__size, SI
	DECQ      CX
	JNZ       block

	INTERLEAVE(Z8, Z9, Z4)
	VEXTRACTI64X4 $1, Z8, Y9
	VPADDD        Y9, Y8, Y8
	FINISH
	DECQ          BX
	JNZ           input
	VZEROUPPER
	RET
