package storage

import (
	"math"
	"math/bits"
	"runtime"
	"time"

	bolt "go.etcd.io/bbolt"

	"kalah/game"
)

const (
	// maxReserve is the room kept for games in progress. A small disk keeps an
	// eighth of its size.
	maxReserve = 64 << 20
	// retryCreating is how long after a failed write nothing new is created,
	// for limits that free space does not show, such as a quota.
	retryCreating = time.Second
	// growthStep is how far the file is extended at a time.
	growthStep = 1 << 20
	// growsToMapping is true where bbolt makes the file as large as its mapping.
	growsToMapping = runtime.GOOS == "windows"
)

var (
	errNoRoom         = game.Refuse(game.Unavailable, "The server's disk is full or failing, so nothing was changed. Retry later.")
	errNoRoomToCreate = game.Refuse(game.Unavailable, "The server's disk is nearly full, so it takes no new games or players. Retry later.")
)

// Usage describes the space that the database has, in bytes.
type Usage struct {
	// File is the size of all its pages, and Free of those that can be reused.
	File, Free int64
	// Room is how much more it can store before it refuses new games and
	// players. It is negative while it refuses them.
	Room int64
}

// disk is the space on the database's file system, in bytes.
type disk struct{ free, total int64 }

func (d disk) reserve() int64 { return min(maxReserve, d.total/8) }

// disk takes a file system that cannot be measured to have ample room.
func (s *Store) disk() disk {
	const ample = math.MaxInt64 / 4
	free, total, err := s.diskSpace(s.dir)
	if err != nil || total == 0 {
		return disk{ample, ample}
	}
	return disk{int64(min(free, ample)), int64(min(total, ample))}
}

// Usage measures the file and its disk. Pages that erased games have left count
// as room, as the file never gives them back to the disk.
func (s *Store) Usage() Usage {
	var u Usage
	stats, d := s.db.Stats(), s.disk()
	_ = s.db.View(func(tx *bolt.Tx) error { // fails only once the Store is closed
		u.File, u.Free = tx.Size(), int64(stats.FreePageN+stats.PendingPageN)*int64(s.db.Info().PageSize)
		return nil
	})
	u.Room = u.Free + d.free - d.reserve()
	if growsToMapping {
		u.Room = u.Free + roomInSteps(u.File, d.free) - d.reserve()
	}
	return u
}

// lowOnSpace decides whether a commit may create games and players.
func (s *Store) lowOnSpace() bool {
	if low := s.Usage().Room < 0; low != s.wasLow {
		if s.wasLow = low; low {
			s.config.Logger.Warn("the disk is nearly full: refusing new games and players", "dir", s.dir)
		} else {
			s.config.Logger.Info("the disk has room again", "dir", s.dir)
		}
	}
	failed := s.failedWrite.Load()
	return s.wasLow || failed != nil && time.Since(*failed) < retryCreating
}

// mappingFor returns how much bbolt maps for a file: a power of two up to 1 GiB,
// and from there whole GiB.
func mappingFor(size int64) int64 {
	const smallest, largestStep = 32 << 10, 1 << 30
	if size > largestStep {
		return (size + largestStep - 1) / largestStep * largestStep
	}
	return 1 << bits.Len64(uint64(max(size, smallest)-1))
}

// firstMapping leaves the file some way to grow, since bbolt must wait for every
// reader, a backup included, before it maps more. It is modest, because a limit
// on the address space counts all of it.
func firstMapping(size int64) int64 {
	if growsToMapping {
		return 0
	}
	return min(size+256<<20, math.MaxInt)
}

// roomInSteps returns how far a file that grows to its mapping can grow: to the
// last whole step that the disk has room for.
func roomInSteps(size, free int64) int64 {
	limit := mappingFor(size) + free
	if limit >= 1<<30 {
		return limit>>30<<30 - size
	}
	return 1<<(bits.Len64(uint64(limit))-1) - size
}

// limitGrowth makes bbolt refuse a step that the disk has no room for. Where the
// file grows to its mapping, bbolt would find that out only after it had
// unmapped the file, and could then not even read.
func (s *Store) limitGrowth(size int64) {
	if growsToMapping {
		s.db.MaxSize = int(min(mappingFor(size)+s.disk().free, math.MaxInt))
	}
}
