package storage

import (
	"bytes"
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
	newer := rewritten(t, fileIn(t, s.dir), func(tx *bolt.Tx) error {
		return tx.Bucket(tableNames[metaTable]).Put(formatKey, uint64Bytes(formatVersion+1))
	})
	refusesToOpen(t, folderWith(t, newer), "from a newer kalah")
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

func TestAnEmptyFileIsCutShort(t *testing.T) {
	refusesToOpen(t, folderWith(t, nil), "cut short, at 0 bytes; restore a backup")
}

func filesIn(t testing.TB, dir string) []string {
	t.Helper()
	names, err := fs.Glob(os.DirFS(dir), "*")
	must(t, err)
	return names
}

func TestAFirstStartThatWasKilledIsNoObstacle(t *testing.T) {
	unnamed, withoutTables := t.TempDir(), t.TempDir()
	must(t, os.WriteFile(filepath.Join(unnamed, FileName+".1.tmp"), nil, 0o600))
	must(t, createIfMissing(filepath.Join(withoutTables, FileName)))
	for _, dir := range []string{unnamed, withoutTables} {
		s := openIn(t, dir)
		g := s.addGame(game.Player{}, local)
		s.reopen().holds(g)
		equal(t, "files", filesIn(t, dir), []string{FileName})
	}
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
