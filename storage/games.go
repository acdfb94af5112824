package storage

import (
	"encoding/hex"
	"errors"
	"fmt"
	"slices"

	"kalah/game"
)

// Game loads a game.
func (s *Store) Game(id game.ID) (g game.Game, err error) {
	err = s.view(func(f *flight) bool { return f.touches(id) }, func(t *tables) error {
		g, err = t.game(s.keyOf(id))
		return err
	})
	return g, err
}

// Save stores changes to different games with all their effects, or none of
// them. It then raises each game's Revision.
func (s *Store) Save(changes ...game.Change) error {
	w, values := &write{}, make([][]byte, len(changes))
	for i, change := range changes {
		if next := *change.Game; !change.Remove {
			next.Revision++
			values[i], w.creates = encodeGame(&next), w.creates || next.Revision == 1
		}
	}
	if len(changes) == 1 {
		w.game = changes[0].Game.ID
	}
	w.apply = func(t *tables) error { return t.save(changes, values) }
	if err := s.submit(w); err != nil {
		return err
	}
	for _, change := range changes {
		change.Game.Revision++
	}
	return nil
}

// Ticking lists the games whose clock is running.
func (s *Store) Ticking() ([]game.ID, error) { return s.idsIn(clocksTable) }

// save finds every reason to refuse before it writes anything.
func (t *tables) save(changes []game.Change, values [][]byte) (err error) {
	var putRooms []func() error
	for _, change := range changes {
		if err := t.checkChange(change); err != nil {
			return err
		}
		if change.InRoom != nil {
			put, err := t.editRoom(change.Game.Room, change.InRoom, change.Game.Seats[:])
			if err != nil {
				return err
			}
			putRooms = append(putRooms, put)
		}
	}
	for _, put := range putRooms {
		err = errors.Join(err, put())
	}
	for i, change := range changes {
		g, gameKey := change.Game, t.keyOf(change.Game.ID)
		if change.Remove {
			// A former opponent's own erasure removes their entry in the index.
			err = errors.Join(err, t.in(gamesTable).Delete(gameKey), t.in(clocksTable).Delete(gameKey))
		} else {
			err = errors.Join(err, t.putGame(gameKey, values[i], g), t.addToRecords(g.Seats[game.South], change.Records))
		}
		if !change.Leaver.IsZero() {
			err = errors.Join(err, t.unlist(t.keyOf(change.Leaver), gameKey))
		}
	}
	return err
}

// checkChange refuses a change to a game that is not as it was loaded.
func (t *tables) checkChange(change game.Change) (err error) {
	g := change.Game
	var stored game.Game
	switch value := t.in(gamesTable).Get(t.keyOf(g.ID)); {
	case change.Remove && g.Revision == 0:
		return nil // it could not be loaded
	case value != nil:
		if stored, _, err = decodeHeader(value); err != nil {
			return err
		}
	case g.Revision != 0:
		return game.ErrNoGame
	}
	if stored.Revision != g.Revision {
		return game.ErrChanged
	}
	if g.Seats == stored.Seats {
		return nil
	}
	// An erasure would miss a game that its player enters after it began.
	for _, player := range g.Players() {
		if !slices.Contains(stored.Seats[:], player) && !t.hasEntry(playersTable, t.keyOf(player)) {
			return game.ErrNoPlayer
		}
	}
	return nil
}

func (t *tables) game(gameKey []byte) (game.Game, error) {
	value := t.in(gamesTable).Get(gameKey)
	if value == nil {
		return game.Game{}, game.ErrNoGame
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
	for _, player := range g.Players() {
		playerKey := t.keyOf(player)
		// An erased player keeps the entry they have, for the erasure to find.
		if seat := seatKey(playerKey, g.Status(), gameKey); !t.hasEntry(seatsTable, seat) && t.hasEntry(playersTable, playerKey) {
			err = errors.Join(err, t.unlist(playerKey, gameKey), t.in(seatsTable).Put(seat, entry))
		}
	}
	return err
}

// unlist takes a game out of a player's index, under whichever status it is.
func (t *tables) unlist(playerKey, gameKey []byte) (err error) {
	for status := range game.Cancelled + 1 {
		err = errors.Join(err, t.in(seatsTable).Delete(seatKey(playerKey, status, gameKey)))
	}
	return err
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
