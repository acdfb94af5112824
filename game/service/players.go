package service

import (
	"context"
	"crypto/rand"
	"strings"
	"time"

	"kalah/game"
	"kalah/storage"
)

// tokenPrefix tells a token from an ID, for people and for secret scanners.
const tokenPrefix = "kalah_"

// CreatePlayer makes a player and their token, of which only a hash is kept.
func (s *Service) CreatePlayer(name string) (_ game.Player, token string, _ error) {
	player := game.Player{ID: s.store.NewID(), Name: name}
	token = tokenPrefix + strings.ToLower(rand.Text())
	return player, token, s.store.CreatePlayer(player, storage.HashToken(token))
}

// Authenticate finds the holder of a token.
func (s *Service) Authenticate(token string) (game.Player, error) {
	return s.store.PlayerByToken(storage.HashToken(token))
}

// Rename stores a player's new name, which shows in all their games.
func (s *Service) Rename(player game.Player) error { return s.store.Rename(player) }

// Records returns a player's results against the computer.
func (s *Service) Records(player game.ID) (game.Records, error) { return s.store.Records(player) }

// Games lists a page of a player's games.
func (s *Service) Games(query storage.Query) (storage.Page, error) {
	page, err := s.store.Games(query)
	for i := range page.Games {
		s.excuse(&page.Games[i])
	}
	return page, err
}

// Erase revokes a player's token and erases them. Once the token is revoked the
// rest is certain, even across a restart, so Erase then succeeds however its
// wait for the games ends.
func (s *Service) Erase(ctx context.Context, player game.ID, patience time.Duration) error {
	if err := s.store.ErasePlayer(player); err != nil {
		return err
	}
	erased := make(chan struct{})
	s.spawn(func() {
		defer close(erased)
		s.eraseGames(player)
	})
	select {
	case <-erased:
	case <-s.stopped:
	case <-ctx.Done():
	case <-time.After(patience):
	}
	return nil
}

func (s *Service) eraseGames(player game.ID) {
	for !s.isStopped() {
		changed, done, err := s.store.EraseGames(player)
		if err != nil {
			s.log.Warn("cannot erase a player's games yet", "error", err)
			select {
			case <-s.stopped:
			case <-time.After(retryDelay):
			}
			continue
		}
		for _, id := range changed {
			s.clearTimer(id)
			s.watchers.wake(id)
		}
		if done {
			return
		}
	}
}
