package storage

import (
	"bytes"
	"errors"

	"kalah/game"
)

// eraseBatch is how many games one commit erases: few enough that the changes
// which share it hardly notice.
const eraseBatch = 128

// ErasePlayer revokes a player's token and removes their name and records. The
// player stays in Erasing, across restarts, until EraseGames has finished.
func (s *Store) ErasePlayer(player game.ID) error {
	playerKey := s.keyOf(player)
	return s.submit(&write{apply: func(t *tables) error {
		token, _, err := t.player(playerKey)
		if err != nil {
			return err
		}
		return errors.Join(
			t.in(tokensTable).Delete(token[:]),
			t.in(playersTable).Delete(playerKey),
			t.in(recordsTable).Delete(playerKey),
			t.in(erasingTable).Put(playerKey, entry),
		)
	}})
}

// Erasing lists the erased players who still have games.
func (s *Store) Erasing() ([]game.ID, error) { return s.idsIn(erasingTable) }

// EraseGames removes a batch of an erased player's games, or leaves them to the
// opponent as Game.Abandon says. It returns the games that it changed.
func (s *Store) EraseGames(player game.ID) (changed []game.ID, done bool, err error) {
	playerKey := s.keyOf(player)
	err = s.submit(&write{apply: func(t *tables) error {
		var seats [][]byte
		cursor := t.in(seatsTable).Cursor()
		for k, _ := cursor.Seek(playerKey); bytes.HasPrefix(k, playerKey) && len(seats) < eraseBatch; k, _ = cursor.Next() {
			seats = append(seats, bytes.Clone(k))
		}
		changed, done = nil, len(seats) < eraseBatch
		for _, seat := range seats {
			if err := errors.Join(t.abandon(gameKeyOf(seat), player), t.in(seatsTable).Delete(seat)); err != nil {
				return err
			}
			changed = append(changed, s.idOf(gameKeyOf(seat)))
		}
		return t.setEntry(erasingTable, playerKey, !done)
	}})
	return changed, done, err
}

func (t *tables) abandon(gameKey []byte, player game.ID) error {
	// A game that cannot be read is of no use to an opponent either.
	if g, err := t.game(gameKey); err == nil && g.Abandon(player, t.Now()) {
		g.Revision++
		return t.putGame(gameKey, encodeGame(&g), &g)
	}
	// A former opponent's own erasure removes their entry in the index.
	return t.removeGame(gameKey, &game.Game{})
}
