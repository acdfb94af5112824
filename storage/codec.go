package storage

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
	"time"

	"kalah/game"
)

// Every value below ends with a CRC-32C, as bbolt checks only its meta pages.
// Numbers are encoding/binary's signed varints.
//
//	game:    revision, version, opponent, level, rule, custom, assisted,
//	         forfeit's reason and loser, seed, move time and deadline in ns,
//	         created and updated in Unix ms, the start (each side's pits and
//	         store, then the side to move), south, north and the invite (each
//	         0, or 1 and 16 bytes), then one byte for each pit played
//	player:  SHA-256 of the token, then the name in UTF-8
//	records: wins, losses, draws and unassisted wins of each level

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func seal(value []byte) []byte {
	return binary.BigEndian.AppendUint32(value, crc32.Checksum(value, castagnoli))
}

func unseal(sealed []byte) ([]byte, error) {
	end := len(sealed) - crc32.Size
	if end < 0 || binary.BigEndian.Uint32(sealed[end:]) != crc32.Checksum(sealed[:end], castagnoli) {
		return nil, fmt.Errorf("%w: wrong checksum", errDamaged)
	}
	return sealed[:end], nil
}

func appendNumbers(value []byte, numbers ...int64) []byte {
	for _, n := range numbers {
		value = binary.AppendVarint(value, n)
	}
	return value
}

func bit(set bool) int64 {
	if set {
		return 1
	}
	return 0
}

// reader takes a value apart. After a fault it goes on with zeros.
type reader struct {
	rest []byte
	bad  bool
}

func (r *reader) number(least, most int64) int64 {
	n, size := binary.Varint(r.rest)
	if size <= 0 || n < least || n > most {
		r.bad = true
		return 0
	}
	r.rest = r.rest[size:]
	return n
}

func (r *reader) upTo(most int) int { return int(r.number(0, int64(most))) }
func (r *reader) natural() int64    { return r.number(0, math.MaxInt64) }
func (r *reader) flag() bool        { return r.upTo(1) == 1 }
func (r *reader) side() game.Side   { return game.Side(r.upTo(int(game.North))) }

// lastTime keeps a stored time within the years that RFC 3339 can write.
var lastTime = time.Date(9999, time.December, 31, 0, 0, 0, 0, time.UTC).UnixMilli()

func (r *reader) time() time.Time { return time.UnixMilli(r.number(0, lastTime)).UTC() }

func (r *reader) id() (id game.ID) {
	if r.flag() {
		size := copy(id[:], r.rest)
		r.rest, r.bad = r.rest[size:], r.bad || size < len(id)
	}
	return id
}

func (r *reader) position() (p game.Position) {
	p.Pits = game.UsualPits
	seedsLeft := game.MaxSeeds
	for _, side := range game.Sides {
		var counts [game.UsualPits + 1]int
		for i := range counts {
			counts[i] = r.upTo(seedsLeft)
			seedsLeft -= counts[i]
		}
		for i, seeds := range counts[:p.Pits] {
			p.Rows[side][i] = int16(seeds)
		}
		p.Stores[side] = counts[p.Pits]
	}
	p.Turn = r.side()
	return p
}

func (r *reader) err() error {
	if r.bad {
		return fmt.Errorf("%w: a field is missing or out of range", errDamaged)
	}
	return nil
}

func encodeGame(g *game.Game) []byte {
	value := appendNumbers(make([]byte, 0, 128+len(g.History())),
		g.Revision, g.Version, int64(g.Opponent), int64(g.Level), int64(g.Rule), bit(g.Custom), bit(g.Assisted),
		int64(g.Forfeit.Reason), int64(g.Forfeit.Loser), g.Seed, int64(g.MoveTime), int64(g.Deadline),
		g.CreatedAt.UnixMilli(), g.UpdatedAt.UnixMilli())
	for _, side := range game.Sides {
		for _, seeds := range g.Start.Row(side) {
			value = appendNumbers(value, int64(seeds))
		}
		value = appendNumbers(value, int64(g.Start.Stores[side]))
	}
	value = appendNumbers(value, int64(g.Start.Turn))
	for _, id := range [...]game.ID{g.Seats[game.South], g.Seats[game.North], g.Invite} {
		if value = appendNumbers(value, bit(!id.IsZero())); !id.IsZero() {
			value = append(value, id[:]...)
		}
	}
	for _, ply := range g.History() {
		value = append(value, ply.Pit)
	}
	return seal(value)
}

// decodeGame keeps no reference to sealed, which dies with its transaction.
func decodeGame(sealed []byte) (game.Game, error) {
	g, pits, err := decodeHeader(sealed)
	if err != nil {
		return game.Game{}, err
	}
	if err := g.Restore(pits); err != nil {
		return game.Game{}, fmt.Errorf("%w: %w", errDamaged, err)
	}
	return g, nil
}

// decodeHeader reads all of a game but its moves.
func decodeHeader(sealed []byte) (g game.Game, pits []byte, err error) {
	value, err := unseal(sealed)
	if err != nil {
		return g, nil, err
	}
	r := reader{rest: value}
	g.Revision, g.Version = r.natural(), r.natural()
	g.Opponent = game.Opponent(r.upTo(len(game.Opponents) - 1))
	g.Level = game.Level(r.upTo(len(game.Levels) - 1))
	g.Rule = game.Rule(r.upTo(len(game.Rules) - 1))
	g.Custom, g.Assisted = r.flag(), r.flag()
	g.Forfeit = game.Forfeit{Reason: game.Reason(r.upTo(int(game.Timeout))), Loser: r.side()}
	g.Seed = r.number(math.MinInt64, math.MaxInt64)
	g.MoveTime, g.Deadline = time.Duration(r.natural()), time.Duration(r.natural())
	g.CreatedAt, g.UpdatedAt = r.time(), r.time()
	g.Start = r.position()
	g.Seats, g.Invite = [2]game.ID{r.id(), r.id()}, r.id()
	return g, r.rest, r.err()
}

func encodePlayer(token TokenHash, name string) []byte {
	return seal(append(token[:], name...))
}

func decodePlayer(sealed []byte) (token TokenHash, name string, err error) {
	value, err := unseal(sealed)
	if err != nil {
		return token, "", err
	}
	return token, string(value[copy(token[:], value):]), nil
}

func encodeRecords(records game.Records) (value []byte) {
	for _, r := range records[:game.Hard+1] {
		value = appendNumbers(value, int64(r.Wins), int64(r.Losses), int64(r.Draws), int64(r.UnassistedWins))
	}
	return seal(value)
}

func decodeRecords(sealed []byte) (records game.Records, err error) {
	value, err := unseal(sealed)
	if err != nil {
		return records, err
	}
	r := reader{rest: value}
	count := func() int { return r.upTo(math.MaxInt) }
	for level := range records[:game.Hard+1] {
		records[level] = game.Record{Wins: count(), Losses: count(), Draws: count(), UnassistedWins: count()}
	}
	return records, r.err()
}
