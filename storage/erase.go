package storage

import (
	"errors"
	"math"

	"kalah/game"
)

// BeginErasure revokes a player's tokens and passes, and removes their name and
// records. The player stays in Erasing, across restarts, until EndErasure.
func (s *Store) BeginErasure(player game.ID) error {
	playerKey := s.keyOf(player)
	return s.submit(&write{apply: func(t *tables) error {
		token, _, err := t.player(playerKey)
		if err != nil {
			return err
		}
		for _, k := range t.keysUnder(secretsTable, playerKey, math.MaxInt) {
			hash := k[len(playerKey):]
			err = errors.Join(err, t.in(tokensTable).Delete(hash), t.in(passesTable).Delete(hash), t.in(secretsTable).Delete(k))
		}
		return errors.Join(err,
			t.in(tokensTable).Delete(token[:]),
			t.in(playersTable).Delete(playerKey),
			t.in(recordsTable).Delete(playerKey),
			t.in(erasingTable).Put(playerKey, entry),
		)
	}})
}

// Erasing lists the players whose erasure has begun and not ended.
func (s *Store) Erasing() ([]game.ID, error) { return s.idsIn(erasingTable) }

// GamesToErase lists some of the games that are still indexed under a player,
// whether they can be read or not.
func (s *Store) GamesToErase(player game.ID, limit int) (ids []game.ID, err error) {
	err = s.view(always, func(t *tables) error {
		for _, seat := range t.keysUnder(seatsTable, s.keyOf(player), limit) {
			ids = append(ids, s.idOf(gameKeyOf(seat)))
		}
		return nil
	})
	return ids, err
}

// EndErasure notes that nothing of a player is left.
func (s *Store) EndErasure(player game.ID) error {
	return s.submit(&write{apply: func(t *tables) error { return t.in(erasingTable).Delete(s.keyOf(player)) }})
}
