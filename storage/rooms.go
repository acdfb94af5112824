package storage

import (
	"bytes"
	"errors"
	"math"
	"slices"

	"kalah/game"
)

// CreateRoom stores a new room, or refuses with game.ErrChanged if its code is taken.
func (s *Store) CreateRoom(room game.Room) error {
	return s.submit(&write{creates: true, apply: func(t *tables) error {
		if t.hasEntry(roomsTable, []byte(room.Code)) {
			return game.ErrChanged
		}
		if !t.hasEntry(playersTable, s.keyOf(room.Host)) {
			return game.ErrNoPlayer // their erasure would miss this room
		}
		return t.putRoom(&room, []game.Member{{Player: game.Player{ID: room.Host}}})
	}})
}

// Room loads a room, and the places in it of the given players.
func (s *Store) Room(code game.RoomCode, players ...game.ID) (room game.Room, members []game.Member, err error) {
	err = s.view(always, func(t *tables) error {
		room, members, err = t.room(code, players)
		return err
	})
	return room, members, err
}

// WholeRoom loads a room with all its members and its games in progress. A game
// that cannot be read is logged and left out.
func (s *Store) WholeRoom(code game.RoomCode) (room game.Room, members []game.Member, games []game.Game, err error) {
	err = s.view(always, func(t *tables) error {
		if room, _, err = t.room(code, nil); err != nil {
			return err
		}
		members = make([]game.Member, 0, room.Members)
		var gameKeys [][]byte
		prefix, cursor := []byte(code), t.in(membersTable).Cursor()
		for k, value := cursor.Seek(prefix); bytes.HasPrefix(k, prefix); k, value = cursor.Next() {
			m, err := t.member(s.idOf(k[len(prefix):]), value)
			if err != nil {
				return err
			}
			if members = append(members, m); !m.Game.IsZero() {
				gameKeys = append(gameKeys, s.keyOf(m.Game))
			}
		}
		slices.SortFunc(gameKeys, bytes.Compare)
		games = t.readableGames(slices.CompactFunc(gameKeys, bytes.Equal))
		return nil
	})
	return room, members, games, err
}

// EditRoom changes a room and the places in it of the given players.
func (s *Store) EditRoom(code game.RoomCode, edit game.RoomEdit, players ...game.ID) error {
	return s.submit(&write{apply: func(t *tables) error {
		put, err := t.editRoom(code, edit, players)
		if err != nil {
			return err
		}
		return put()
	}})
}

// RoomsOf lists the rooms of which a player is a member or the host.
func (s *Store) RoomsOf(player game.ID) (codes []game.RoomCode, err error) {
	playerKey := s.keyOf(player)
	err = s.view(always, func(t *tables) error {
		for _, k := range t.keysUnder(membershipsTable, playerKey, math.MaxInt) {
			codes = append(codes, game.RoomCode(k[len(playerKey):]))
		}
		return nil
	})
	return codes, err
}

// editRoom runs an edit, which may refuse, and leaves the writing to put.
func (t *tables) editRoom(code game.RoomCode, edit game.RoomEdit, players []game.ID) (put func() error, _ error) {
	room, members, err := t.room(code, players)
	if err == nil {
		err = edit(&room, members)
	}
	return func() error { return t.putRoom(&room, members) }, err
}

func (t *tables) room(code game.RoomCode, players []game.ID) (game.Room, []game.Member, error) {
	value := t.in(roomsTable).Get([]byte(code))
	if value == nil {
		return game.Room{}, nil, game.ErrNoRoom
	}
	room, err := decode(value, roomFields)
	room.Code = code
	members := make([]game.Member, len(players))
	for i, player := range players {
		if err == nil {
			members[i], err = t.member(player, t.in(membersTable).Get(t.memberKey(code, player)))
		}
	}
	return room, members, err
}

// member takes a nil value for a player who has not joined.
func (t *tables) member(player game.ID, value []byte) (m game.Member, err error) {
	if value != nil {
		m, err = decode(value, memberFields)
	}
	m.Player, m.Joined = game.Player{ID: player, Name: t.name(player)}, value != nil
	return m, err
}

func (t *tables) putRoom(room *game.Room, members []game.Member) error {
	err := t.in(roomsTable).Put([]byte(room.Code), encode(room, roomFields))
	for i := range members {
		m := &members[i]
		err = errors.Join(err, t.setEntry(membershipsTable, append(t.keyOf(m.ID), room.Code...), m.Joined || m.ID == room.Host))
		if m.Joined {
			err = errors.Join(err, t.in(membersTable).Put(t.memberKey(room.Code, m.ID), encode(m, memberFields)))
		} else {
			err = errors.Join(err, t.in(membersTable).Delete(t.memberKey(room.Code, m.ID)))
		}
	}
	return err
}

func (t *tables) memberKey(code game.RoomCode, player game.ID) []byte {
	return append([]byte(code), t.keyOf(player)...)
}
