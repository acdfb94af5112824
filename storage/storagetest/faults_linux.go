// Package storagetest makes the kernel fail a Store that is open in this
// process, for the tests of the layers above it.
package storagetest

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"golang.org/x/sys/unix"

	"kalah/storage"
)

// FailSyncs loses every write to the database in dir and fails every sync, as a
// dying disk does.
func FailSyncs(t testing.TB, dir string) {
	t.Helper()
	substitute(t, dir, os.DevNull, os.O_WRONLY)
}

// FailWrites refuses every write to the database in dir, as a full disk does.
func FailWrites(t testing.TB, dir string) (mend func()) {
	t.Helper()
	path := filepath.Join(dir, storage.FileName)
	substitute(t, dir, path, os.O_RDONLY)
	return func() { substitute(t, dir, path, os.O_RDWR) }
}

// substitute puts another open file behind the Store's handle.
func substitute(t testing.TB, dir, path string, mode int) {
	t.Helper()
	database, errDatabase := os.Stat(filepath.Join(dir, storage.FileName))
	handles, errHandles := filepath.Glob("/proc/self/fd/*")
	other, errOther := os.OpenFile(path, mode, 0)
	if err := errors.Join(errDatabase, errHandles, errOther); err != nil {
		t.Fatal(err)
	}
	defer other.Close()
	for _, handle := range handles {
		fd, _ := strconv.Atoi(filepath.Base(handle))
		if info, err := os.Stat(handle); err == nil && os.SameFile(info, database) && fd != int(other.Fd()) {
			if err := unix.Dup3(int(other.Fd()), fd, unix.O_CLOEXEC); err != nil {
				t.Fatal(err)
			}
			return
		}
	}
	t.Fatal("the database is not open")
}
