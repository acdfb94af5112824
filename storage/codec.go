package storage

import (
	"fmt"
	"math"

	"google.golang.org/protobuf/encoding/protowire"

	"kalah/game"
)

// Each function below is the layout of one kind of value; fields.go says how
// fields are written. A new field takes the next number, and a number is never
// given another meaning. What a value's key holds is not repeated in it.

// gameFields returns the pits that were played, one byte each.
func gameFields(c *coder, g *game.Game, pits []byte) []byte {
	natural(c, 1, &g.Revision, math.MaxInt64)
	natural(c, 2, &g.Version, math.MaxInt64)
	choice(c, 3, &g.Opponent, len(game.Opponents))
	choice(c, 4, &g.Level, len(game.Levels))
	choice(c, 5, &g.Rule, len(game.Rules))
	choice(c, 6, &g.Deal, len(game.Deals))
	c.position(7, &g.Start)
	signed(c, 8, &g.Seed)
	c.time(9, &g.CreatedAt)
	c.time(10, &g.UpdatedAt)
	c.id(11, &g.Seats[game.South])
	c.id(12, &g.Seats[game.North])
	pits = c.bytes(13, pits)
	natural(c, 14, &g.Forfeit.Reason, int64(game.Timeout))
	choice(c, 15, &g.Forfeit.Loser, len(game.Sides))
	c.flag(16, &g.Custom)
	c.flag(17, &g.Assisted)
	c.id(18, &g.Invite)
	natural(c, 19, &g.MoveTime, math.MaxInt64)
	natural(c, 20, &g.Deadline, math.MaxInt64)
	text(c, 21, &g.Room)
	c.id(22, &g.Rematch)
	c.id(23, &g.RematchOf)
	c.id(24, &g.Invited)
	c.count(25, &g.Earlier.Wins[game.South])
	c.count(26, &g.Earlier.Wins[game.North])
	c.count(27, &g.Earlier.Draws)
	return pits
}

// recordsFields gives each level eight numbers, of which four are in use.
func recordsFields(c *coder, records *game.Records) {
	for level := range records {
		record, base := &records[level], protowire.Number(8*level)
		c.count(base+1, &record.Wins)
		c.count(base+2, &record.Losses)
		c.count(base+3, &record.Draws)
		c.count(base+4, &record.UnassistedWins)
	}
}

func passFields(c *coder, pass *game.Pass) {
	c.id(1, &pass.Player)
	c.time(2, &pass.ExpiresAt)
	c.flag(3, &pass.Used)
}

func roomFields(c *coder, room *game.Room) {
	options := &room.Options
	text(c, 1, &room.Name)
	c.id(2, &room.Host)
	c.flag(3, &room.Closed)
	c.time(4, &room.CreatedAt)
	c.count(5, &room.Members)
	c.count(6, &room.Running)
	choice(c, 7, &options.Opponent, len(game.Opponents))
	natural(c, 8, &options.Pits, game.MaxPits)
	natural(c, 9, &options.SeedsPerPit, game.MaxSeedsPerPit)
	choice(c, 10, &options.Rule, len(game.Rules))
	choice(c, 11, &options.First, len(game.Firsts))
	natural(c, 12, &options.MoveTime, math.MaxInt64)
	optional(c, 13, &options.Deal, func(tag protowire.Number, deal *game.Deal) { choice(c, tag, deal, len(game.Deals)) })
	optional(c, 15, &options.Position, c.position)
	optional(c, 17, &options.Seed, func(tag protowire.Number, seed *int64) { signed(c, tag, seed) })
}

func memberFields(c *coder, m *game.Member) {
	c.flag(1, &m.Removed)
	c.float(2, &m.Rating)
	c.count(3, &m.Wins)
	c.count(4, &m.Draws)
	c.count(5, &m.Losses)
	c.id(6, &m.Game)
	c.id(7, &m.LastOpponent)
	c.count(8, &m.Streak)
	c.flag(9, &m.StartedLast)
	signed(c, 10, &m.Starts)
}

func encodeGame(g *game.Game) []byte {
	pits := make([]byte, len(g.History()))
	for i, ply := range g.History() {
		pits[i] = ply.Pit
	}
	c := newWriter()
	gameFields(&c, g, pits)
	return seal(c.data)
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
	if isFormat1(sealed) {
		return decodeFormat1Header(sealed)
	}
	c := newReader(sealed)
	pits = gameFields(&c, &g, nil)
	return g, pits, c.finish()
}

func decodeRecords(sealed []byte) (game.Records, error) {
	if isFormat1(sealed) {
		return decodeFormat1Records(sealed)
	}
	return decode(sealed, recordsFields)
}

// A player has no fields, only the hash of their first token and then their name in UTF-8.

func encodePlayer(token secretHash, name string) []byte {
	return seal(append(token[:], name...))
}

func decodePlayer(sealed []byte) (token secretHash, name string, err error) {
	value, err := unseal(sealed)
	if err != nil {
		return token, "", err
	}
	return token, string(value[copy(token[:], value):]), nil
}
