package storage

import (
	"bytes"
	"cmp"
	"crypto/aes"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"

	bolt "go.etcd.io/bbolt"
)

var errCutShort = errors.New("it is cut short")

// Open checks and opens the database in a folder, and creates both if need be.
func Open(dir string, config Config) (*Store, error) {
	s := newStore(dir, config)
	err := createIfMissing(filepath.Join(dir, FileName))
	if err == nil {
		err = s.open()
	}
	if err != nil {
		return nil, s.explain("open", err)
	}
	go s.writeLoop()
	return s, nil
}

func newStore(dir string, config Config) *Store {
	config.MaxBatch = cmp.Or(config.MaxBatch, 1024)
	config.Logger = cmp.Or(config.Logger, slog.Default())
	return &Store{
		config: config, dir: dir,
		queue: make(chan *write, maxQueued), drained: make(chan struct{}), failed: make(chan struct{}),
		commitTx: (*bolt.Tx).Commit, diskSpace: diskSpace,
	}
}

// explain names the file in an error, and says what to do if it is damaged.
func (s *Store) explain(action string, err error) error {
	err = fmt.Errorf("cannot %s %s: %w", action, filepath.Join(s.dir, FileName), err)
	if errors.Is(err, errDamaged) || errors.Is(err, errForeign) || errors.Is(err, errCutShort) {
		return fmt.Errorf("%w; restore a backup", err)
	}
	return err
}

// open writes only to a file that is new or has an older format, so a server
// can start on a full disk.
func (s *Store) open() error {
	path, err := filepath.EvalSymlinks(filepath.Join(s.dir, FileName))
	if err != nil {
		return err
	}
	found, err := s.inspect(path)
	if err != nil {
		return err
	}
	s.firstMapping = firstMapping(found.size)
	s.db, s.file, err = lock(path, bolt.Options{
		InitialMmapSize: int(s.firstMapping), FreelistType: bolt.FreelistMapType, NoFreelistSync: true,
	})
	if err != nil {
		return err
	}
	s.db.AllocSize = growthStep
	removeScratchFiles(filepath.Dir(path))

	// A restored backup arrives with whatever mode its download was given.
	if err = keepPrivate(s.file); err == nil {
		err = s.prepare(found)
	}
	if err != nil {
		return errors.Join(err, s.db.Close())
	}
	return nil
}

// inspection is what inspect found.
type inspection struct {
	format uint64 // 0 for a file that has no tables yet
	size   int64
	txID   int
}

// inspect refuses a file that must not be touched, and loads the constants of
// any other. It opens the file read-only, because bbolt follows the pointers of
// one that it opens for writing.
func (s *Store) inspect(path string) (found inspection, _ error) {
	if info, err := os.Stat(path); err == nil && info.Size() == 0 {
		return found, fmt.Errorf("%w, at 0 bytes", errCutShort)
	}
	db, file, err := lock(path, bolt.Options{ReadOnly: true})
	if err != nil {
		return found, err
	}
	defer db.Close()
	err = db.View(func(tx *bolt.Tx) error {
		found.size, found.txID = tx.Size(), tx.ID()
		pages, err := checkFile(tx, file)
		if err != nil {
			return err
		}
		return guarded(func(t *tables) (err error) {
			found.format, err = t.load(pages)
			return err
		}, &tables{Store: s, tx: tx})
	})
	return found, err
}

// checkFile checks the structure of a file that nobody is writing to.
func checkFile(tx *bolt.Tx, file *os.File) (*pageMap, error) {
	if info, err := file.Stat(); err != nil {
		return nil, err
	} else if info.Size() < tx.Size() {
		return nil, fmt.Errorf("%w, at %d of %d bytes", errCutShort, info.Size(), tx.Size())
	}
	pages, err := mapPages(tx, file)
	if err == nil {
		err = pages.checkNoCommitIsLost()
	}
	if err == nil {
		err = pages.check()
	}
	return pages, err
}

// load reads the file's constants into the Store.
func (t *tables) load(pages *pageMap) (format uint64, _ error) {
	if first, _ := t.tx.Cursor().First(); first == nil {
		secret := make([]byte, aes.BlockSize)
		_, _ = rand.Read(secret) // documented never to fail
		return 0, t.setSecret(secret)
	}
	m, err := readMeta(t)
	if err == nil {
		err = errors.Join(t.setSecret(m.secret), t.tx.ForEach(checkTableName))
	}
	if err != nil {
		return 0, err
	}
	if m.format == 1 {
		if err := t.checkSecret(pages); err != nil {
			return 0, err
		}
		m.uptime = t.plausibleUptime(m.uptime)
	}
	t.NoteUptime(m.uptime)
	// New games must sort last even if the system's clock has been set back.
	if newest, _ := t.in(gamesTable).Cursor().Last(); newest != nil {
		t.lastKey.Store(binary.BigEndian.Uint64(newest))
	}
	return m.format, nil
}

func (s *Store) setSecret(secret []byte) (err error) {
	s.secret = secret
	s.ids, err = aes.NewCipher(secret)
	return err
}

func checkTableName(name []byte, _ *bolt.Bucket) error {
	if !slices.ContainsFunc(tableNames[:], func(known []byte) bool { return bytes.Equal(known, name) }) {
		return fmt.Errorf("%w: no table is called %q", errDamaged, name)
	}
	return nil
}

// prepare brings the file to the present format.
func (s *Store) prepare(found inspection) error {
	err := s.db.View(func(tx *bolt.Tx) error {
		if tx.ID() != found.txID {
			return errLocked // another process slipped in between the two locks
		}
		return nil
	})
	if err != nil {
		return err
	}
	if found.format > 0 {
		return s.migrate(found.format)
	}
	return s.db.Update(func(tx *bolt.Tx) error {
		for _, name := range tableNames {
			if _, err := tx.CreateBucket(name); err != nil {
				return err
			}
		}
		return s.putMeta(tx, formatVersion)
	})
}
