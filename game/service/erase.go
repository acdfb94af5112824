package service

import (
	"context"
	"errors"
	"time"

	"kalah/game"
)

// eraseBatch is how many games one commit erases: few enough that the changes
// which share it hardly notice.
const eraseBatch = 128

// Erase revokes every token of a player and erases them. Once the tokens are
// revoked the rest is certain, even across a restart, so Erase then succeeds
// however its wait for the games ends.
func (s *Service) Erase(ctx context.Context, player game.ID, patience time.Duration) error {
	if err := s.store.BeginErasure(player); err != nil {
		return err
	}
	s.notifier.Notify(playerTopic(player), game.ID{})
	s.announceInRooms(player)
	erased := make(chan struct{})
	s.spawn(func() {
		defer close(erased)
		s.finishErasure(player)
	})
	select {
	case <-erased:
	case <-s.stopped:
	case <-ctx.Done():
	case <-time.After(patience):
	}
	return nil
}

func (s *Service) finishErasure(player game.ID) {
	for !s.isStopped() {
		done, err := s.eraseSome(player)
		switch {
		case err == nil && done:
			return
		case err == nil, game.CodeOf(err) == game.VersionConflict, errors.Is(err, game.ErrNoGame):
			// There is more, or an opponent changed one of the games meanwhile.
		default:
			s.log.Warn("cannot finish erasing a player yet", "error", err)
			select {
			case <-s.stopped:
			case <-time.After(retryDelay):
			}
		}
	}
}

// eraseSome removes a batch of an erased player's games, or leaves them to the
// opponent. The rooms come last, as a game that ends here needs both ratings.
func (s *Service) eraseSome(player game.ID) (done bool, _ error) {
	ids, err := s.store.GamesToErase(player, eraseBatch)
	if err != nil {
		return false, err
	}
	if len(ids) == 0 {
		return true, s.leaveRooms(player)
	}
	changes := make([]game.Change, len(ids))
	for i, id := range ids {
		before, err := s.store.Game(id)
		if err != nil {
			// A game that cannot be read is of no use to an opponent either.
			changes[i] = game.Change{Game: &game.Game{ID: id}, Remove: true, Leaver: player}
			continue
		}
		after := before
		keep := after.Abandon(player, s.Now())
		if before.Offered() {
			// This changes the game before it too, which may be in the batch.
			return false, s.save(context.Background(), &before, &after)
		}
		changes[i] = game.ChangeFrom(&before, &after)
		changes[i].Remove, changes[i].Leaver = !keep, player
	}
	return false, s.commit(changes...)
}

func (s *Service) leaveRooms(player game.ID) error {
	rooms, err := s.store.RoomsOf(player)
	if err != nil {
		return err
	}
	for _, code := range rooms {
		err := s.store.EditRoom(code, func(room *game.Room, members []game.Member) error {
			room.Forget(&members[0])
			return nil
		}, player)
		if err != nil {
			return err
		}
		s.announceRoom(code)
	}
	return s.store.EndErasure(player)
}
