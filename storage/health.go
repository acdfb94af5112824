package storage

import (
	"time"

	"kalah/game"
)

const (
	// hungCommit is how long a commit may take before the disk counts as hung.
	hungCommit = 10 * time.Second
	// trialSize is more than a commit with a new game writes.
	trialSize = 64 << 10
)

var (
	errHung       = game.Refuse(game.Unavailable, "The server's disk has stopped answering.")
	errUnwritable = game.Refuse(game.Unavailable, "The server cannot write to its disk, which is full or failing.")

	// trialKey is in the meta bucket during a trial write.
	trialKey = []byte("trial")
)

// Writable is for probes. It returns nil if a new game could be stored, and
// otherwise a refusal that says why not. It writes nothing unless a write has
// failed: then it tries the disk, at most once a second, since a server that
// its probe has taken out of service gets no other writes to find that out by.
func (s *Store) Writable() error {
	if f := s.inFlight.Load(); f != nil && time.Since(f.began) > hungCommit {
		return errHung
	}
	switch {
	case s.Err() != nil:
		return errUnwritable
	case s.Usage().Room < 0:
		return errNoRoomToCreate
	case s.failedWrite.Load() != nil && s.tryWriting() != nil:
		return errUnwritable
	}
	return nil
}

func (s *Store) tryWriting() error {
	// An empty commit would fit into the pages of the one before, even where the
	// file cannot grow. Free pages need no trial, and may lie too far apart for it.
	var filler []byte
	if s.Usage().Free < trialSize {
		filler = make([]byte, trialSize)
	}
	err := s.submit(&write{creates: true, apply: func(t *tables) error { return t.in(metaTable).Put(trialKey, filler) }})
	if err != nil {
		return err
	}
	return s.submit(&write{apply: func(t *tables) error { return t.in(metaTable).Delete(trialKey) }})
}

// noteFailedWrite logs one line for a run of failures, as the log may be on the same disk.
func (s *Store) noteFailedWrite(err error) {
	if s.failedWrite.Swap(new(time.Now())) == nil {
		s.config.Logger.Error("cannot write to the database: refusing changes", "error", err)
	}
}

// noteCreation ends a run of failures. A move would not prove as much, since it
// seldom needs a new page.
func (s *Store) noteCreation() {
	if s.failedWrite.Swap(nil) != nil {
		s.config.Logger.Info("the database can be written again")
	}
}
