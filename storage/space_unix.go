//go:build unix

package storage

import "golang.org/x/sys/unix"

func diskSpace(dir string) (free, total uint64, err error) {
	var disk unix.Statfs_t
	err = unix.Statfs(dir, &disk)
	return bytesIn(disk.Bavail, disk.Bsize), bytesIn(disk.Blocks, disk.Bsize), err
}

// bytesIn is generic because each system has its own types for these.
func bytesIn[Count int64 | uint64, Size int32 | uint32 | int64 | uint64](blocks Count, size Size) uint64 {
	return uint64(max(blocks, 0)) * uint64(size)
}
