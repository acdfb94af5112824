package storage

import (
	"encoding/binary"
	"math"
	"time"

	"kalah/game"
)

// Games and records that were stored in format 1 stay as they are until they
// next change, so this file reads them in every later format. Their fields are
// positional and numbers are encoding/binary's signed varints. Each ends with a CRC-32C.
//
//	game:    revision, version, opponent, level, rule, custom, assisted,
//	         forfeit's reason and loser, seed, move time and deadline in ns,
//	         created and updated in Unix ms, the start (each side's six pits and
//	         store, then the side to move), south, north and the invite (each
//	         0, or 1 and 16 bytes), then one byte for each pit played
//	records: wins, losses, draws and unassisted wins of Easy, Medium and Hard

// isFormat1 relies on both starting with a number that is not negative, whose
// signed varint is even.
func isFormat1(sealed []byte) bool { return len(sealed) > 0 && sealed[0]%2 == 0 }

// format1Reader takes a value apart. After a fault it goes on with zeros.
type format1Reader struct{ coder }

func newFormat1Reader(sealed []byte) format1Reader {
	value, err := unseal(sealed)
	return format1Reader{coder{data: value, fault: err}}
}

func (r *format1Reader) number(least, most int64) int64 {
	n, size := binary.Varint(r.data)
	if !r.check(size > 0 && n >= least && n <= most) {
		return 0
	}
	r.data = r.data[size:]
	return n
}

func (r *format1Reader) upTo(most int) int { return int(r.number(0, int64(most))) }
func (r *format1Reader) natural() int64    { return r.number(0, math.MaxInt64) }
func (r *format1Reader) flag() bool        { return r.upTo(1) == 1 }
func (r *format1Reader) side() game.Side   { return game.Side(r.upTo(int(game.North))) }
func (r *format1Reader) time() time.Time   { return time.UnixMilli(r.number(0, lastTime)).UTC() }

func (r *format1Reader) id() (id game.ID) {
	if r.flag() && r.check(len(r.data) >= len(id)) {
		r.data = r.data[copy(id[:], r.data):]
	}
	return id
}

func decodeFormat1Header(sealed []byte) (g game.Game, pits []byte, err error) {
	r := newFormat1Reader(sealed)
	g.Revision, g.Version = r.natural(), r.natural()
	g.Opponent = game.Opponent(r.upTo(int(game.Remote)))
	g.Level = game.Level(r.upTo(int(game.Hard)))
	g.Rule = game.Rule(r.upTo(int(game.EmptyCapture)))
	g.Custom, g.Assisted = r.flag(), r.flag()
	g.Forfeit = game.Forfeit{Reason: game.Reason(r.upTo(int(game.Timeout))), Loser: r.side()}
	g.Seed = r.number(math.MinInt64, math.MaxInt64)
	g.MoveTime, g.Deadline = time.Duration(r.natural()), time.Duration(r.natural())
	g.CreatedAt, g.UpdatedAt = r.time(), r.time()
	g.Start.Pits = game.UsualPits
	readBoard(&g.Start, r.upTo)
	g.Start.Turn = r.side()
	g.Seats, g.Invite = [2]game.ID{r.id(), r.id()}, r.id()
	return g, r.data, r.fault
}

func decodeFormat1Records(sealed []byte) (records game.Records, err error) {
	r := newFormat1Reader(sealed)
	count := func() int { return r.upTo(math.MaxInt) }
	for _, level := range []game.Level{game.Easy, game.Medium, game.Hard} {
		records[level] = game.Record{Wins: count(), Losses: count(), Draws: count(), UnassistedWins: count()}
	}
	return records, r.fault
}
