package client

import "net/http"

// RoomPath returns the path of a room.
func RoomPath(code string) string { return API + "/rooms/" + code }

// CreateRoom opens a room with settings in JSON, and returns its code.
func (c *Conn) CreateRoom(settings string) (code string, _ error) {
	room, err := decode[struct {
		Code string `json:"code"`
	}](c, http.MethodPost, API+"/rooms", settings)
	return room.Code, err
}

// Seek waits for an opponent in a room. It returns the zero Game if none came.
func (c *Conn) Seek(code string) (Game, error) { return c.change(RoomPath(code)+"/seek", "") }
