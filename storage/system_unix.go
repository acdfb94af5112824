//go:build unix

package storage

import (
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

func diskSpace(dir string) (free, total uint64, err error) {
	var disk unix.Statfs_t
	err = unix.Statfs(dir, &disk)
	return bytesIn(disk.Bavail, &disk), bytesIn(disk.Blocks, &disk), err
}

// bytesIn is generic because each system has its own type for a count of blocks.
func bytesIn[Count int64 | uint64](blocks Count, disk *unix.Statfs_t) uint64 {
	return uint64(max(blocks, 0)) * blockSize(disk)
}

// giveOwnerOf keeps a file that root has written readable by the server's user.
func giveOwnerOf(original fs.FileInfo, path string) error {
	if owner, ok := original.Sys().(*syscall.Stat_t); ok && int(owner.Uid) != os.Geteuid() {
		return os.Chown(path, int(owner.Uid), int(owner.Gid))
	}
	return nil
}
