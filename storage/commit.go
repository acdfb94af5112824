package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"kalah/game"
)

// maxQueued bounds the changes that wait for a commit.
const maxQueued = 8192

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

// writeLoop commits whatever has queued up during the commit before. Unlike
// bbolt's Batch it never waits for company, so a lone writer loses no time.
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

// commit tries a batch in one transaction. It answers at least one change, and
// returns those that must be tried again.
func (s *Store) commit(batch []*write) (again []*write) {
	began := time.Now()
	if err := s.Err(); err != nil {
		return refuse(batch, err, everyWrite)
	}
	if slices.ContainsFunc(batch, isCreation) && s.lowOnSpace() {
		return refuse(batch, errNoRoomToCreate, isCreation)
	}
	tx, err := s.db.Begin(true)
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
			close(w.done)
		}
		return nil
	case s.Err() != nil:
		return refuse(batch, s.Err(), everyWrite)
	}
	s.noteFailedWrite(err)
	if slices.ContainsFunc(batch, isCreation) {
		return refuse(batch, errNoRoomToCreate, isCreation)
	}
	return refuse(batch, errNoRoom, everyWrite)
}

// sync commits the transaction, and fails the Store if the outcome is unknown.
func (s *Store) sync(t *tables, batch []*write) error {
	f := &flight{txID: t.tx.ID(), writes: batch, landed: make(chan struct{})}
	s.inFlight.Store(f)
	defer close(f.landed)
	defer s.inFlight.Store(nil)

	err := guarded(func(t *tables) error {
		if err := t.in(metaTable).Put(uptimeKey, uint64Bytes(uint64(s.Now().Uptime))); err != nil {
			return err
		}
		return s.commitTx(t.tx)
	}, t)
	if err != nil && !leftFileIntact(err) {
		s.failure = fmt.Errorf("could not sync %s, so the disk cannot be trusted; every acknowledged change was "+
			"synced before this: check the disk, then start again: %w", s.db.Path(), err)
		close(s.failed)
	}
	return err
}

// leftFileIntact recognises a commit that failed to write or to extend the
// file, as on a full disk, which bbolt rolls back cleanly. After any other
// failure, a sync above all, readers may see changes that the disk lacks.
func leftFileIntact(err error) bool {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Op == "write"
	}
	// bbolt flattens this error to text.
	return strings.Contains(err.Error(), "file resize error")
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
