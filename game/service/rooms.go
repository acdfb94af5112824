package service

import (
	"context"
	"errors"

	"kalah/game"
)

// CreateRoom opens a room. Its host becomes a member only by seeking a game.
func (s *Service) CreateRoom(host game.Player, name string, options game.Options) (game.RoomView, error) {
	for {
		room, err := game.NewRoom(game.NewRoomCode(), name, host, options, s.Now())
		if err == nil {
			err = s.store.CreateRoom(room)
		}
		if !errors.Is(err, game.ErrChanged) {
			return game.RoomView{Room: room}, err
		}
	}
}

// Room shows a room to anyone who has its code. It reads no finished game.
func (s *Service) Room(code game.RoomCode) (game.RoomView, error) {
	room, members, games, err := s.store.WholeRoom(code)
	if err != nil {
		return game.RoomView{}, err
	}
	view := game.RoomView{Room: room, Standings: game.Rank(members), Games: games}
	for i := range games {
		s.excuse(&games[i])
	}
	// The lobby may lag behind the store, which has the last word on names and on who is free.
	free := map[game.ID]game.Player{}
	for i := range view.Standings {
		if m := &view.Standings[i]; m.Game.IsZero() {
			free[m.ID] = m.Player
		}
	}
	for _, id := range s.lobby.waiting(code) {
		if player, ok := free[id]; ok && !room.Closed {
			view.Waiting = append(view.Waiting, player)
			delete(free, id) // they may be seeking from several devices
		}
	}
	return view, nil
}

// RemoveMember takes a player out of a room for good, at the host's request. A
// game that they have running there is resigned, so that the opponent is free.
func (s *Service) RemoveMember(ctx context.Context, code game.RoomCode, caller, member game.ID) error {
	var running game.ID
	err := s.store.EditRoom(code, func(room *game.Room, members []game.Member) error {
		running = members[0].Game
		return room.Expel(caller, &members[0])
	}, member)
	if err != nil {
		return err
	}
	s.announceRoom(code)
	if running.IsZero() {
		return nil
	}
	_, err = s.Resign(context.WithoutCancel(ctx), Target{Game: running, Caller: game.Player{ID: member}})
	if game.CodeOf(err) == game.GameOver {
		return nil
	}
	return err
}

// CloseRoom stops new games in a room, at the host's request.
func (s *Service) CloseRoom(code game.RoomCode, caller game.ID) error {
	err := s.store.EditRoom(code, func(room *game.Room, _ []game.Member) error { return room.Close(caller) })
	if err == nil {
		s.announceRoom(code)
	}
	return err
}

// announceRoom wakes a room's followers, and has its seekers check that they may still seek.
func (s *Service) announceRoom(code game.RoomCode) {
	s.notifier.Notify(roomTopic(code), game.ID{})
	s.lobby.wake(code, func(game.ID) bool { return true })
}

// announceInRooms follows a change to a player that is already stored.
func (s *Service) announceInRooms(player game.ID) {
	rooms, err := s.store.RoomsOf(player)
	if err != nil {
		s.log.Error("cannot list a player's rooms", "error", err)
	}
	for _, code := range rooms {
		s.announceRoom(code)
	}
}
