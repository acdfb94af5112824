package storage

import (
	"encoding/hex"
	"errors"
	"fmt"
	"slices"

	"kalah/game"
)

// ErrChanged refuses a save whose game was stored again since it was loaded.
var ErrChanged = game.Refuse(game.VersionConflict, "The game changed during this request. Fetch it, then decide again.")

var errNoGame = game.Refuse(game.NotFound, "There is no such game. Check its id, or start one with POST /api/v1/games.")

// Game loads a game.
func (s *Store) Game(id game.ID) (g game.Game, err error) {
	err = s.view(func(f *flight) bool { return f.touches(id) }, func(t *tables) error {
		g, err = t.game(s.keyOf(id))
		return err
	})
	return g, err
}

// Save stores a game if its Revision is still the stored one (0 for a new game)
// and adds a difference to its creator's records, both or neither. It then
// raises g.Revision. A cancelled game is removed instead.
func (s *Store) Save(g *game.Game, difference game.Records) error {
	next := *g
	next.Revision++
	gameKey, value := s.keyOf(g.ID), encodeGame(&next)
	err := s.submit(&write{game: g.ID, creates: g.Revision == 0, apply: func(t *tables) error {
		seated, err := t.checkRevision(gameKey, g.Revision)
		if err != nil {
			return err
		}
		for side, player := range g.Seats {
			// An erasure would miss a seat that is taken after it began.
			if player != seated[side] && t.in(playersTable).Get(s.keyOf(player)) == nil {
				return ErrNoPlayer
			}
		}
		if g.Cancelled() {
			return t.removeGame(gameKey, g)
		}
		return errors.Join(t.putGame(gameKey, value, g), t.addToRecords(g.Seats[game.South], difference))
	}})
	if err == nil {
		g.Revision++
	}
	return err
}

// Ticking lists the games whose clock is running.
func (s *Store) Ticking() ([]game.ID, error) { return s.idsIn(clocksTable) }

// checkRevision returns the seats as they are stored.
func (t *tables) checkRevision(gameKey []byte, revision int64) (seats [2]game.ID, err error) {
	var stored game.Game
	if value := t.in(gamesTable).Get(gameKey); value != nil {
		if stored, _, err = decodeHeader(value); err != nil {
			return seats, err
		}
	} else if revision != 0 {
		return seats, errNoGame
	}
	if stored.Revision != revision {
		return seats, ErrChanged
	}
	return stored.Seats, nil
}

func (t *tables) game(gameKey []byte) (game.Game, error) {
	value := t.in(gamesTable).Get(gameKey)
	if value == nil {
		return game.Game{}, errNoGame
	}
	g, err := decodeGame(value)
	if err != nil {
		// The key lets an operator find the game, and does not give away its ID.
		return g, fmt.Errorf("game with key %s: %w", hex.EncodeToString(gameKey), err)
	}
	g.ID = t.idOf(gameKey)
	for side, player := range g.Seats {
		g.Names[side] = t.name(player)
	}
	return g, nil
}

// putGame writes a game and brings the indexes up to date, touching only the
// entries that change.
func (t *tables) putGame(gameKey, value []byte, g *game.Game) error {
	err := t.in(gamesTable).Put(gameKey, value)
	if g.MoveTime > 0 {
		err = errors.Join(err, t.setEntry(clocksTable, gameKey, g.Ticking()))
	}
	for _, playerKey := range t.playerKeys(g) {
		// An erased player keeps the entry they have, for the erasure to find.
		if t.hasEntry(seatsTable, seatKey(playerKey, g.Status(), gameKey)) || t.in(playersTable).Get(playerKey) == nil {
			continue
		}
		for _, status := range game.Statuses {
			err = errors.Join(err, t.setEntry(seatsTable, seatKey(playerKey, status, gameKey), status == g.Status()))
		}
	}
	return err
}

func (t *tables) removeGame(gameKey []byte, g *game.Game) error {
	err := errors.Join(t.in(gamesTable).Delete(gameKey), t.in(clocksTable).Delete(gameKey))
	for _, playerKey := range t.playerKeys(g) {
		for _, status := range game.Statuses {
			err = errors.Join(err, t.in(seatsTable).Delete(seatKey(playerKey, status, gameKey)))
		}
	}
	return err
}

func (t *tables) playerKeys(g *game.Game) (keys [][]byte) {
	for side, player := range g.Seats {
		if !player.IsZero() && slices.Index(g.Seats[:], player) == side {
			keys = append(keys, t.keyOf(player))
		}
	}
	return keys
}

// entry is the value of every index entry. It is not nil, which is what Get
// returns for a missing key.
var entry = []byte{}

func (t *tables) hasEntry(index table, k []byte) bool { return t.in(index).Get(k) != nil }

func (t *tables) setEntry(index table, k []byte, present bool) error {
	switch {
	case !present:
		return t.in(index).Delete(k)
	case !t.hasEntry(index, k):
		return t.in(index).Put(k, entry)
	}
	return nil
}
