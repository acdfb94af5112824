package storage

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"

	"kalah/game"
)

const (
	// erasurePatience is how long a backup waits for erasures that are under way.
	erasurePatience = time.Minute
	// largeCommit is more than any one commit is expected to add to the file.
	largeCommit = 16 << 20
)

var (
	errStillErasing = errors.New("an erased player's games are still being removed, and the copy would hold them; retry later")
	errGaveWay      = errors.New("the copy was given up, as the changes made meanwhile were running out of room; " +
		"free some disk space, or fetch it faster or at a quieter time")
)

// Backup writes a consistent copy of the database while it is in use. It calls
// begin with the copy's size, and writes to what that returns. Free pages, where
// erased data lingers, are copied as zeros. A damaged file is not copied at all.
//
// No page can be reused while the copy is read, so the file grows with every
// commit. The copy therefore goes to a scratch file at the disk's speed, and
// from there at the receiver's. Only a disk with no room for that, which needs
// its backup most, is read at the receiver's speed.
func (s *Store) Backup(begin func(size int64) io.Writer) error {
	if err := s.awaitErasures(); err != nil {
		return err
	}
	var scratch *os.File
	var size int64
	err := s.withSnapshot(func(snap *snapshot) (err error) {
		if size = snap.size; !snap.spooled {
			return snap.copyTo(begin(size))
		}
		if scratch, err = os.CreateTemp(filepath.Dir(s.file.Name()), scratchPattern); err != nil {
			return err
		}
		_ = os.Remove(scratch.Name()) // so that a crash leaves nothing behind
		return snap.copyTo(scratch)
	})
	if scratch != nil {
		if err == nil {
			_, err = io.Copy(begin(size), io.NewSectionReader(scratch, 0, size))
		}
		err = errors.Join(err, scratch.Close())
		_ = os.Remove(scratch.Name()) // Windows removes only closed files
	}
	if errors.Is(err, errDamaged) {
		return s.explain("copy", err)
	}
	return err
}

// awaitErasures waits for those that began before the call.
func (s *Store) awaitErasures() error {
	waitingFor, err := s.Erasing()
	for began := time.Now(); err == nil && len(waitingFor) > 0; {
		if time.Since(began) > erasurePatience {
			return errStillErasing
		}
		time.Sleep(50 * time.Millisecond)
		var unfinished []game.ID
		unfinished, err = s.Erasing()
		waitingFor = slices.DeleteFunc(waitingFor, func(id game.ID) bool { return !slices.Contains(unfinished, id) })
	}
	return err
}

// snapshot is a read transaction that the writer can end at any moment, even
// while its reader is stuck on a slow receiver. It is read from the file, not
// through the transaction, and each read is void if the snapshot has ended.
type snapshot struct {
	store *Store
	tx    *bolt.Tx
	pages *pageMap
	size  int64
	// spooled says that the disk has room for a scratch copy.
	spooled bool
	// ceiling is the size of the file past which the writer ends the snapshot.
	ceiling int64
}

// withSnapshot checks the present state of the file and lends it to use. There
// is one snapshot at a time.
func (s *Store) withSnapshot(use func(*snapshot) error) error {
	s.snapshotting.Lock()
	defer s.snapshotting.Unlock()
	tx, err := s.db.Begin(false)
	if err != nil {
		return err
	}
	snap, txID := &snapshot{store: s, tx: tx, size: tx.Size()}, tx.ID()
	if snap.pages, err = mapPages(tx, s.file); err != nil {
		return errors.Join(err, tx.Rollback())
	}
	snap.pages.file = snap
	snap.budget(s.disk())
	s.snapshot.Store(snap)
	defer s.endSnapshot()

	if err := s.awaitSync(txID, always); err != nil {
		return err
	}
	if err := snap.pages.check(); err != nil {
		return err
	}
	return use(snap)
}

// budget gives the scratch copy at most half of what the disk can spare, and
// the file's growth half of what is then free.
func (snap *snapshot) budget(d disk) {
	if snap.spooled = snap.size <= (d.free-d.reserve())/2; snap.spooled {
		snap.ceiling = snap.size + (d.free-snap.size)/2
		return
	}
	// To map more of the file, bbolt would make every request wait for the receiver.
	mapped := mappingFor(max(snap.size, snap.store.firstMapping))
	snap.ceiling = max(snap.size, min(snap.size+d.free/2, mapped-largeCommit))
}

// endSnapshot releases the pages that a snapshot holds, and reports whether there was one.
func (s *Store) endSnapshot() bool {
	snap := s.snapshot.Swap(nil)
	if snap != nil {
		_ = snap.tx.Rollback() // fails only if it has ended
	}
	return snap != nil
}

// ReadAt reads the file as it was when the snapshot began.
func (snap *snapshot) ReadAt(p []byte, offset int64) (int, error) {
	n, err := snap.store.file.ReadAt(p, offset)
	if snap.store.snapshot.Load() != snap {
		return 0, errGaveWay
	}
	return n, err
}

func (snap *snapshot) copyTo(w io.Writer) error {
	const pagesAtOnce = 64
	pageSize := int(snap.pages.pageSize)
	if _, err := w.Write(snap.pages.metas); err != nil {
		return err
	}
	buffer, offset := make([]byte, pagesAtOnce*pageSize), int64(len(snap.pages.metas))
	for uses := range slices.Chunk(snap.pages.uses[2:], pagesAtOnce) {
		chunk := buffer[:len(uses)*pageSize]
		if _, err := snap.ReadAt(chunk, offset); err != nil {
			return err
		}
		for i, use := range uses {
			if use != inUse {
				clear(chunk[i*pageSize:][:pageSize])
			}
		}
		if _, err := w.Write(chunk); err != nil {
			return err
		}
		offset += int64(len(chunk))
	}
	return nil
}
