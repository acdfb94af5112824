//go:build unix && !linux

package storage

import "golang.org/x/sys/unix"

// blockSize is the unit of a file system's counts.
func blockSize(disk *unix.Statfs_t) uint64 { return uint64(disk.Bsize) }
