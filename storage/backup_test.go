package storage

import (
	"bytes"
	"io"
	"strings"
	"testing"
	"testing/synctest"

	"kalah/game"
)

// backup runs meanwhile after the copy has begun and before it is received.
func (s testStore) backup(meanwhile func()) []byte {
	s.t.Helper()
	var copied bytes.Buffer
	var announced int64
	must(s.t, s.Backup(func(size int64) io.Writer {
		announced = size
		meanwhile()
		return &copied
	}))
	equal(s.t, "the backup's size", int64(copied.Len()), announced)
	return copied.Bytes()
}

// onDiskOf pretends that the file is alone on a disk of some size.
func (s testStore) onDiskOf(total int64) {
	s.diskSpace = func(string) (uint64, uint64, error) {
		info, err := s.file.Stat()
		return uint64(max(total-info.Size(), 0)), uint64(total), err
	}
}

func TestABackupIsOneMomentAndHoldsUpNoWriter(t *testing.T) {
	for _, free := range []uint64{1 << 40, maxReserve} {
		s := openNew(t)
		g := s.addGame(s.addPlayer("Ada"), local)
		atBackup := *g
		s.diskSpace = func(string) (uint64, uint64, error) { return free, 1 << 40, nil }
		if growsToMapping && free == maxReserve {
			continue // it would give way at once
		}
		restored := openIn(t, folderWith(t, s.backup(func() {
			for range 5 {
				must(t, s.move(g))
			}
		})))
		restored.holds(&atBackup)
		must(t, restored.move(&atBackup))
		equal(t, "keys", restored.sizes(), s.sizes())
		equal(t, "files", filesIn(t, s.dir), []string{FileName})
	}
}

func TestASlowBackupFailsBeforeTheServiceDoes(t *testing.T) {
	s := openNew(t)
	ada := s.addPlayer("Ada")
	s.addMany(ada, 8000)
	before := s.Usage().File
	total := 2*before + growthStep
	s.onDiskOf(total)

	var copied bytes.Buffer
	err := s.Backup(func(int64) io.Writer {
		for range 300 { // which would take over 6 MB if no page were reused
			s.addGame(ada, local)
		}
		return &copied
	})
	fails(t, "the backup", err, errGaveWay)
	refusesToOpen(t, folderWith(t, copied.Bytes()), "cut short")
	if grown := s.Usage().File - before; grown > (total-before)*2/3 {
		t.Errorf("the file has grown by %d of the %d bytes that were free", grown, total-before)
	}
	must(t, s.Writable())
	s.backup(func() {})
}

func TestABackupHoldsNothingOfAnErasedPlayer(t *testing.T) {
	s := openNew(t)
	const name = "Augusta Ada King"
	kept, ada := s.addGame(s.addPlayer("Bob"), local), s.addPlayer(name)
	g, token := s.addGame(ada, local), hashOf(name)
	s.addMany(ada, 300)
	s.erase(ada)

	file, copied := fileIn(t, s.dir), s.backup(func() {})
	equal(t, "the file has traces", bytes.Contains(file, ada.ID[:]), true)
	for _, trace := range [][]byte{[]byte(name), token[:], ada.ID[:], s.keyOf(ada.ID), s.keyOf(g.ID)} {
		equal(t, "the copy has a trace", bytes.Contains(copied, trace), false)
	}
	openIn(t, folderWith(t, copied)).holds(kept)
}

func TestABackupWaitsForAnErasure(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := openNew(t)
		ada := s.addPlayer("Ada")
		s.addGame(ada, local)
		must(t, s.BeginErasure(ada.ID))
		fails(t, "one that never ends", s.Backup(nil), errStillErasing)

		copied := make(chan []byte)
		go func() { copied <- s.backup(func() {}) }()
		synctest.Wait()
		s.eraseGames(ada.ID)
		equal(t, "the copy has a trace", bytes.Contains(<-copied, ada.ID[:]), false)
	})
}

func TestDamageIsNotBackedUp(t *testing.T) {
	s := openNew(t)
	s.addMany(game.Player{}, 100)
	_, parts := structureOf(t, fileIn(t, s.dir))
	_, err := s.file.WriteAt([]byte{0xff}, int64(parts["branch key"][0]))
	must(t, err)
	if err := s.Backup(nil); err == nil || !strings.Contains(err.Error(), "restore a backup") {
		t.Errorf("got the error %v", err)
	}
}
