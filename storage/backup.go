package storage

import (
	"errors"
	"io"
	"os"

	bolt "go.etcd.io/bbolt"
)

// Backup writes a consistent copy of the database while it is in use. It calls
// begin with the copy's size, and writes to what that returns.
//
// No page can be reused while the copy is read, so the file grows with every
// commit. The copy therefore goes to a scratch file at the disk's speed, and
// from there at the receiver's. Only a disk with no room for that, which needs
// its backup most, is read at the receiver's speed.
func (s *Store) Backup(begin func(size int64) io.Writer) error {
	var scratch *os.File
	var size int64
	err := s.view(always, func(t *tables) (err error) {
		size = t.tx.Size()
		if spare, known := s.spare(); known && spare < size {
			_, err = t.tx.WriteTo(begin(size))
			return err
		}
		scratch, err = s.copyToScratch(t.tx)
		return err
	})
	if scratch == nil {
		return err
	}
	if err == nil {
		_, err = io.Copy(begin(size), io.NewSectionReader(scratch, 0, size))
	}
	err = errors.Join(err, scratch.Close())
	_ = os.Remove(scratch.Name()) // Windows removes only closed files
	return err
}

func (s *Store) copyToScratch(tx *bolt.Tx) (*os.File, error) {
	scratch, err := os.CreateTemp(s.dir, "backup-*.tmp")
	if err != nil {
		return nil, err
	}
	_ = os.Remove(scratch.Name()) // so that a crash leaves nothing behind
	_, err = tx.WriteTo(scratch)
	return scratch, err
}
