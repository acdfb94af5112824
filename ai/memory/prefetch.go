//go:build (amd64 || arm64) && !purego

package memory

import "unsafe"

// Prefetch starts loading the cache lines at these addresses, and does not wait.
//
//go:noescape
func Prefetch(addresses []unsafe.Pointer)
