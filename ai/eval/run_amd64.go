//go:build !purego

package eval

import "golang.org/x/sys/cpu"

// Run fills in the first count outputs of the batch.
func (n Net) Run(batch *Batch, count int) {
	switch {
	case count == 0:
	case cpu.X86.HasAVX512BW:
		runAVX512(n, batch, count)
	case cpu.X86.HasAVX2:
		runAVX2(n, batch, count)
	default:
		runPortable(n, batch, count)
	}
}

//go:noescape
func runAVX2(net Net, batch *Batch, count int)

//go:noescape
func runAVX512(net Net, batch *Batch, count int)
