package storage

import (
	"bytes"
	"slices"

	"kalah/game"
)

// Games lists a player's games. One that cannot be read is logged and left out.
func (s *Store) Games(q game.Query) (page game.Page, err error) {
	playerKey, before := s.keyOf(q.Player), bytes.Repeat([]byte{0xff}, len(key{}))
	if !q.After.IsZero() {
		before = s.keyOf(q.After)
	}
	err = s.view(always, func(t *tables) error {
		var keys [][]byte
		for _, status := range q.Statuses {
			keys = append(keys, t.gameKeysBefore(seatKey(playerKey, status, before), q.Limit+1)...)
		}
		slices.SortFunc(keys, func(a, b []byte) int { return bytes.Compare(b, a) })
		if len(keys) > q.Limit {
			keys = keys[:q.Limit]
			page.Next = s.idOf(keys[q.Limit-1])
		}
		page.Games = t.readableGames(keys)
		return nil
	})
	return page, err
}

func (t *tables) readableGames(keys [][]byte) []game.Game {
	games := make([]game.Game, 0, len(keys))
	for _, gameKey := range keys {
		if g, err := t.game(gameKey); err != nil {
			t.config.Logger.Error("left an unreadable game out of a list", "error", err)
		} else {
			games = append(games, g)
		}
	}
	return games
}

// gameKeysBefore walks back from a seat key, within its player and status.
func (t *tables) gameKeysBefore(seat []byte, limit int) (keys [][]byte) {
	prefix := seat[:len(seat)-len(key{})]
	cursor := t.in(seatsTable).Cursor()
	k, _ := cursor.Seek(seat)
	if k == nil {
		k, _ = cursor.Last()
	} else {
		k, _ = cursor.Prev()
	}
	for ; bytes.HasPrefix(k, prefix) && len(keys) < limit; k, _ = cursor.Prev() {
		keys = append(keys, gameKeyOf(k))
	}
	return keys
}
