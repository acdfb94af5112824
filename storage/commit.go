package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"kalah/game"
)

const (
	// maxQueued bounds the changes that wait for a commit.
	maxQueued = 8192
	// shortFreelist is how many free pages can be listed on one page.
	shortFreelist = 500
)

var (
	errBacklog = game.Refuse(game.Unavailable, "The server has more to write than its disk can take. Retry in a moment.")
	errClosed  = game.Refuse(game.Unavailable, "The server is shutting down. Retry in a moment.")
)

// write is one change on its way to the disk.
type write struct {
	// apply may refuse with a *game.Error, but only before it has written
	// anything. It is run again if its commit is abandoned for another's fault.
	apply func(*tables) error
	// game is the one game that the change touches, if there is one.
	game game.ID
	// creates marks a new game or player: the first to go when space is short.
	creates bool

	err  error
	done chan struct{}
}

// flight is a commit in progress.
type flight struct {
	txID   int
	began  time.Time
	writes []*write
	landed chan struct{}
}

func (f *flight) touches(id game.ID) bool {
	return slices.ContainsFunc(f.writes, func(w *write) bool { return w.game == id || w.game.IsZero() })
}

// submit queues a change and waits until it is synced or refused.
func (s *Store) submit(w *write) error {
	w.done = make(chan struct{})
	if err := s.enqueue(w); err != nil {
		return err
	}
	<-w.done
	return w.err
}

func (s *Store) enqueue(w *write) error {
	s.closing.RLock()
	defer s.closing.RUnlock()
	if s.closed {
		return errClosed
	}
	select {
	case s.queue <- w:
		return nil
	default:
		return errBacklog
	}
}

// writeLoop is a group commit: the changes that have queued up during one commit
// share the next, and so its syncs. Unlike bbolt's Batch it never waits for
// company, so a lone writer loses no time.
func (s *Store) writeLoop() {
	defer close(s.drained)
	for first := range s.queue {
		batch := []*write{first}
		for len(batch) < s.config.MaxBatch && len(s.queue) > 0 {
			batch = append(batch, <-s.queue)
		}
		for len(batch) > 0 {
			batch = s.commit(batch)
		}
	}
}

// commit tries a batch in one transaction. It answers the changes that it can,
// and returns those that must be tried again.
func (s *Store) commit(batch []*write) (again []*write) {
	began := time.Now()
	if err := s.Err(); err != nil {
		return refuse(batch, err, everyWrite)
	}
	if slices.ContainsFunc(batch, isCreation) && s.lowOnSpace() {
		return refuse(batch, errNoRoomToCreate, isCreation)
	}
	tx, err := s.begin()
	if err != nil {
		return refuse(batch, err, everyWrite)
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit

	t, accepted := &tables{Store: s, tx: tx}, 0
	for _, w := range batch {
		if w.err = guarded(w.apply, t); w.err == nil {
			accepted++
		} else if game.CodeOf(w.err) == "" {
			// It may have written half of itself.
			return refuse(batch, w.err, func(other *write) bool { return other == w })
		}
	}
	if accepted > 0 {
		err = s.sync(t, batch)
		if s.config.Observe != nil {
			s.config.Observe(CommitReport{Changes: accepted, Elapsed: time.Since(began), Failed: err != nil})
		}
	}

	switch {
	case err == nil:
		for _, w := range batch {
			if w.creates && w.err == nil {
				s.noteCreation()
			}
			close(w.done)
		}
		return nil
	case s.Err() != nil:
		return refuse(batch, s.Err(), everyWrite)
	case s.endSnapshot():
		return batch // the pages that a backup held may be all that it lacked
	}
	s.noteFailedWrite(err)
	if slices.ContainsFunc(batch, isCreation) {
		return refuse(batch, errNoRoomToCreate, isCreation)
	}
	return refuse(batch, errNoRoom, everyWrite)
}

// begin starts the transaction of a commit.
func (s *Store) begin() (*bolt.Tx, error) {
	tx, err := s.db.Begin(true)
	if err != nil {
		return nil, err
	}
	if snap := s.snapshot.Load(); snap != nil && tx.Size() > snap.ceiling {
		s.endSnapshot()
		_ = tx.Rollback() // only a later transaction can reuse its pages
		return s.begin()
	}
	s.limitGrowth(tx.Size())
	// bbolt writes its whole freelist with every commit, so a long one is left
	// out. The next start can then find the free pages, as those not in use.
	stats := s.db.Stats()
	s.db.NoFreelistSync = stats.FreePageN+stats.PendingPageN > shortFreelist
	return tx, nil
}

// sync commits the transaction, and fails the Store if the outcome is unknown.
func (s *Store) sync(t *tables, batch []*write) error {
	f := &flight{txID: t.tx.ID(), began: time.Now(), writes: batch, landed: make(chan struct{})}
	s.inFlight.Store(f)
	defer close(f.landed)
	defer s.inFlight.Store(nil)

	err := guarded(func(t *tables) error {
		if err := s.putMeta(t.tx, formatVersion); err != nil {
			return err
		}
		return s.commitTx(t.tx)
	}, t)
	switch {
	case err == nil || leftFileIntact(err):
		return err
	case errors.Is(err, errDamaged):
		s.failure = s.explain("write to", err)
	default:
		s.failure = fmt.Errorf("could not sync %s, so the disk cannot be trusted; every acknowledged change was "+
			"synced before this: check the disk, then start again: %w", s.db.Path(), err)
	}
	close(s.failed)
	return err
}

// leftFileIntact recognises a commit that failed to write or to extend the
// file, as on a full disk, which bbolt rolls back cleanly. After any other
// failure, a sync above all, readers may see changes that the disk lacks.
func leftFileIntact(err error) bool {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Op == "write"
	}
	// bbolt flattens the second error to text.
	return errors.Is(err, bolterrors.ErrMaxSizeReached) || strings.Contains(err.Error(), "file resize error")
}

func everyWrite(*write) bool   { return true }
func isCreation(w *write) bool { return w.creates }

// refuse answers the chosen changes with an error and returns the others.
func refuse(batch []*write, err error, chosen func(*write) bool) (others []*write) {
	for _, w := range batch {
		if chosen(w) {
			w.err = err
			close(w.done)
		} else {
			others = append(others, w)
		}
	}
	return others
}
