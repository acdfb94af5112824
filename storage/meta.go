package storage

import (
	"bytes"
	"crypto/aes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"
)

// checksumKey holds the CRC-32C of the meta bucket's other three values. Format
// 1 had none, so there the rest of the file must vouch for them.
var checksumKey = []byte("checksum")

// meta is what the meta bucket holds.
type meta struct {
	format uint64
	secret []byte
	uptime time.Duration
}

var errForeign = errors.New("it is damaged or not a Kalah database")

func (m meta) checksum() []byte {
	values := slices.Concat(uint64Bytes(m.format), m.secret, uint64Bytes(uint64(m.uptime)))
	return binary.BigEndian.AppendUint32(nil, crc32.Checksum(values, castagnoli))
}

// putMeta stores a format's number with the secret and the latest uptime.
func (s *Store) putMeta(tx *bolt.Tx, format uint64) error {
	m, bucket := meta{format: format, secret: s.secret, uptime: s.Uptime()}, tx.Bucket(tableNames[metaTable])
	return errors.Join(
		bucket.Put(formatKey, uint64Bytes(m.format)),
		bucket.Put(secretKey, m.secret),
		bucket.Put(uptimeKey, uint64Bytes(uint64(m.uptime))),
		bucket.Put(checksumKey, m.checksum()),
	)
}

// readFormat refuses a file that another program, or a later release, wrote.
func readFormat(t *tables) (uint64, error) {
	if t.in(metaTable) == nil || len(t.in(metaTable).Get(formatKey)) != 8 {
		return 0, errForeign
	}
	format := binary.BigEndian.Uint64(t.in(metaTable).Get(formatKey))
	if format > formatVersion {
		return 0, fmt.Errorf("it has format %d, from a newer kalah, and this one reads up to format %d; run the newer "+
			"version or, if there was none, restore a backup (the file was not changed)", format, formatVersion)
	}
	return format, nil
}

func readMeta(t *tables) (m meta, err error) {
	if m.format, err = readFormat(t); err != nil {
		return m, err
	}
	bucket := t.in(metaTable)
	secret, uptime, checksum := bucket.Get(secretKey), bucket.Get(uptimeKey), bucket.Get(checksumKey)
	if m.format == 0 || len(secret) != aes.BlockSize || len(uptime) != 8 {
		return m, fmt.Errorf("%w: a meta value is missing", errDamaged)
	}
	m.secret, m.uptime = bytes.Clone(secret), time.Duration(binary.BigEndian.Uint64(uptime))
	if m.format > 1 && !bytes.Equal(checksum, m.checksum()) {
		return m, fmt.Errorf("%w: the meta values have a wrong checksum", errDamaged)
	}
	return m, nil
}

var errWrongSecret = fmt.Errorf("%w: the secret that ids are made with has changed", errDamaged)

// checkSecret looks for a witness to the secret of a format 1 file. A game holds
// its players' IDs and the seat index their keys, which only the right secret
// turns into each other. Where no game has a player, the free pages serve: they
// hold the meta bucket as earlier commits left it.
func (t *tables) checkSecret(pages *pageMap) error {
	var verdict error
	seats := t.in(seatsTable).Cursor()
	for seat, _ := seats.First(); seat != nil; seat, _ = seats.Next() {
		if value, err := unseal(t.in(gamesTable).Get(gameKeyOf(seat))); err == nil {
			if player := t.idOf(seat); bytes.Contains(value, player[:]) {
				return nil
			}
			verdict = errWrongSecret
		}
	}

	lead, p := slices.Concat(formatKey, uint64Bytes(1), secretKey), make([]byte, pages.pageSize)
	for id, use := range pages.uses {
		if use == inUse {
			continue
		}
		if _, err := pages.file.ReadAt(p, int64(id)*int64(len(p))); err != nil {
			return err
		}
		if _, earlier, found := bytes.Cut(p, lead); bytes.HasPrefix(earlier, t.secret) {
			return nil
		} else if found {
			verdict = errWrongSecret
		}
	}
	return verdict
}

// plausibleUptime mends the uptime of a format 1 file, if the running clocks
// contradict it. Only they depend on it, and going back to the start of the
// latest move costs no player any time.
func (t *tables) plausibleUptime(stored time.Duration) time.Duration {
	const longestLife = 30 * 365 * 24 * time.Hour
	latestMove, firstDeadline := time.Duration(0), time.Duration(math.MaxInt64)
	clocks := t.in(clocksTable).Cursor()
	for gameKey, _ := clocks.First(); gameKey != nil; gameKey, _ = clocks.Next() {
		if g, _, err := decodeHeader(t.in(gamesTable).Get(gameKey)); err == nil {
			latestMove, firstDeadline = max(latestMove, g.Deadline-g.MoveTime), min(firstDeadline, g.Deadline)
		}
	}
	if stored < latestMove || stored >= min(firstDeadline, longestLife) {
		return latestMove
	}
	return stored
}
