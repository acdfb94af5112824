package storage

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/sys/unix"

	"kalah/game"
)

// limitFiles makes the kernel refuse to write or extend any file past a size.
func limitFiles(t *testing.T, size int64) (lift func()) {
	var usual syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: uint64(size), Max: usual.Max}))
	return func() { must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual)) }
}

// inOwnProcess runs the test again in a child, where it returns true. Limits are
// for a whole process, and this one writes files for go test.
func inOwnProcess(t *testing.T) bool {
	if os.Getenv("OWN_PROCESS") != "" {
		return true
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), "OWN_PROCESS=1")
	if output, err := child.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return false
}

// These are bbolt's real errors, which leftFileIntact must go on recognising.
func TestAFullDiskLosesNothingAndRecovers(t *testing.T) {
	if !inOwnProcess(t) {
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

func TestAFullDiskSpoilsNeitherAFirstStartNorACompaction(t *testing.T) {
	if !inOwnProcess(t) {
		return
	}
	dir := t.TempDir()
	lift := limitFiles(t, 5000)
	_, err := Open(dir, quiet)
	lift()
	fails(t, "a first start", err, syscall.EFBIG)
	equal(t, "files", filesIn(t, dir), nil)

	s := openIn(t, dir)
	s.addMany(game.Player{}, 2000)
	must(t, s.Close())
	before := fileIn(t, dir)
	lift = limitFiles(t, 100_000)
	_, err = Compact(t.Context(), dir, time.Time{}, quiet)
	lift()
	equal(t, "the compaction failed", err != nil, true)
	equal(t, "the file is untouched", bytes.Equal(fileIn(t, dir), before), true)
	equal(t, "files", filesIn(t, dir), []string{FileName})
}

func TestItOpensWithLittleAddressSpace(t *testing.T) {
	if !inOwnProcess(t) {
		return
	}
	statm, err := os.ReadFile("/proc/self/statm")
	must(t, err)
	var pages uint64
	_, err = fmt.Sscan(string(statm), &pages)
	must(t, err)
	limit := pages*uint64(os.Getpagesize()) + 1<<30
	must(t, syscall.Setrlimit(syscall.RLIMIT_AS, &syscall.Rlimit{Cur: limit, Max: limit}))
	must(t, openNew(t).creating())
}

func TestBlocksAreCountedInFragments(t *testing.T) {
	virtiofs := unix.Statfs_t{Bsize: 1 << 20, Frsize: 4096, Bavail: 10}
	equal(t, "free bytes", bytesIn(virtiofs.Bavail, &virtiofs), 40960)
}

func TestCompactionByRootLeavesTheFileToItsOwner(t *testing.T) {
	const nobody = 65532
	s := openNew(t)
	path := s.db.Path()
	must(t, s.Close())
	if err := os.Chown(path, nobody, nobody); err != nil {
		t.Skip(err)
	}
	_, err := Compact(t.Context(), s.dir, time.Time{}, quiet)
	must(t, err)
	var file unix.Stat_t
	must(t, unix.Stat(path, &file))
	equal(t, "owner and mode", []uint32{file.Uid, file.Gid, file.Mode & 0o777}, []uint32{nobody, nobody, ownerOnly})
}
