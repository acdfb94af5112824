package storage

import (
	"time"

	"kalah/game"
)

const (
	// maxReserve is the free space kept for games in progress. A small disk
	// keeps an eighth of its size.
	maxReserve = 64 << 20
	// retryCreating is how long after a failed write nothing new is created,
	// for limits that free space does not show, such as a quota.
	retryCreating = time.Second
)

var (
	errNoRoom         = game.Refuse(game.Unavailable, "The server's disk is full or failing, so nothing was changed. Retry later.")
	errNoRoomToCreate = game.Refuse(game.Unavailable, "The server's disk is nearly full, so it takes no new games or players. Retry later.")
)

// room is what the writer knows about the disk.
type room struct {
	low         bool
	failedWrite time.Time
}

// spare returns the free space beyond the reserve, which may be negative. A
// disk that cannot be measured is taken to have room.
func (s *Store) spare() (bytes int64, known bool) {
	free, total, err := s.diskSpace(s.dir)
	return int64(free) - int64(min(maxReserve, total/8)), err == nil && total > 0
}

func (s *Store) lowOnSpace() bool {
	spare, known := s.spare()
	if low := known && spare < 0; low != s.room.low {
		if s.room.low = low; low {
			s.config.Logger.Warn("the disk is nearly full: refusing new games and players", "dir", s.dir)
		} else {
			s.config.Logger.Info("the disk has room again", "dir", s.dir)
		}
	}
	return s.room.low || time.Since(s.room.failedWrite) < retryCreating
}

func (s *Store) noteFailedWrite(err error) {
	// The log may be on the same disk: one line for a run of failures.
	if time.Since(s.room.failedWrite) > retryCreating {
		s.config.Logger.Error("cannot write to the database: refusing changes", "error", err)
	}
	s.room.failedWrite = time.Now()
}
