package service

import (
	"crypto/rand"
	"errors"
	"strings"
	"time"

	"kalah/game"
)

const (
	// tokenPrefix tells a token from an ID, for people and for secret scanners.
	tokenPrefix = "kalah_"
	// recallPrefix keeps the two kinds of pass apart: no link's code starts with it.
	recallPrefix = "recall_"
)

var errNotRecalled = game.Refuse(game.Unauthorized, "This server remembers no player on this device.")

func newToken() string { return tokenPrefix + strings.ToLower(rand.Text()) }

// CreatePlayer makes a player and their first token.
func (s *Service) CreatePlayer(name string) (_ game.Player, token string, _ error) {
	player, token := game.Player{ID: s.store.NewID(), Name: name}, newToken()
	return player, token, s.store.CreatePlayer(player, token)
}

// Authenticate finds the holder of a token.
func (s *Service) Authenticate(token string) (game.Player, error) {
	return s.store.PlayerByToken(token)
}

// Rename stores a player's new name, which shows in all their games and rooms.
func (s *Service) Rename(player game.Player) error {
	if err := s.store.Rename(player); err != nil {
		return err
	}
	s.announceInRooms(player.ID)
	return nil
}

// Records returns a player's results against the computer.
func (s *Service) Records(player game.ID) (game.Records, error) { return s.store.Records(player) }

// Games lists a page of a player's games.
func (s *Service) Games(query game.Query) (game.Page, error) {
	page, err := s.store.Games(query)
	for i := range page.Games {
		s.excuse(&page.Games[i])
	}
	return page, err
}

// CreateLink makes a code with which another device gets a token for the player.
func (s *Service) CreateLink(player game.ID) (link string, expiresAt time.Time, _ error) {
	link, expiresAt = game.NewLink(), s.Now().Wall.Add(game.LinkLife)
	return link, expiresAt, s.store.AddPass(link, game.Pass{Player: player, ExpiresAt: expiresAt})
}

// RedeemLink exchanges a link's code, as it was typed, for a token.
func (s *Service) RedeemLink(text string) (_ game.Player, token string, _ error) {
	return s.redeem(game.ParseLink(text))
}

// Remember returns a key that Recall takes for as long as the player exists, for
// a device that may lose its token. If the device's present key serves, it is kept.
func (s *Service) Remember(player game.ID, present string) (key string, _ error) {
	if pass, err := s.store.Pass(recallPrefix + present); err == nil && pass.Player == player {
		return present, nil
	}
	key = rand.Text()
	return key, s.store.AddPass(recallPrefix+key, game.Pass{Player: player})
}

// Recall gives a token to the holder of a key from Remember.
func (s *Service) Recall(key string) (_ game.Player, token string, _ error) {
	player, token, err := s.redeem(recallPrefix + key)
	if errors.Is(err, game.ErrNoLink) {
		err = errNotRecalled
	}
	return player, token, err
}

func (s *Service) redeem(secret string) (_ game.Player, token string, _ error) {
	token, now := newToken(), s.Now()
	player, err := s.store.RedeemPass(secret, token, func(pass *game.Pass) error { return pass.Redeem(now) })
	return player, token, err
}
