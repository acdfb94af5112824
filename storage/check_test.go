package storage

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"kalah/game"
)

var quiet = Config{Logger: slog.New(slog.DiscardHandler)}

func fileIn(t testing.TB, dir string) []byte {
	t.Helper()
	file, err := os.ReadFile(filepath.Join(dir, FileName))
	must(t, err)
	return file
}

func format1File(t testing.TB) []byte {
	t.Helper()
	packed, err := os.ReadFile("testdata/format-1.db.gz")
	must(t, err)
	unpacked, err := gzip.NewReader(bytes.NewReader(packed))
	must(t, err)
	file, err := io.ReadAll(unpacked)
	must(t, err)
	return file
}

// structureOf returns a file without its unused end, and the offsets of the
// bytes in each part of its structure.
func structureOf(t testing.TB, file []byte) (trimmed []byte, parts map[string][]int) {
	t.Helper()
	db, handle, err := lock(filepath.Join(folderWith(t, file), FileName), bolt.Options{ReadOnly: true})
	must(t, err)
	defer db.Close()
	var pages *pageMap
	must(t, db.View(func(tx *bolt.Tx) (err error) {
		pages, err = checkFile(tx, handle)
		return err
	}))

	parts = map[string][]int{}
	add := func(part string, from, size uint64) {
		for at := range size {
			parts[part] = append(parts[part], int(from+at))
		}
	}
	add("meta page", 0, metaPageEnd)
	add("meta page", pages.pageSize, metaPageEnd)
	for id := uint64(2); id < uint64(len(pages.uses)); id++ {
		at := id * pages.pageSize
		p := page(file[at:])
		if pages.uses[id] != inUse {
			continue
		}
		add("page header", at, headerSize)
		if p.kind() == freelistPage {
			add("freelist", at, headerSize+8*p.count())
		} else {
			add("element", at+headerSize, elementSize*p.count())
		}
		for i := uint64(0); p.kind() != freelistPage && i < p.count(); i++ {
			key, value, end := p.span(i)
			switch {
			case p.kind() == branchPage:
				add("branch key", at+key, value-key)
			case id != metaPage(pages.metas).root():
			case string(p[key:value]) == "meta":
				add("meta value", at+key, end-key)
			case end-value > bucketHeaderSize:
				add("bucket", at+key, value-key+bucketHeaderSize+headerSize+elementSize*p[value+bucketHeaderSize:].count())
			default:
				add("bucket", at+key, end-key)
			}
		}
		id += p.overflow()
	}
	return file[:uint64(len(pages.uses))*pages.pageSize], parts
}

// survivesFlips wants each damaged file either refused untouched, with advice,
// or as good as the original, also after it has been written to.
func survivesFlips(t *testing.T, file []byte, tokens ...string) {
	file, parts := structureOf(t, file)
	original := openIn(t, folderWith(t, file))
	ids, err := original.idsIn(gamesTable)
	must(t, err)
	whole := func(s testStore) {
		for _, id := range ids {
			want, errWant := original.Game(id)
			got, errGot := s.Game(id)
			must(t, errors.Join(errWant, errGot))
			if !reflect.DeepEqual(got, want) {
				t.Errorf("the game %v has become %v", want, got)
			}
			if want.Ticking() && want.Remaining(s.Now()) == 0 {
				t.Error("a clock has run out")
			}
		}
		for _, token := range tokens {
			equal(t, "a player's games", len(s.list(s.holder(token))), len(original.list(original.holder(token))))
		}
	}

	random, dir, refused := rand.New(rand.NewPCG(9, 4)), t.TempDir(), 0
	var last string
	defer func() { t.Logf("%d files were refused, and the last flip was of %s", refused, last) }()
	kinds := []string{"freelist", "page header", "element", "meta value", "bucket", "branch key", "meta page"}
	for flip := 0; flip < 200 && !t.Failed(); flip++ {
		kind := kinds[flip%len(kinds)]
		if parts[kind] == nil {
			kind = "element"
		}
		at, bit, damaged := parts[kind][random.IntN(len(parts[kind]))], random.IntN(8), bytes.Clone(file)
		damaged[at] ^= 1 << bit
		last = fmt.Sprintf("bit %d of byte %d, in a %s", bit, at, kind)
		must(t, os.WriteFile(filepath.Join(dir, FileName), damaged, 0o600))

		if store, err := Open(dir, quiet); err != nil {
			refused++
			equal(t, err.Error(), strings.Contains(err.Error(), "restore a backup"), true)
			equal(t, "the file is untouched", bytes.Equal(fileIn(t, dir), damaged), true)
		} else {
			s := testStore{store, t}
			must(t, s.move(s.addGame(s.addPlayer("Newcomer"), local)))
			s.addMany(game.Player{}, 50)
			whole(s)
			s.sizes() // for bbolt's own check
			must(t, s.Close())
		}
	}
}

func TestNoFlippedBitOfTheStructureLosesAGame(t *testing.T) {
	s := openNew(t)
	ada := s.addPlayer("Ada")
	for i := range 30 {
		s.addPlayer(fmt.Sprint("Player ", i))
	}
	s.addMany(ada, 90)
	s.addMany(game.Player{}, 100)
	for range 10 {
		must(t, s.move(s.addGame(ada, local)))
	}
	t.Run("left by a kill", func(t *testing.T) { survivesFlips(t, fileIn(t, s.dir), "Ada", "Player 29") })
	t.Run("format 1", func(t *testing.T) { survivesFlips(t, format1File(t), "Ada", "Zoë") })
}

func TestAKeyThatHasGrownIsNoticedInEveryTable(t *testing.T) {
	must(t, openFixture(t, "format-2").view(always, func(tx *tables) error {
		for which := metaTable + 1; which < tableCount; which++ {
			name := tableNames[which]
			if k, value := tx.in(which).Cursor().Last(); k != nil {
				sound, grown := element{key: k, value: value}, element{key: append(bytes.Clone(k), 0), value: value}
				equal(t, string(name), []bool{sound.overruns(name), grown.overruns(name)}, []bool{false, true})
			}
		}
		return nil
	}))
}

// rewritten returns a file as bbolt alone has changed it.
func rewritten(t testing.TB, file []byte, changes ...func(*bolt.Tx) error) []byte {
	t.Helper()
	dir := folderWith(t, file)
	db, _, err := lock(filepath.Join(dir, FileName), bolt.Options{})
	must(t, err)
	for _, change := range changes {
		must(t, db.Update(change))
	}
	must(t, db.Close())
	return fileIn(t, dir)
}

func flipping(k []byte, at int, bit byte) func(*bolt.Tx) error {
	return func(tx *bolt.Tx) error {
		meta := tx.Bucket(tableNames[metaTable])
		value := bytes.Clone(meta.Get(k))
		value[at] ^= bit
		return meta.Put(k, value)
	}
}

func TestAChangedSecretIsNoticedInEveryFormat(t *testing.T) {
	s := openNew(t)
	must(t, s.Close())
	withoutPlayers := rewritten(t, format1File(t), func(tx *bolt.Tx) error {
		err := tx.DeleteBucket(tableNames[seatsTable])
		_, errCreate := tx.CreateBucket(tableNames[seatsTable])
		return errors.Join(err, errCreate)
	})
	for _, file := range [][]byte{fileIn(t, s.dir), format1File(t), withoutPlayers} {
		openIn(t, folderWith(t, file))
		refusesToOpen(t, folderWith(t, rewritten(t, file, flipping(secretKey, 5, 4))), "restore a backup")
	}
}

func TestAChangedUptimeInFormat1CostsNobodyAGame(t *testing.T) {
	for at := range 3 { // the bits that stand for hours and more
		for bit := range 8 {
			s := openIn(t, folderWith(t, rewritten(t, format1File(t), flipping(uptimeKey, at, 1<<bit))))
			ticking := s.list(s.holder("Zoë"))[0]
			if left := ticking.Deadline - s.Now().Uptime; left < 4*time.Hour || left > ticking.MoveTime {
				t.Errorf("bit %d of byte %d leaves %v of a day", bit, at, left)
			}
			must(t, s.Close())
		}
	}
}

func TestACommitTornByAPowerCutIsNoDamage(t *testing.T) {
	s := openNew(t)
	kept := s.addGame(game.Player{}, local)
	s.addGame(game.Player{}, local)
	file := fileIn(t, s.dir)
	last := max(metaPage(file).txID(), metaPage(file[os.Getpagesize():]).txID())
	clear(file[int(last%2)*os.Getpagesize():][metaPageEnd/2 : metaPageEnd])
	openIn(t, folderWith(t, file)).holds(kept)
}

// A sound file that is refused would be worse than a damaged one that is not.
func TestWhateverBboltWritesPassesTheCheck(t *testing.T) {
	db, err := newScratchDatabase(t.TempDir())
	must(t, err)
	defer db.Close()
	file, err := os.Open(db.Path())
	must(t, err)
	defer file.Close()

	random := rand.New(rand.NewPCG(1, 2))
	db.NoSync = true
	for round := range 400 {
		db.NoFreelistSync = round%3 == 0
		must(t, db.Update(func(tx *bolt.Tx) error {
			bucket, err := tx.CreateBucketIfNotExists([]byte{byte(random.IntN(3))})
			from, removing := random.IntN(2000), random.IntN(2) == 0
			for i := from; i < from+random.IntN(1<<random.IntN(22)) && i < 2000 && err == nil; i++ {
				k := fmt.Appendf(nil, "%0*d", 60, i)
				if removing {
					err = bucket.Delete(k)
				} else {
					err = bucket.Put(k, seal(make([]byte, random.IntN(2<<random.IntN(13)))))
				}
			}
			return err
		}))
		must(t, db.View(func(tx *bolt.Tx) error {
			_, err := checkFile(tx, file)
			return err
		}))
	}
}
