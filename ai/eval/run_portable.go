//go:build !amd64 || purego

package eval

// Run fills in the first count outputs of the batch.
func (n Net) Run(batch *Batch, count int) { runPortable(n, batch, count) }
