package storage

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	bolt "go.etcd.io/bbolt"

	"kalah/game"
)

func TestCompactionShrinksTheFileAndDeletesNothing(t *testing.T) {
	s := openNew(t)
	const name = "Augusta Ada King"
	ada := s.addPlayer(name)
	s.addMany(ada, 3000)
	owned, ownerless := s.addGame(s.addPlayer("Bob"), local), s.addGame(game.Player{}, local)
	s.erase(ada)
	keys := s.sizes()
	must(t, s.Close())

	done, err := Compact(t.Context(), s.dir, time.Time{}, quiet)
	must(t, err)
	file := fileIn(t, s.dir)
	equal(t, "the report", done, Compaction{Before: done.Before, After: int64(len(file)), Kept: 2})
	equal(t, "it is under a tenth", done.After < done.Before/10, true)
	equal(t, "it has a trace", bytes.Contains(file, []byte(name)) || bytes.Contains(file, ada.ID[:]), false)
	equal(t, "files", filesIn(t, s.dir), []string{FileName})

	s = openIn(t, s.dir)
	s.holds(owned, ownerless)
	equal(t, "keys", s.sizes(), keys)
	equal(t, "Bob's games", len(s.list(s.holder("Bob"))), 1)
	must(t, s.move(owned))
}

func TestCompactionDropsOnlyOldGamesWithoutAnOwner(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := openNew(t)
		s.addMany(game.Player{}, 10)
		owned, resumed := s.addGame(s.addPlayer("Ada"), local), s.addGame(game.Player{}, local)
		unreadable := s.addGame(game.Player{}, local)
		s.overwrite(gamesTable, s.keyOf(unreadable.ID), []byte("damaged"))
		time.Sleep(48 * time.Hour)
		must(t, s.move(resumed))
		s.addMany(game.Player{}, compactBatch)
		must(t, s.Close())

		done, err := Compact(t.Context(), s.dir, time.Now().Add(-24*time.Hour), quiet)
		must(t, err)
		equal(t, "kept and dropped", []int{done.Kept, done.Dropped}, []int{3 + compactBatch, 10})
		s = openIn(t, s.dir)
		s.holds(owned, resumed)
		equal(t, "games", s.sizes()["games"], done.Kept)
	})
}

func TestCompactionThatCannotFinishChangesNothing(t *testing.T) {
	refused := func(ctx context.Context, dir, phrase string) {
		t.Helper()
		before := fileIn(t, dir)
		if _, err := Compact(ctx, dir, time.Now(), quiet); err == nil || !strings.Contains(err.Error(), phrase) {
			t.Errorf("got the error %v, want %q", err, phrase)
		}
		equal(t, "the file is untouched", bytes.Equal(fileIn(t, dir), before), true)
		equal(t, "files", filesIn(t, dir), []string{FileName})
	}
	s := openNew(t)
	s.addGame(game.Player{}, local)
	refused(t.Context(), s.dir, "locked by another process")
	must(t, s.Close())

	interrupted, interrupt := context.WithCancel(t.Context())
	interrupt()
	refused(interrupted, s.dir, "it is unchanged")
	refused(t.Context(), folderWith(t, rewritten(t, fileIn(t, s.dir), flipping(secretKey, 0, 1))), "restore a backup")

	empty := t.TempDir()
	if _, err := Compact(t.Context(), empty, time.Time{}, quiet); err == nil || len(filesIn(t, empty)) > 0 {
		t.Errorf("a folder without a database gave the error %v and the files %v", err, filesIn(t, empty))
	}
}

func TestCompactionFollowsALink(t *testing.T) {
	s, dir := openNew(t), t.TempDir()
	must(t, s.Close())
	if err := os.Symlink(filepath.Join(s.dir, FileName), filepath.Join(dir, FileName)); err != nil {
		t.Skip(err)
	}
	done, err := Compact(t.Context(), dir, time.Time{}, quiet)
	must(t, err)
	equal(t, "the size of the link's target", int64(len(fileIn(t, s.dir))), done.After)
}

// A server that got the old file's lock would write where nobody will read.
func TestAServerThatWaitedForACompactionDoesNotTakeTheOldFile(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows replaces no file that is open")
	}
	synctest.Test(t, func(t *testing.T) {
		s := openNew(t)
		path, waited := s.db.Path(), make(chan error)
		go func() {
			_, _, err := lock(path, bolt.Options{})
			waited <- err
		}()
		synctest.Wait()
		must(t, os.Rename(filepath.Join(folderWith(t, s.backup(func() {})), FileName), path))
		must(t, s.Close())
		fails(t, "the wait", <-waited, errLocked)
	})
}
