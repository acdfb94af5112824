package handlers

import (
	"bytes"
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

	"kalah/game"
	"kalah/handlers/wire"
)

// @Summary		Open a room
// @Description	The caller is its host. A room is not listed anywhere: only its code leads to it.
// @ID				createRoom
// @Tags			rooms
// @Security		token
// @Param			request	body		wire.CreateRoom	false	"The room's name and its kind of game"
// @Success		201		{object}	wire.Room		"The room"
// @Header			201		{string}	Location		"The room's path"
// @Router			/api/v1/rooms [post]
func (s *server) createRoom(c echo.Context, caller game.Player, _ wire.NoQuery) error {
	var request wire.CreateRoom
	if err := readBody(c, &request); err != nil {
		return err
	}
	room, err := s.play.CreateRoom(caller, request.Name, request.Options())
	if err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderLocation, apiPrefix+"/rooms/"+string(room.Code))
	return answer(c, http.StatusCreated, new(wire.NewRoom(&room, caller.ID)))
}

// @Summary	Read a room
// @ID			getRoom
// @Tags		rooms
// @Param		code	path		string			true	"The room's code, in any letter case"
// @Param		query	query		wire.RoomQuery	false	"The parameters"
// @Success	200		{object}	wire.Room		"The room"
// @Router		/api/v1/rooms/{code} [get]
func (s *server) getRoom(c echo.Context, caller game.Player, query wire.RoomQuery) error {
	room, err := s.play.Room(roomCode(c))
	if err != nil {
		return err
	}
	shown := wire.NewRoom(&room, caller.ID)
	if query.Format == "json" {
		return answer(c, http.StatusOK, &shown)
	}
	return withBuffer(func(table *bytes.Buffer) error {
		if err := wire.WriteStandings(table, shown.Standings); err != nil {
			return err
		}
		c.Response().Header().Set(echo.HeaderContentDisposition, fmt.Sprintf(`attachment; filename="kalah-%s.csv"`, room.Code))
		return send(c, http.StatusOK, "text/csv; charset=utf-8", table.Bytes())
	})
}

// @Summary		Wait for an opponent in a room
// @Description	Joins the room and waits, 25 s at most. A player who has a running game in the room gets that one. Nobody is paired whose request has ended.
// @ID				seek
// @Tags			rooms
// @Security		token
// @Param			code	path		string			true	"The room's code, in any letter case"
// @Success		200		{object}	wire.Pairing	"The game or, if nobody came, an empty object: ask again"
// @Failure		403		{object}	wire.Problem	"forbidden: the host has removed the caller"
// @Failure		409		{object}	wire.Problem	"room_closed or room_full"
// @Router			/api/v1/rooms/{code}/seek [post]
func (s *server) seek(c echo.Context, caller game.Player, _ wire.NoQuery) error {
	// Until the body has been read, net/http does not notice a caller who hangs up.
	if err := readNoFields(c); err != nil {
		return err
	}
	release, err := s.limits.OpenStream(c.Request())
	if err != nil {
		return err
	}
	defer release()
	g, err := s.play.Seek(c.Request().Context(), roomCode(c), caller, longestWait)
	if err != nil {
		return err
	}
	var pairing wire.Pairing
	if g != nil {
		pairing.Game = new(wire.NewGame(g, s.view(caller.ID)))
	}
	return answer(c, http.StatusOK, &pairing)
}

// @Summary		Remove a member from your room
// @Description	Their running game is resigned, and they cannot come back.
// @ID				removeMember
// @Tags			rooms
// @Security		token
// @Param			code		path	string	true	"The room's code, in any letter case"
// @Param			playerId	path	string	true	"The member's id"
// @Success		204			"Removed"
// @Failure		403			{object}	wire.Problem	"forbidden: the caller is not the host"
// @Router			/api/v1/rooms/{code}/members/{playerId} [delete]
func (s *server) removeMember(c echo.Context, caller game.Player, _ wire.NoQuery) error {
	if err := s.play.RemoveMember(c.Request().Context(), roomCode(c), caller.ID, game.ParseID(c.Param("playerId"))); err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}

// @Summary		Close your room
// @Description	Nobody is paired any more. Running games go on and count, and the standings can still be read. Repeating it is harmless.
// @ID				closeRoom
// @Tags			rooms
// @Security		token
// @Param			code	path		string			true	"The room's code, in any letter case"
// @Success		200		{object}	wire.Room		"The closed room"
// @Failure		403		{object}	wire.Problem	"forbidden: the caller is not the host"
// @Router			/api/v1/rooms/{code}/close [post]
func (s *server) closeRoom(c echo.Context, caller game.Player, _ wire.NoQuery) error {
	if err := readNoFields(c); err != nil {
		return err
	}
	if err := s.play.CloseRoom(roomCode(c), caller.ID); err != nil {
		return err
	}
	return s.getRoom(c, caller, wire.RoomQuery{Format: "json"})
}

func roomCode(c echo.Context) game.RoomCode { return game.ParseRoomCode(c.Param("code")) }
