//go:build !amd64 || purego

package eval

import "kalah/game"

func (n Net) run(own, other game.Row, context int) (first, second int32) {
	return runPortable(n, own, other, context)
}
