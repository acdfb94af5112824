package storage

import (
	"errors"
	"slices"

	"kalah/game"
)

// AddPass stores a pass under the hash of its secret.
func (s *Store) AddPass(secret string, pass game.Pass) error {
	hash, playerKey := hashOf(secret), s.keyOf(pass.Player)
	return s.submit(&write{creates: true, apply: func(t *tables) error {
		if !t.hasEntry(playersTable, playerKey) {
			return game.ErrNoPlayer
		}
		return t.putSecret(passesTable, hash, encode(&pass, passFields), playerKey)
	}})
}

// Pass finds a pass by its secret.
func (s *Store) Pass(secret string) (pass game.Pass, err error) {
	err = s.view(always, func(t *tables) error {
		pass, err = t.pass(hashOf(secret))
		return err
	})
	return pass, err
}

// RedeemPass gives a pass's player another token if redeem allows it, and in the
// same commit stores the pass as redeem leaves it.
func (s *Store) RedeemPass(secret, token string, redeem func(*game.Pass) error) (player game.Player, err error) {
	hash := hashOf(secret)
	err = s.submit(&write{creates: true, apply: func(t *tables) error {
		pass, err := t.pass(hash)
		if err != nil {
			return err
		}
		if err := redeem(&pass); err != nil {
			return err
		}
		playerKey := s.keyOf(pass.Player)
		player.ID = pass.Player
		if _, player.Name, err = t.player(playerKey); err != nil {
			return err
		}
		return errors.Join(
			t.in(passesTable).Put(hash[:], encode(&pass, passFields)),
			t.putSecret(tokensTable, hashOf(token), playerKey, playerKey),
		)
	}})
	return player, err
}

func (t *tables) pass(hash secretHash) (game.Pass, error) {
	value := t.in(passesTable).Get(hash[:])
	if value == nil {
		return game.Pass{}, game.ErrNoLink
	}
	return decode(value, passFields)
}

// putSecret stores a token or a pass, and lists it for its player's erasure to find.
func (t *tables) putSecret(which table, hash secretHash, value, playerKey []byte) error {
	return errors.Join(t.in(which).Put(hash[:], value), t.in(secretsTable).Put(slices.Concat(playerKey, hash[:]), entry))
}
