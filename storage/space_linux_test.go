package storage

import (
	"os"
	"os/exec"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"kalah/game"
)

// limitFiles makes the kernel refuse to write or extend any file past a size.
func limitFiles(t *testing.T, size int64) (lift func()) {
	var usual syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: uint64(size), Max: usual.Max}))
	return func() { must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual)) }
}

// These are bbolt's real errors, which leftFileIntact must go on recognising.
func TestAFullDiskLosesNothingAndRecovers(t *testing.T) {
	// The limit is for a whole process, and this one writes files for go test.
	if os.Getenv("OWN_PROCESS") == "" {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), "OWN_PROCESS=1")
		if output, err := child.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		return
	}
	synctest.Test(t, func(t *testing.T) {
		s := openNew(t)
		g := s.addGame(game.Player{}, local)
		info, err := os.Stat(s.db.Path())
		must(t, err)

		for _, size := range []int64{info.Size(), 0} { // the file cannot grow; then no page can be written
			lift := limitFiles(t, size)
			errLarge := s.submit(&write{apply: func(t *tables) error {
				return t.in(metaTable).Put([]byte("large"), make([]byte, 2*growthStep))
			}})
			errCreate, errMove := s.creating(), s.move(g)
			lift()

			fails(t, "a large change", errLarge, errNoRoom)
			fails(t, "a new game", errCreate, errNoRoomToCreate)
			fails(t, "a move", errMove, map[bool]error{true: errNoRoom}[size == 0])
			s.holds(g)
			must(t, s.move(g))
			time.Sleep(retryCreating)
			must(t, s.creating())
		}

		must(t, s.Close())
		lift := limitFiles(t, 0)
		restarted, err := Open(s.dir, s.config)
		lift()
		must(t, err)
		s.Store = restarted
		s.holds(g)
		equal(t, "keys", s.sizes(), map[string]int{"games": 3})
		must(t, s.Close())
	})
}
