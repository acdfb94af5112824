package service

import (
	"context"
	"errors"
	"time"

	"kalah/game"
)

// holdOut is how long two players who keep meeting wait for somebody else, if
// another game is running in the room. Without it, those who finish together
// would be paired again for ever.
const holdOut = 10 * time.Second

// Seek makes the caller a member of a room and waits for an opponent. It returns
// their running game there, or nil if patience runs out or the server stops first.
func (s *Service) Seek(ctx context.Context, code game.RoomCode, caller game.Player, patience time.Duration) (*game.Game, error) {
	if err := caller.Authenticated("playing in a room"); err != nil {
		return nil, err
	}
	defer s.presence.connect(caller.ID)()
	request, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	me := s.lobby.enter(code, caller.ID, request.Done())
	defer s.lobby.leave(me)
	began := time.Now()
	defer time.AfterFunc(holdOut, me.woken.send).Stop()

	for !me.hasEnded() && !s.isStopped() {
		room, member, err := s.admit(code, caller.ID)
		if err != nil {
			return nil, err
		}
		if !member.Game.IsZero() {
			if g, err := s.load(ctx, member.Game); err != nil || g.Status() == game.Playing {
				return &g, err
			}
			continue
		}

		if p := s.lobby.offer(me, member, room.Running > 0 && time.Since(began) < holdOut); p != nil {
			if err := s.pair(&room, p); err != nil {
				return nil, err
			}
		} else {
			select {
			case <-me.woken:
			case <-request.Done():
			case <-s.stopped:
			}
		}
		// Once claimed, a seeker stays for the outcome even if its time is up.
		if p := s.lobby.withdraw(me); p != nil {
			if <-p.settled; p.game != nil {
				return new(*p.game), nil
			}
		}
	}
	return nil, ctx.Err()
}

// admit loads a player's place in a room, which it makes if need be.
func (s *Service) admit(code game.RoomCode, player game.ID) (game.Room, game.Member, error) {
	for {
		room, members, err := s.store.Room(code, player)
		if err != nil {
			return room, game.Member{}, err
		}
		if err := room.CheckEntry(&members[0]); err != nil || members[0].Joined {
			return room, members[0], err
		}
		err = s.store.EditRoom(code, func(room *game.Room, members []game.Member) error { return room.Admit(&members[0]) }, player)
		if err != nil {
			return room, game.Member{}, err
		}
		s.notifier.Notify(roomTopic(code), game.ID{})
	}
}

// pair commits the game of two claimed seekers. If one of them has left or is no
// longer free, the pairing has no game, and both look again.
func (s *Service) pair(room *game.Room, p *pairing) error {
	defer s.lobby.wake(room.Code, p.includes)
	defer close(p.settled)
	g, err := room.Pair(s.store.NewID(), &p.earlier, &p.later, s.Now())
	if err != nil {
		return err
	}
	change := game.ChangeFrom(&game.Game{}, &g)
	enter := change.InRoom
	change.InRoom = func(room *game.Room, members []game.Member) error {
		if p.abandoned() { // while this waited for the disk
			return game.ErrChanged
		}
		return enter(room, members)
	}
	switch err := s.commit(change); {
	case err == nil:
		p.game = &g
	case errors.Is(err, game.ErrChanged), errors.Is(err, game.ErrNoPlayer):
	default:
		return err
	}
	return nil
}
