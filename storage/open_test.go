package storage

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"

	"kalah/game"
)

func refusesToOpen(t *testing.T, dir, phrase string) {
	t.Helper()
	path := filepath.Join(dir, FileName)
	before, err := os.ReadFile(path)
	must(t, err)
	if _, err := Open(dir, Config{}); err == nil || !strings.Contains(err.Error(), phrase) || !strings.Contains(err.Error(), path) {
		t.Errorf("got the error %v, want the path and %q", err, phrase)
	}
	after, err := os.ReadFile(path)
	must(t, err)
	equal(t, "the file is untouched", bytes.Equal(before, after), true)
}

func folderWith(t testing.TB, file []byte) string {
	t.Helper()
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, FileName), file, 0o644))
	return dir
}

func TestALockedFileIsReported(t *testing.T) {
	refusesToOpen(t, openNew(t).dir, "locked by another process")
}

func TestANewerFileIsRefusedUntouched(t *testing.T) {
	s := openNew(t)
	s.overwrite(metaTable, formatKey, uint64Bytes(formatVersion+1))
	must(t, s.Close())
	refusesToOpen(t, s.dir, "from a newer kalah")
}

func TestOtherFilesAreRefusedUntouched(t *testing.T) {
	refusesToOpen(t, folderWith(t, []byte("404 page not found\n")), "not a Kalah database")
	refusesToOpen(t, folderWith(t, bytes.Repeat([]byte("text"), 10_000)), "not a Kalah database")

	s := openNew(t)
	s.addMany(game.Player{}, 1000)
	whole := s.backup(func() {})
	for _, size := range []int{5000, 3 * os.Getpagesize(), len(whole) - 1} {
		refusesToOpen(t, folderWith(t, whole[:size]), "restore a")
	}

	must(t, s.db.Update(func(tx *bolt.Tx) error { return tx.DeleteBucket(tableNames[metaTable]) }))
	refusesToOpen(t, folderWith(t, s.backup(func() {})), "not a Kalah database")
}

func TestOnlyItsOwnerCanReadTheFile(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such modes")
	}
	mode := func(path string) fs.FileMode {
		info, err := os.Stat(path)
		must(t, err)
		return info.Mode().Perm()
	}
	s := openIn(t, filepath.Join(t.TempDir(), "new", "folder"))
	equal(t, "a new folder", mode(s.dir), 0o700)
	equal(t, "a new file", mode(s.db.Path()), 0o600)
	equal(t, "a restored file", mode(openIn(t, folderWith(t, s.backup(func() {}))).db.Path()), 0o600)
}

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

func TestABackupIsOneMomentAndHoldsUpNoWriter(t *testing.T) {
	for _, free := range []uint64{1 << 40, 0} {
		s := openNew(t)
		g := s.addGame(s.addPlayer("Ada"), local)
		atBackup := *g
		s.diskSpace = func(string) (uint64, uint64, error) { return free, 1 << 40, nil }
		restored := openIn(t, folderWith(t, s.backup(func() {
			for range 5 {
				must(t, s.move(g))
			}
		})))
		restored.holds(&atBackup)
		must(t, restored.move(&atBackup))
		equal(t, "keys", restored.sizes(), s.sizes())
		files, err := os.ReadDir(s.dir)
		must(t, err)
		equal(t, "files in the data folder", len(files), 1)
	}
}
