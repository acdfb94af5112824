package main

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	"kalah/handlers/bots"
	"kalah/handlers/bots/room"
)

// connectCmd is `kalah connect`: it keeps a player seeking and playing in a room.
type connectCmd struct {
	Player bots.Spec `arg:"" help:"${player} Everyone in the room sees its name."`

	Server    serverURL `default:"http://127.0.0.1:8080" placeholder:"URL" help:"The server (default: ${default})."`
	Room      string    `required:"" placeholder:"CODE" help:"The room's code."`
	Games     *int      `placeholder:"N" help:"Stop after so many games (default: when the room closes)."`
	TokenFile string    `type:"path" placeholder:"FILE" help:"Where the player's token is kept (default: a file for this name and room, in tokens in --data-dir)."`
	DataDir   string    `env:"KALAH_DATA_DIR" default:"${dataDir}" type:"path" help:"Folder that holds the tokens."`

	playerFlags
}

// Validate is called by kong.
func (c *connectCmd) Validate() error {
	switch {
	case c.Games != nil && *c.Games < 1:
		return errors.New("--games must be at least 1")
	case c.TokenFile == "" && c.DataDir == "":
		return errors.New("this user has no home folder, so say where to keep the token with --token-file")
	}
	return c.check()
}

// Run plays until it has its games, the room closes, or it is interrupted.
func (c *connectCmd) Run(ctx context.Context) error {
	member := room.Member{
		Server: url.URL(c.Server), Code: c.Room, Name: c.Player.Name, TokenFile: c.TokenFile,
		Notify: func(format string, args ...any) { fmt.Fprintf(os.Stderr, format+"\n", args...) },
	}
	if member.TokenFile == "" {
		member.TokenFile = filepath.Join(c.DataDir, "tokens", room.TokenFileName(member.Server, c.Room, c.Player.Name))
	}
	defer member.Close()
	setup, err := member.Enter(ctx)
	if err != nil {
		return err
	}
	field, err := c.open(ctx, []bots.Spec{c.Player}, setup, 1)
	if err != nil {
		return err
	}
	defer field.Close()
	player, release := field.Entrants[0].Take()
	defer release()

	games := 0
	if c.Games != nil {
		games = *c.Games
	}
	err = member.Play(ctx, player, games, func(result string) { fmt.Println(result) })
	if ctx.Err() != nil && games == 0 { // the usual way to leave
		return nil
	} else if ctx.Err() != nil {
		return errors.New("interrupted; the same command takes up an unfinished game")
	}
	return err
}
