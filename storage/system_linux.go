package storage

import "golang.org/x/sys/unix"

// blockSize is the unit of a file system's counts. Linux's Bsize is only the
// best size for a transfer, which on virtiofs is 256 times as much.
func blockSize(disk *unix.Statfs_t) uint64 { return uint64(disk.Frsize) }
