package storage

import (
	"cmp"
	"crypto/aes"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

const (
	ownerOnly = 0o600
	// lockTimeout ends bbolt's otherwise endless wait for a locked file.
	lockTimeout = time.Second
	// growthStep is how far the file is extended at a time.
	growthStep = 1 << 20
)

// Open opens the database in a folder, and creates both if need be.
func Open(dir string, config Config) (*Store, error) {
	config.MaxBatch = cmp.Or(config.MaxBatch, 1024)
	config.Logger = cmp.Or(config.Logger, slog.Default())
	s := &Store{
		config: config, dir: dir, opened: time.Now(),
		queue: make(chan *write, maxQueued), drained: make(chan struct{}), failed: make(chan struct{}),
		commitTx: (*bolt.Tx).Commit, diskSpace: diskSpace,
	}

	path := filepath.Join(dir, FileName)
	switch err := s.open(path); {
	case errors.Is(err, bolterrors.ErrTimeout):
		return nil, fmt.Errorf("%s is locked by another process: stop that one, or choose another --data-dir", path)
	case err != nil:
		return nil, fmt.Errorf("cannot open %s: %w", path, err)
	}
	go s.writeLoop()
	return s, nil
}

func (s *Store) open(path string) (err error) {
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return err
	}
	if err := inspect(path); err != nil {
		return err
	}
	s.db, err = bolt.Open(path, ownerOnly, &bolt.Options{
		Timeout: lockTimeout, InitialMmapSize: mapSize(), FreelistType: bolt.FreelistMapType, NoStatistics: true,
	})
	if err != nil {
		return err
	}
	s.db.AllocSize = growthStep
	// A restored backup arrives with whatever mode its download was given.
	if err := errors.Join(keepPrivate(path), s.load()); err != nil {
		return errors.Join(err, s.db.Close())
	}
	return nil
}

func keepPrivate(path string) error {
	if info, err := os.Stat(path); err != nil || info.Mode().Perm()&^ownerOnly == 0 {
		return err
	}
	return os.Chmod(path, ownerOnly)
}

// mapSize reserves address space, not memory. bbolt must wait for every reader
// to grow its mapping, so with a small one a backup would stall all writers.
func mapSize() int {
	if runtime.GOOS == "windows" || math.MaxInt == math.MaxInt32 {
		return 0 // Windows would extend the file to this size
	}
	return min(16<<30, math.MaxInt)
}

// inspect refuses a file that this version must not touch. It opens the file
// read-only, because bbolt may write to one that it opens for writing.
func inspect(path string) error {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		return nil
	} else if err != nil {
		return err
	}
	db, err := bolt.Open(path, ownerOnly, &bolt.Options{ReadOnly: true, Timeout: lockTimeout})
	if errors.Is(err, bolterrors.ErrTimeout) || errors.As(err, new(syscall.Errno)) {
		return err
	} else if err != nil {
		return fmt.Errorf("it is damaged or not a Kalah database (%w); restore a backup", err)
	}
	return errors.Join(db.View(func(tx *bolt.Tx) error {
		// A running server may have extended the file while this waited for its lock.
		if info, err := os.Stat(path); err == nil && info.Size() < tx.Size() {
			return fmt.Errorf("it is cut short, at %d of %d bytes; restore a complete backup", info.Size(), tx.Size())
		}
		return guarded(checkFormat, &tables{tx: tx})
	}), db.Close())
}

func checkFormat(t *tables) error {
	if first, _ := t.tx.Cursor().First(); first == nil {
		return nil // a first start that was cut off before its first commit
	}
	if t.in(metaTable) == nil || len(t.in(metaTable).Get(formatKey)) != 8 {
		return errors.New("it is not a Kalah database")
	}
	if format := binary.BigEndian.Uint64(t.in(metaTable).Get(formatKey)); format > formatVersion {
		return fmt.Errorf("it has format %d, from a newer kalah, and this one reads up to format %d; "+
			"run the newer version or restore an older backup (the file was not changed)", format, formatVersion)
	}
	return nil
}

// load reads the file's constants. It writes only to a new file, so a server
// can start on a full disk.
func (s *Store) load() error {
	isNew := false
	err := s.view(never, func(t *tables) (err error) {
		meta := t.in(metaTable)
		if isNew = meta == nil; isNew {
			return nil
		}
		s.uptimeAtOpen = time.Duration(binary.BigEndian.Uint64(meta.Get(uptimeKey)))
		// New games must sort last even if the system's clock has been set back.
		if newest, _ := t.in(gamesTable).Cursor().Last(); newest != nil {
			s.lastKey.Store(binary.BigEndian.Uint64(newest))
		}
		s.ids, err = aes.NewCipher(meta.Get(secretKey))
		return err
	})
	if err != nil || !isNew {
		return err
	}
	if err := s.db.Update(createTables); err != nil {
		return err
	}
	syncDir(s.dir)
	syncDir(filepath.Dir(s.dir))
	return s.load()
}

func createTables(tx *bolt.Tx) error {
	for _, name := range tableNames {
		if _, err := tx.CreateBucket(name); err != nil {
			return err
		}
	}
	secret := make([]byte, aes.BlockSize)
	_, _ = rand.Read(secret) // documented never to fail
	meta := tx.Bucket(tableNames[metaTable])
	return errors.Join(
		meta.Put(formatKey, uint64Bytes(formatVersion)),
		meta.Put(secretKey, secret),
		meta.Put(uptimeKey, uint64Bytes(0)),
	)
}

// syncDir makes a new file's name survive a power cut, where the system can:
// Windows and some file systems refuse to sync a folder.
func syncDir(dir string) {
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}
