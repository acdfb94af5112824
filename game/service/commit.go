package service

import (
	"context"
	"errors"

	"kalah/game"
)

// commit is the only way in which a game is stored. The changes carry their
// effects on records and standings, and it then sets the clocks and sends word.
func (s *Service) commit(changes ...game.Change) error {
	s.store.NoteUptime(s.Now().Uptime)
	err := s.store.Save(changes...)
	for _, change := range changes {
		switch {
		case err == nil:
			s.announce(change)
		case change.WasTicking && game.CodeOf(err) == game.Unavailable:
			s.noteOutage()
		}
	}
	return err
}

func (s *Service) announce(change game.Change) {
	g := change.Game
	if change.WasTicking != g.Ticking() {
		s.setClock(g)
	}
	s.notifier.Notify(gameTopic(g.ID), g.ID)
	for _, player := range g.Players() {
		s.notifier.Notify(playerTopic(player), g.ID)
	}
	// A room shows the boards of its games in progress, so it follows their moves too.
	if change.InRoom != nil || g.Room != "" && g.Status() == game.Playing {
		s.notifier.Notify(roomTopic(g.Room), g.ID)
	}
}

// save replaces before with after, or refuses with the game that won the race.
func (s *Service) save(ctx context.Context, before, after *game.Game) error {
	for {
		if err := ctx.Err(); err != nil {
			return err
		}
		err := s.commit(append(s.withdrawal(after), game.ChangeFrom(before, after))...)
		if !errors.Is(err, game.ErrChanged) {
			return err
		}
		current, err := s.Game(after.ID)
		if err == nil {
			err = current.CheckVersion(before.Version)
		}
		if err != nil {
			return err
		}
		// The version is the same, as after a hint, so the change stands.
		before, after.Revision, after.Assisted = &current, current.Revision, after.Assisted || current.Assisted
	}
}

// lostRace returns the present game if err is a version conflict.
func lostRace(err error) *game.Game {
	if refusal, ok := errors.AsType[*game.Error](err); ok && refusal.Code == game.VersionConflict {
		return refusal.Game
	}
	return nil
}
