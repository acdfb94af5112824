package storage

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

const (
	ownerOnly = 0o600
	// lockTimeout ends bbolt's otherwise endless wait for a locked file.
	lockTimeout = time.Second
	// scratchPattern names the files that are written beside the database: a
	// new one, a compacted one and a backup's copy.
	scratchPattern = FileName + ".*.tmp"
)

var errLocked = errors.New("it is locked by another process; stop that one, or choose another --data-dir")

// lock opens an existing file with bbolt, and also returns bbolt's handle.
func lock(path string, options bolt.Options) (db *bolt.DB, file *os.File, err error) {
	options.Timeout = lockTimeout
	options.OpenFile = func(name string, flag int, mode os.FileMode) (_ *os.File, err error) {
		file, err = os.OpenFile(name, flag&^os.O_CREATE, mode)
		return file, err
	}
	switch db, err = bolt.Open(path, ownerOnly, &options); {
	case errors.Is(err, bolterrors.ErrTimeout):
		return nil, nil, errLocked
	case errors.As(err, new(syscall.Errno)):
		return nil, nil, err
	case err != nil:
		return nil, nil, errForeign
	}

	// A compaction may have replaced the file while this waited for its lock.
	held, errHeld := file.Stat()
	named, errNamed := os.Stat(path)
	if err = errors.Join(errHeld, errNamed); err == nil && !os.SameFile(held, named) {
		err = errLocked
	}
	if err != nil {
		return nil, nil, errors.Join(err, db.Close())
	}
	return db, file, nil
}

// newScratchDatabase creates an empty database in a folder, under a scratch name.
func newScratchDatabase(dir string) (*bolt.DB, error) {
	scratch, err := os.CreateTemp(dir, scratchPattern)
	if err != nil {
		return nil, err
	}
	db, err := bolt.Open(scratch.Name(), ownerOnly, &bolt.Options{
		OpenFile: func(string, int, os.FileMode) (*os.File, error) { return scratch, nil },
	})
	if err != nil {
		_ = os.Remove(scratch.Name())
	}
	return db, err
}

// createIfMissing gives a new database its name only once it is synced, so a
// first start that is killed leaves no file that looks cut short.
func createIfMissing(path string) error {
	missing := func() bool {
		_, err := os.Lstat(path)
		return errors.Is(err, fs.ErrNotExist)
	}
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o700); err != nil || !missing() {
		return err
	}
	db, err := newScratchDatabase(dir)
	if err != nil {
		return err
	}
	scratch := db.Path()
	defer os.Remove(scratch)
	if err := db.Close(); err != nil {
		return err
	}
	// A link never replaces the file of another first start, but FAT has no links.
	if os.Link(scratch, path) != nil && missing() {
		err = os.Rename(scratch, path)
	}
	syncDir(dir)
	syncDir(filepath.Dir(dir))
	return err
}

// removeScratchFiles clears up after a process that was killed. The caller must
// hold the database's lock.
func removeScratchFiles(dir string) {
	names, _ := fs.Glob(os.DirFS(dir), scratchPattern)
	for _, name := range names {
		_ = os.Remove(filepath.Join(dir, name))
	}
}

func keepPrivate(file *os.File) error {
	if info, err := file.Stat(); err != nil || info.Mode().Perm()&^ownerOnly == 0 {
		return err
	}
	return file.Chmod(ownerOnly)
}

// syncDir makes a new file's name survive a power cut, where the system can:
// Windows and some file systems refuse to sync a folder.
func syncDir(dir string) {
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}
