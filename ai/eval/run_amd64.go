//go:build !purego

package eval

import (
	"golang.org/x/sys/cpu"

	"kalah/game"
)

func (n Net) run(own, other game.Row, context int) (first, second int32) {
	if cpu.X86.HasAVX2 {
		return runAVX2(n, own, other, context)
	}
	return runPortable(n, own, other, context)
}

//go:noescape
func runAVX2(net Net, own, other game.Row, context int) (first, second int32)
