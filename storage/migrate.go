package storage

import (
	"fmt"

	bolt "go.etcd.io/bbolt"
)

// formatVersion numbers the layout in layout.go and the encodings in codec.go.
// Files of every version exist. To change either, raise it, add a migration that
// leads to it, and add a fixture beside the old ones.
const formatVersion = 2

// migrations holds, under each format's number, the step from the format before.
// A step runs in one transaction, so it must not touch every game: leave old
// values where they are and go on reading them, as format1.go does.
var migrations = [formatVersion + 1]func(*bolt.Tx) error{
	2: addTables(passesTable, secretsTable, roomsTable, membersTable, membershipsTable),
}

// migrate brings a file up to formatVersion. Each step commits together with
// its number, so a kill leaves the file whole in one format or the next.
func (s *Store) migrate(from uint64) error {
	for format := from + 1; format <= formatVersion; format++ {
		err := s.db.Update(func(tx *bolt.Tx) error {
			if err := migrations[format](tx); err != nil {
				return err
			}
			return s.putMeta(tx, format)
		})
		if err != nil {
			return fmt.Errorf("upgrading it from format %d to %d failed, which lost nothing: %w", format-1, format, err)
		}
		s.config.Logger.Info("upgraded the database", "format", format)
	}
	return nil
}

func addTables(added ...table) func(*bolt.Tx) error {
	return func(tx *bolt.Tx) error {
		for _, which := range added {
			if _, err := tx.CreateBucket(tableNames[which]); err != nil {
				return err
			}
		}
		return nil
	}
}
