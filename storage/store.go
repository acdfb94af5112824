// Package storage keeps games, players, records and rooms in one bbolt file. A method
// that changes something returns only once the change is synced to disk.
//
// layout.go describes the file, and commit.go the group commit that every change
// goes through. open.go and check.go refuse a damaged file before it is written
// to; space.go and health.go watch the disk; backup.go and compact.go copy it.
package storage

import (
	"cmp"
	"crypto/cipher"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	bolt "go.etcd.io/bbolt"
)

// FileName is the database's name inside the data folder.
const FileName = "kalah.db"

// Config tunes a Store. The zero Config is right for most uses.
type Config struct {
	// MaxBatch caps the changes in one group commit; 0 means 1,024.
	MaxBatch int
	// Logger hears of unreadable games and a full disk; nil means slog's default.
	Logger *slog.Logger
	// Observe, if set, is called after every commit, failed or not.
	Observe func(CommitReport)
}

// CommitReport describes one commit, for metrics.
type CommitReport struct {
	Changes int
	Elapsed time.Duration
	Failed  bool
}

// Store is an open database. It is safe for concurrent use.
type Store struct {
	config Config
	dir    string
	db     *bolt.DB
	file   *os.File // bbolt's own handle

	firstMapping int64

	secret  []byte
	ids     cipher.Block  // see keyOf
	lastKey atomic.Uint64 // see NewID

	uptime atomic.Int64

	queue   chan *write
	closing sync.RWMutex // held to send on queue, so that Close can close it
	closed  bool
	drained chan struct{}

	inFlight atomic.Pointer[flight]
	failed   chan struct{}
	failure  error // set before failed is closed

	failedWrite atomic.Pointer[time.Time] // the last of a run of failures, or nil
	wasLow      bool                      // the writer's last finding of lowOnSpace

	snapshot     atomic.Pointer[snapshot] // that of a backup in progress
	snapshotting sync.Mutex

	// Tests replace these.
	commitTx  func(*bolt.Tx) error
	diskSpace func(dir string) (free, total uint64, err error)
}

// Uptime returns how long the service has run in all its life, as last noted.
func (s *Store) Uptime() time.Duration { return time.Duration(s.uptime.Load()) }

// NoteUptime sets the uptime that the next commit stores.
func (s *Store) NoteUptime(uptime time.Duration) { s.uptime.Store(int64(uptime)) }

// Failed is closed when a sync fails. What is on the disk is unknown from then
// on, so the Store refuses everything and the process should exit with Err.
func (s *Store) Failed() <-chan struct{} { return s.failed }

// Err returns why Failed was closed, or nil.
func (s *Store) Err() error {
	select {
	case <-s.failed:
		return s.failure
	default:
		return nil
	}
}

// Close commits the changes already accepted and releases the file.
func (s *Store) Close() error {
	s.endSnapshot()
	// This commit stores the uptime, without which clocks only gain time, and the
	// freelist however long it is, which spares the next start a search.
	_ = s.submit(&write{apply: func(*tables) error {
		s.db.NoFreelistSync = false
		return nil
	}})

	s.closing.Lock()
	if !s.closed {
		s.closed = true
		close(s.queue)
	}
	s.closing.Unlock()
	<-s.drained
	return s.db.Close()
}

// view runs a read, and returns once what it has seen is synced.
func (s *Store) view(concerns func(*flight) bool, read func(*tables) error) error {
	var seen int
	err := s.db.View(func(tx *bolt.Tx) error {
		seen = tx.ID()
		return guarded(read, &tables{Store: s, tx: tx})
	})
	return cmp.Or(s.awaitSync(seen, concerns), err)
}

// awaitSync is needed because bbolt shows a commit to readers just before its
// last sync. A read of something that such a commit touches waits for the outcome.
func (s *Store) awaitSync(seenTx int, concerns func(*flight) bool) error {
	if f := s.inFlight.Load(); f != nil && f.txID == seenTx && concerns(f) {
		<-f.landed
	}
	return s.Err()
}

func always(*flight) bool { return true }
func never(*flight) bool  { return false }

// errDamaged marks stored data that cannot be understood.
var errDamaged = errors.New("stored data is damaged")

// guarded turns bbolt's panic on a damaged page, or its read beyond the end of
// the file, into an error.
func guarded(use func(*tables) error, t *tables) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v", errDamaged, cause)
		}
	}()
	return use(t)
}
