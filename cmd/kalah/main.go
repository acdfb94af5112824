// Command kalah serves Kalah to people and bots, proves positions, and plays matches.
package main

import (
	"context"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"syscall"

	"github.com/alecthomas/kong"

	"kalah/ai"
)

type commands struct {
	Version kong.VersionFlag `help:"Print the version." env:"-"`

	Serve  serveCmd  `cmd:"" default:"withargs" help:"Serve the game and its API (the default)."`
	Match  matchCmd  `cmd:"" help:"Play two levels or bots against each other, and measure the difference."`
	Health healthCmd `cmd:"" help:"Exit with 0 if the server at --addr is up."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second signal then ends the process at once.
	context.AfterFunc(ctx, stop)

	command := kong.Parse(new(commands), append(options(), kong.BindTo(ctx, (*context.Context)(nil)))...)
	command.FatalIfErrorf(command.Run())
}

func options() []kong.Option {
	return []kong.Option{
		kong.Name("kalah"),
		kong.Description("Kalah (mancala) for people and bots. With no command it serves: see kalah serve --help."),
		kong.Vars{
			"version":       "kalah " + buildVersion(),
			"dataDir":       userFolder(os.UserConfigDir),
			"cacheDir":      userFolder(os.UserCacheDir),
			"hashMB":        strconv.Itoa(ai.DefaultHashMB),
			"endgameSeeds":  strconv.Itoa(ai.DefaultEndgameSeeds),
			"maxTableSeeds": strconv.Itoa(ai.MaxEndgameSeeds),
		},
	}
}

// userFolder returns "" for a user who has no home.
func userFolder(parent func() (string, error)) string {
	dir, err := parent()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "kalah")
}

// version can be set with -ldflags "-X main.version=1.2.3".
var version string

func buildVersion() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return version
	}
	if version != "" {
		info.Main.Version = version
	}
	return info.Main.Version + " " + info.GoVersion
}
