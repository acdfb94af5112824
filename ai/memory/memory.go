// Package memory holds the engine's large tables off the Go heap, where the
// collector would let garbage grow to match them, and hides their latency.
package memory

import (
	"fmt"
	"unsafe"

	"github.com/edsrzf/mmap-go"
)

// Block is zeroed memory that costs nothing until it is touched.
type Block struct{ mapping mmap.MMap }

// Reserve maps a block of the given size in bytes.
func Reserve(size int) (*Block, error) {
	mapping, err := mmap.MapRegion(nil, size, mmap.COPY, mmap.ANON, 0)
	if err != nil {
		return nil, fmt.Errorf("reserve %d MB of memory: %w", size>>20, err)
	}
	preferHugePages(mapping)
	return &Block{mapping}, nil
}

// Free releases the block. No view of it may be used afterwards.
func (b *Block) Free() error { return b.mapping.Unmap() }

// View returns the block as a slice of T, which must hold no pointers.
func View[T any](b *Block) []T {
	var element T
	return unsafe.Slice((*T)(unsafe.Pointer(&b.mapping[0])), len(b.mapping)/int(unsafe.Sizeof(element)))
}
