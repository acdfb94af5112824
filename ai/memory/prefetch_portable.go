//go:build !(amd64 || arm64) || purego

package memory

import "unsafe"

// Prefetch does nothing: portable Go has no such instruction.
func Prefetch([]unsafe.Pointer) {}
