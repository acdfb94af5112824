package storage

import (
	"io/fs"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	bolt "go.etcd.io/bbolt"

	"kalah/game"
)

func TestFreedPagesCountAsRoom(t *testing.T) {
	s := openNew(t)
	s.onDiskOf(4 << 20)
	ada := s.addPlayer("Ada")
	for s.Writable() == nil {
		s.addMany(ada, 500)
	}
	fails(t, "the probe", s.Writable(), errNoRoomToCreate)
	fails(t, "a new game", s.creating(), errNoRoomToCreate)

	s.erase(ada)
	for range 2 {
		must(t, s.Writable())
		must(t, s.creating())
		s = s.reopen()
		s.onDiskOf(4 << 20)
	}
}

func TestACommitCostsNoMoreAfterAGreatErasure(t *testing.T) {
	s := openNew(t)
	g := s.addGame(game.Player{}, local)
	bytesInAMove := func() int64 {
		before := s.db.Stats()
		must(t, s.move(g))
		after := s.db.Stats()
		return after.TxStats.GetPageAlloc() - before.TxStats.GetPageAlloc()
	}
	before := bytesInAMove()
	large := s.keyOf(s.NewID())
	s.overwrite(gamesTable, large, make([]byte, 5000*s.db.Info().PageSize))
	must(t, s.submit(&write{apply: func(t *tables) error { return t.in(gamesTable).Delete(large) }}))
	if after := bytesInAMove(); after > before {
		t.Errorf("a move writes %d bytes, and wrote %d", after, before)
	}

	killed := openIn(t, folderWith(t, fileIn(t, s.dir)))
	killed.holds(g)
	equal(t, "free bytes after a kill", killed.Usage().Free, s.Usage().Free)
}

func TestAFileThatGrowsInStepsCountsOnlyStepsThatFit(t *testing.T) {
	const mb, gb = 1 << 20, 1 << 30
	for _, c := range []struct{ size, free, want int64 }{
		{100 * mb, 127 * mb, 28 * mb},
		{100 * mb, 128 * mb, 156 * mb},
		{gb - mb, gb - 1, mb},
		{2*gb - mb, 900 * mb, mb},
		{2*gb - mb, 2*gb + mb, 2*gb + mb},
	} {
		equal(t, "room", roomInSteps(c.size, c.free), c.want)
	}
}

func TestARefusedStepIsAFullDisk(t *testing.T) {
	s := openNew(t)
	g := s.addGame(game.Player{}, local)
	err := s.submit(&write{apply: func(t *tables) error {
		s.db.MaxSize = 2 * growthStep
		return t.in(metaTable).Put([]byte("large"), make([]byte, 4*growthStep))
	}})
	fails(t, "a large change", err, errNoRoom)
	must(t, s.move(g))
}

func TestTheProbeFollowsTheDiskWithoutOtherWrites(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := openNew(t)
		g, tries := s.addGame(game.Player{}, local), 0
		s.commitTx = func(*bolt.Tx) error {
			tries++
			return &fs.PathError{Op: "write", Err: syscall.EIO}
		}
		must(t, s.Writable())
		fails(t, "a move", s.move(g), errNoRoom)
		for range 30 {
			time.Sleep(retryCreating / 10)
			fails(t, "a failing disk", s.Writable(), errUnwritable)
		}
		equal(t, "writes in three seconds", tries, 1+3)

		s.commitTx = (*bolt.Tx).Commit
		time.Sleep(retryCreating)
		must(t, s.Writable())

		s.commitTx = func(tx *bolt.Tx) error {
			time.Sleep(2 * hungCommit)
			return tx.Commit()
		}
		moved := make(chan error)
		go func() { moved <- s.move(g) }()
		time.Sleep(hungCommit + time.Second)
		fails(t, "a hung disk", s.Writable(), errHung)
		must(t, <-moved)
		must(t, s.Writable())
	})
}
