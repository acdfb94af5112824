//go:build !purego

#include "textflag.h"

TEXT ·Prefetch(SB), NOSPLIT, $0-24
	MOVQ addresses_base+0(FP), SI
	MOVQ addresses_len+8(FP), CX
	JMP  next

load:
	MOVQ       (SI)(CX*8), AX
	PREFETCHT0 (AX)

next:
	DECQ CX
	JGE  load
	RET
