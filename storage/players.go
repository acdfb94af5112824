package storage

import (
	"crypto/sha256"
	"errors"

	"kalah/game"
)

// secretHash is all that is stored of a token or a pass. They are random, and
// long or short-lived, so a fast hash without a salt is enough.
type secretHash [sha256.Size]byte

func hashOf(secret string) secretHash { return sha256.Sum256([]byte(secret)) }

// CreatePlayer stores a new player, whose ID comes from NewID.
func (s *Store) CreatePlayer(player game.Player, token string) error {
	playerKey, hash := s.keyOf(player.ID), hashOf(token)
	return s.submit(&write{creates: true, apply: func(t *tables) error {
		return errors.Join(
			t.in(playersTable).Put(playerKey, encodePlayer(hash, player.Name)),
			t.in(tokensTable).Put(hash[:], playerKey),
		)
	}})
}

// PlayerByToken finds the holder of a token.
func (s *Store) PlayerByToken(token string) (player game.Player, err error) {
	hash := hashOf(token)
	err = s.view(never, func(t *tables) error {
		playerKey := t.in(tokensTable).Get(hash[:])
		if playerKey == nil {
			return game.ErrNoPlayer
		}
		player.ID = s.idOf(playerKey)
		_, player.Name, err = t.player(playerKey)
		return err
	})
	return player, err
}

// Player loads a player.
func (s *Store) Player(id game.ID) (player game.Player, err error) {
	err = s.view(always, func(t *tables) error {
		player.ID = id
		_, player.Name, err = t.player(s.keyOf(id))
		return err
	})
	return player, err
}

// Rename stores a player's new name.
func (s *Store) Rename(player game.Player) error {
	playerKey := s.keyOf(player.ID)
	return s.submit(&write{apply: func(t *tables) error {
		token, _, err := t.player(playerKey)
		if err != nil {
			return err
		}
		return t.in(playersTable).Put(playerKey, encodePlayer(token, player.Name))
	}})
}

// Records loads a player's records.
func (s *Store) Records(player game.ID) (records game.Records, err error) {
	err = s.view(always, func(t *tables) error {
		records, err = t.records(s.keyOf(player))
		return err
	})
	return records, err
}

func (t *tables) player(playerKey []byte) (_ secretHash, name string, _ error) {
	value := t.in(playersTable).Get(playerKey)
	if value == nil {
		return secretHash{}, "", game.ErrNoPlayer
	}
	return decodePlayer(value)
}

// name returns "" for no player and for an erased one.
func (t *tables) name(player game.ID) string {
	if player.IsZero() {
		return ""
	}
	_, name, err := t.player(t.keyOf(player))
	if errors.Is(err, errDamaged) {
		return game.DefaultName // their opponents' games stay readable
	}
	return name
}

func (t *tables) records(playerKey []byte) (game.Records, error) {
	if value := t.in(recordsTable).Get(playerKey); value != nil {
		return decodeRecords(value)
	}
	return game.Records{}, nil
}

func (t *tables) addToRecords(player game.ID, difference game.Records) error {
	if difference == (game.Records{}) {
		return nil
	}
	playerKey := t.keyOf(player)
	if t.in(playersTable).Get(playerKey) == nil {
		return nil // erased while this change was on its way
	}
	records, err := t.records(playerKey)
	if err != nil {
		return err
	}
	return t.in(recordsTable).Put(playerKey, encode(new(records.Plus(difference)), recordsFields))
}
