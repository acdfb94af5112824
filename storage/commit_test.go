package storage

import (
	"errors"
	"io/fs"
	"strings"
	"sync"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	bolt "go.etcd.io/bbolt"

	"kalah/game"
)

// inOneBatch holds the writer until the changes have all queued, in order, and
// returns their errors. It needs a synctest bubble.
func (s testStore) inOneBatch(changes ...func() error) []error {
	var running sync.WaitGroup
	gate, errs := make(chan struct{}), make([]error, len(changes))
	running.Go(func() {
		_ = s.submit(&write{apply: func(*tables) error { <-gate; return game.ErrChanged }})
	})
	for i, change := range changes {
		synctest.Wait()
		running.Go(func() { errs[i] = change() })
	}
	synctest.Wait()
	close(gate)
	running.Wait()
	return errs
}

func (s testStore) moving(g *game.Game) func() error { return func() error { return s.move(g) } }

func (s testStore) creating() error {
	return s.Save(game.Change{Game: s.unsaved(game.Player{}, local)})
}

func TestALoneWriterWaitsForNobody(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, began := openNew(t), time.Now()
		must(t, s.move(s.addGame(game.Player{}, local)))
		equal(t, "time spent on timers", time.Since(began), 0)
	})
}

func TestChangesShareACommitAndFailAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := openNew(t)
		first, last := s.addGame(game.Player{}, local), s.addGame(game.Player{}, local)
		rival, errBroken := *first, errors.New("broken")
		halfWritten := func(end func() error) func() error {
			return func() error {
				return s.submit(&write{apply: func(t *tables) error {
					return errors.Join(t.in(gamesTable).Delete(s.keyOf(last.ID)), end())
				}})
			}
		}
		var commits []int
		s.config.Observe = func(report CommitReport) { commits = append(commits, report.Changes) }

		errs := s.inOneBatch(s.moving(first), s.moving(&rival),
			halfWritten(func() error { return errBroken }), halfWritten(func() error { panic("a bad page") }),
			s.creating, s.moving(last))
		for i, want := range []error{nil, game.ErrChanged, errBroken, errDamaged, nil, nil} {
			fails(t, "a change", errs[i], want)
		}
		equal(t, "changes in each commit", commits, []int{3})
		s.reopen().holds(first, last)
	})
}

func TestABacklogIsRefusedAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := openNew(t)
		fill := func() (err error) {
			for err == nil {
				err = s.enqueue(&write{apply: func(*tables) error { return nil }, done: make(chan struct{})})
			}
			return err
		}
		errs := s.inOneBatch(s.creating, fill)
		fails(t, "the change ahead", errs[0], nil)
		fails(t, "one too many", errs[1], errBacklog)
		synctest.Wait()
		must(t, s.creating())
	})
}

// bbolt lets readers see a commit whose last sync is still to come, or has failed.
func TestNothingIsAcknowledgedOrShownBeforeItIsSynced(t *testing.T) {
	for _, syncErr := range []error{nil, syscall.EIO} {
		synctest.Test(t, func(t *testing.T) {
			s := openNew(t)
			g, other := s.addGame(game.Player{}, local), s.addGame(game.Player{}, local)
			id, synced := g.ID, make(chan struct{})
			s.commitTx = func(tx *bolt.Tx) error {
				err := tx.Commit()
				<-synced
				return errors.Join(err, syncErr)
			}
			answers := make(chan error, 2)
			go func() { answers <- s.move(g) }()
			synctest.Wait()
			go func() {
				_, err := s.Game(id)
				answers <- err
			}()
			synctest.Wait()
			equal(t, "answers before the sync", len(answers), 0)
			s.holds(other)

			close(synced)
			fails(t, "one answer", <-answers, syncErr)
			fails(t, "the other", <-answers, syncErr)
			fails(t, "the next change", s.move(other), syncErr)
			if syncErr != nil {
				<-s.Failed()
				equal(t, s.Err().Error(), strings.Contains(s.Err().Error(), "could not sync "+s.db.Path()), true)
			}
		})
	}
}

func TestANearlyFullDiskRefusesOnlyWhatIsNew(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := openNew(t)
		ada := s.addPlayer("Ada")
		g, free := s.addGame(ada, local), uint64(maxReserve/2)
		s.diskSpace = func(string) (uint64, uint64, error) { return free, 1 << 40, nil }
		errs := s.inOneBatch(s.creating, s.moving(g), func() error { return s.CreatePlayer(game.Player{ID: s.NewID()}, "token") })
		for i, want := range []error{errNoRoomToCreate, nil, errNoRoomToCreate} {
			fails(t, "a change", errs[i], want)
		}
		s.erase(ada)
		free *= 2
		must(t, s.creating())
	})
}

func TestAFailedWriteIsTriedAgainWithoutNewGames(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := openNew(t)
		g := s.addGame(game.Player{}, local)
		s.commitTx = func(*bolt.Tx) error {
			s.commitTx = (*bolt.Tx).Commit
			return &fs.PathError{Op: "write", Err: syscall.ENOSPC}
		}
		errs := s.inOneBatch(s.creating, s.moving(g))
		fails(t, "the new game", errs[0], errNoRoomToCreate)
		fails(t, "the move", errs[1], nil)
		fails(t, "the next new game", s.creating(), errNoRoomToCreate)
		time.Sleep(retryCreating)
		must(t, s.creating())
	})
}
