package storage

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"
)

// contents lists every key and value outside the meta bucket, and the format.
func contents(t *testing.T, file []byte) (entries []string, format []byte) {
	t.Helper()
	db, _, err := lock(filepath.Join(folderWith(t, file), FileName), bolt.Options{ReadOnly: true})
	must(t, err)
	defer db.Close()
	must(t, db.View(func(tx *bolt.Tx) error {
		format = bytes.Clone(tx.Bucket(tableNames[metaTable]).Get(formatKey))
		return tx.ForEach(func(name []byte, bucket *bolt.Bucket) error {
			if bytes.Equal(name, tableNames[metaTable]) {
				return nil
			}
			return bucket.ForEach(func(k, value []byte) error {
				entries = append(entries, string(name), string(k), string(value))
				return nil
			})
		})
	}))
	return entries, format
}

func TestTheUpgradeRewritesNothingAndAKillDuringItLosesNothing(t *testing.T) {
	old := format1File(t)
	want, _ := contents(t, old)
	upgraded := fileIn(t, openIn(t, folderWith(t, old)).dir)

	// A commit writes its pages and then a meta page, so this is the file as a
	// kill leaves it at the last moment before the upgrade counts.
	killed := bytes.Clone(upgraded)
	copy(killed, old[:2*fixturePageSize])
	_, format := contents(t, killed)
	equal(t, "the format after a kill", format, uint64Bytes(1))

	for _, file := range [][]byte{upgraded, fileIn(t, openIn(t, folderWith(t, killed)).dir)} {
		got, format := contents(t, file)
		equal(t, "the entries", got, want)
		equal(t, "the format", format, uint64Bytes(formatVersion))
	}
}

func TestAFailedMigrationLeavesTheOldFormat(t *testing.T) {
	step, dir := migrations[2], folderWith(t, format1File(t))
	migrations[2] = func(tx *bolt.Tx) error { return errors.Join(step(tx), os.ErrInvalid) }
	_, err := Open(dir, quiet)
	migrations[2] = step
	equal(t, "the error names the upgrade", err != nil && strings.Contains(err.Error(), "from format 1 to 2"), true)
	_, format := contents(t, fileIn(t, dir))
	equal(t, "the format", format, uint64Bytes(1))
	openIn(t, dir).holder("Ada")
}
