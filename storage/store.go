// Package storage keeps games, players and records in one bbolt file. A method
// that changes something returns only once the change is synced to disk.
// layout.go describes the file.
package storage

import (
	"crypto/cipher"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	bolt "go.etcd.io/bbolt"

	"kalah/game"
)

// FileName is the database's name inside the data folder.
const FileName = "kalah.db"

// Config tunes a Store. The zero Config is right for most uses.
type Config struct {
	// MaxBatch caps the changes that share one commit; 0 means 1,024.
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

	ids     cipher.Block  // see keyOf
	lastKey atomic.Uint64 // see NewID

	opened       time.Time
	uptimeAtOpen time.Duration

	queue   chan *write
	closing sync.RWMutex // held to send on queue, so that Close can close it
	closed  bool
	drained chan struct{}

	inFlight atomic.Pointer[flight]
	failed   chan struct{}
	failure  error // set before failed is closed

	// Only the writing goroutine uses the rest. Tests replace the functions.
	room      room
	commitTx  func(*bolt.Tx) error
	diskSpace func(dir string) (free, total uint64, err error)
}

// Now reads the wall clock and the service's lifelong uptime.
func (s *Store) Now() game.Moment {
	now := time.Now()
	return game.Moment{Wall: now.UTC().Truncate(time.Millisecond), Uptime: s.uptimeAtOpen + now.Sub(s.opened)}
}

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
	// The empty change stores the uptime. Without it, clocks only gain time.
	_ = s.submit(&write{apply: func(*tables) error { return nil }})

	s.closing.Lock()
	if !s.closed {
		s.closed = true
		close(s.queue)
	}
	s.closing.Unlock()
	<-s.drained
	return s.db.Close()
}

// view runs a read. bbolt shows a commit to readers just before its last sync,
// so a read of something that such a commit touches waits for the outcome.
func (s *Store) view(concerns func(*flight) bool, read func(*tables) error) error {
	var seen int
	err := s.db.View(func(tx *bolt.Tx) error {
		seen = tx.ID()
		return guarded(read, &tables{Store: s, tx: tx})
	})
	if f := s.inFlight.Load(); f != nil && f.txID == seen && concerns(f) {
		<-f.landed
	}
	if failure := s.Err(); failure != nil {
		return failure
	}
	return err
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
