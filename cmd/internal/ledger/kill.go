package ledger

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	bolt "go.etcd.io/bbolt"

	"kalah/cmd/internal/program"
)

// KillRound kills a running server in the middle of writing, checks its file,
// starts it again, and verifies the ledger.
func (l *Ledger) KillRound(server *program.Server) error {
	wait := l.Write(server.URL)
	err := l.Await(50 + rand.IntN(200))
	time.Sleep(rand.N(2 * time.Millisecond)) // to land anywhere within a commit
	server.Kill()
	if err := errors.Join(err, wait(), CheckFile(server.Database())); err != nil {
		return err
	}
	if err := server.Start(); err != nil {
		return err
	}
	return l.Verify(server.URL)
}

// CheckFile runs bbolt's consistency check on a file that no server has open.
func CheckFile(path string) error {
	db, err := bolt.Open(path, 0o600, &bolt.Options{ReadOnly: true, Timeout: time.Second})
	if err != nil {
		return err
	}
	defer db.Close()
	return db.View(func(tx *bolt.Tx) (faults error) {
		for fault := range tx.Check() {
			faults = errors.Join(faults, fmt.Errorf("bbolt's check: %w", fault))
		}
		return faults
	})
}
