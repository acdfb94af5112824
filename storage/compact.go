package storage

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/natefinch/atomic"
	bolt "go.etcd.io/bbolt"
)

// compactBatch is how many entries one transaction copies, which bounds the memory used.
const compactBatch = 20_000

// Compaction reports what Compact did.
type Compaction struct {
	// Before and After are the file's size in bytes.
	Before, After int64
	// Kept and Dropped count games.
	Kept, Dropped int
}

// Compact rewrites the database of a stopped server without its free pages. It
// drops the games without an owner that last changed before dropBefore, which
// for the zero time is none. The new file takes the old one's name only once it
// is synced and checked, so a kill or a full disk leaves the old one as it was.
func Compact(ctx context.Context, dir string, dropBefore time.Time, config Config) (Compaction, error) {
	c := compactor{Store: newStore(dir, config), dropBefore: dropBefore}
	err := c.open()
	if errors.Is(err, fs.ErrNotExist) {
		err = errors.New("there is no such file; say where the games are kept with --data-dir")
	} else if err == nil {
		err = errors.Join(c.run(ctx), c.db.Close())
	}
	if err != nil {
		return Compaction{}, c.explain("compact", err)
	}
	return c.Compaction, nil
}

type compactor struct {
	*Store
	Compaction
	dropBefore time.Time
}

func (c *compactor) run(ctx context.Context) error {
	path := c.db.Path()
	original, err := c.file.Stat()
	if err != nil {
		return err
	}
	c.Before = original.Size()

	scratch, err := c.writeCopy(ctx, filepath.Dir(path))
	defer os.Remove(scratch)
	if err != nil {
		return fmt.Errorf("it is unchanged, as a compacted copy could not be written beside it: %w", err)
	}
	if err := giveOwnerOf(original, scratch); err != nil {
		return err
	}
	// The lock keeps a server out until the old file is gone. Windows replaces
	// no file that is open, which has the same effect.
	if runtime.GOOS == "windows" {
		err = c.db.Close()
	}
	if err == nil {
		err = atomic.ReplaceFile(scratch, path)
	}
	syncDir(filepath.Dir(path))
	return err
}

// writeCopy returns the name of its scratch file, also when it fails.
func (c *compactor) writeCopy(ctx context.Context, dir string) (scratch string, _ error) {
	db, err := newScratchDatabase(dir)
	if err != nil {
		return "", err
	}
	scratch = db.Path()
	db.NoSync, db.AllocSize = true, growthStep
	err = c.db.View(func(tx *bolt.Tx) (err error) {
		from := &tables{Store: c.Store, tx: tx}
		for which := table(0); which < tableCount && err == nil; which++ {
			err = c.copyTable(ctx, from, which, db)
		}
		return err
	})
	if err = errors.Join(err, db.Close()); err != nil {
		return scratch, err
	}
	found, err := c.inspect(scratch)
	if err != nil {
		return scratch, err
	}
	c.After = found.size
	return scratch, trimAndSync(scratch, c.After)
}

func (c *compactor) copyTable(ctx context.Context, from *tables, which table, to *bolt.DB) error {
	cursor := from.in(which).Cursor()
	k, value := cursor.First()
	copyBatch := func(tx *bolt.Tx) error {
		bucket, err := tx.CreateBucketIfNotExists(tableNames[which])
		if err != nil {
			return err
		}
		bucket.FillPercent = 1
		for copied := 0; k != nil && copied < compactBatch && err == nil; k, value = cursor.Next() {
			if which != gamesTable || c.keeps(value) {
				err = bucket.Put(k, value)
				copied++
			}
		}
		return errors.Join(err, ctx.Err())
	}
	for {
		if err := to.Update(copyBatch); err != nil || k == nil {
			return err
		}
	}
}

// keeps decides on a game and counts it. One that cannot be read may have an owner.
func (c *compactor) keeps(value []byte) bool {
	g, _, err := decodeHeader(value)
	if err == nil && !g.Owned() && g.UpdatedAt.Before(c.dropBefore) {
		c.Dropped++
		return false
	}
	c.Kept++
	return true
}

// trimAndSync cuts off the room that bbolt has added for growth.
func trimAndSync(path string, size int64) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Truncate(size), file.Sync(), file.Close())
}
