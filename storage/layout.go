package storage

import (
	"bytes"
	"crypto/rand"
	"encoding/binary"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"

	"kalah/game"
)

type table int

// The buckets, with their keys and values.
const (
	metaTable        table = iota // the keys below, and their checksum
	gamesTable                    // game key: game
	playersTable                  // player key: hash of the first token, and name
	tokensTable                   // SHA-256 of a token: player key
	recordsTable                  // player key: records
	seatsTable                    // player key, status, game key: nothing
	clocksTable                   // key of a game whose clock runs: nothing
	erasingTable                  // key of an erased player whose games remain: nothing
	passesTable                   // SHA-256 of a device link or a recall key: pass
	secretsTable                  // player key, SHA-256 of one of their passes or later tokens: nothing
	roomsTable                    // room code: room
	membersTable                  // room code, player key: member
	membershipsTable              // key of a member or of the host, room code: nothing
	tableCount
)

var tableNames = [tableCount][]byte{
	[]byte("meta"), []byte("games"), []byte("players"), []byte("tokens"),
	[]byte("records"), []byte("seats"), []byte("clocks"), []byte("erasing"),
	[]byte("passes"), []byte("secrets"), []byte("rooms"), []byte("members"), []byte("memberships"),
}

var (
	formatKey = []byte("format") // formatVersion, as a big-endian uint64
	secretKey = []byte("secret") // the AES key of keyOf
	uptimeKey = []byte("uptime") // nanoseconds at the last commit, likewise
)

// tables is one transaction, which opens each bucket on first use.
type tables struct {
	*Store
	tx      *bolt.Tx
	buckets [tableCount]*bolt.Bucket
}

func (t *tables) in(which table) *bolt.Bucket {
	if t.buckets[which] == nil {
		t.buckets[which] = t.tx.Bucket(tableNames[which])
	}
	return t.buckets[which]
}

// key is where a game or a player is stored: its time of creation, then random
// bytes. Its ID is the key encrypted with the file's secret. IDs thus cannot be
// guessed, while the games being played share a few pages at the end of the
// tree, and a commit costs the same however many old ones lie before them.
type key [16]byte

// NewID returns an ID for a new game or player, later in order than all before.
func (s *Store) NewID() game.ID {
	for {
		last := s.lastKey.Load()
		next := max(last+1, uint64(time.Now().UnixNano()))
		if s.lastKey.CompareAndSwap(last, next) {
			var k key
			binary.BigEndian.PutUint64(k[:], next)
			_, _ = rand.Read(k[8:]) // documented never to fail
			return s.idOf(k[:])
		}
	}
}

func (s *Store) keyOf(id game.ID) []byte {
	s.ids.Decrypt(id[:], id[:])
	return id[:]
}

func (s *Store) idOf(k []byte) (id game.ID) {
	s.ids.Encrypt(id[:], k)
	return id
}

func seatKey(playerKey []byte, status game.Status, gameKey []byte) []byte {
	return slices.Concat(playerKey, []byte{byte(status)}, gameKey)
}

// gameKeyOf returns the last part of a seatKey.
func gameKeyOf(seat []byte) []byte { return seat[len(key{})+1:] }

// idsIn lists a bucket whose keys are those of games or players.
func (s *Store) idsIn(which table) (ids []game.ID, err error) {
	err = s.view(always, func(t *tables) error {
		return t.in(which).ForEach(func(k, _ []byte) error {
			ids = append(ids, s.idOf(k))
			return nil
		})
	})
	return ids, err
}

// keysUnder returns copies of the first keys that start with a prefix.
func (t *tables) keysUnder(which table, prefix []byte, limit int) (keys [][]byte) {
	cursor := t.in(which).Cursor()
	for k, _ := cursor.Seek(prefix); bytes.HasPrefix(k, prefix) && len(keys) < limit; k, _ = cursor.Next() {
		keys = append(keys, bytes.Clone(k))
	}
	return keys
}

func uint64Bytes(n uint64) []byte { return binary.BigEndian.AppendUint64(nil, n) }
