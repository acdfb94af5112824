//go:build (amd64 || arm64) && !purego

package memory

import "unsafe"

// Prefetch starts loading the cache line at an address, and does not wait.
//
//go:noescape
func Prefetch(address unsafe.Pointer)
