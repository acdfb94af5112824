package client

import "net/http"

// Player is a player as others see them.
type Player struct {
	ID string `json:"id"`
}

// Room is the part of a room that the checks look at.
type Room struct {
	Games     []Game     `json:"games"`
	Standings []Standing `json:"standings"`
}

// Standing is one member's results in a room.
type Standing struct {
	Player Player `json:"player"`
	Rating int    `json:"rating"`
	Record
}

// Room reads a room.
func (c *Conn) Room(code string) (Room, error) {
	return decode[Room](c, http.MethodGet, RoomPath(code), "")
}
