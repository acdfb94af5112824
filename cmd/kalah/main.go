// Command kalah serves Kalah to people and bots, proves positions, and plays matches.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"kalah/ai"
)

type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	Serve      serveCmd      `cmd:"" default:"withargs" help:"Serve the game and its API (the default)."`
	Solve      solveCmd      `cmd:"" help:"Prove the best move and the score of positions."`
	Match      matchCmd      `cmd:"" help:"Play two levels or bots against each other, and measure the difference."`
	Tournament tournamentCmd `cmd:"" help:"Let everyone play everyone, and write standings with ratings."`
	Review     reviewCmd     `cmd:"" help:"Show where the players of recorded games went wrong."`
	Connect    connectCmd    `cmd:"" help:"Keep a level or a bot playing in a room of a server."`
	Compact    compactCmd    `cmd:"" help:"Shrink the data file of a stopped server."`
	Health     healthCmd     `cmd:"" help:"Exit with 0 if the server at --addr is up and can store games."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second signal then ends the process at once.
	context.AfterFunc(ctx, stop)

	unsetBlankVariables()
	command := kong.Parse(new(commands), append(options(), kong.BindTo(ctx, (*context.Context)(nil)))...)
	command.FatalIfErrorf(command.Run())
}

func options() []kong.Option {
	return []kong.Option{
		kong.Name("kalah"),
		kong.Description("Kalah (mancala) for people and bots. With no command it serves."),
		kong.Help(printHelp),
		kong.Vars{
			"version":       "kalah " + buildVersion(),
			"player":        `[NAME=]WHAT, where WHAT is a level (easy, novice, casual, medium, skilled, strong, hard), hard:50ms, random, a bot's URL, "run:COMMAND" or "kgp:COMMAND".`,
			"dataDir":       userFolder(os.UserConfigDir),
			"cacheDir":      userFolder(os.UserCacheDir),
			"hashMB":        strconv.Itoa(ai.DefaultHashMB),
			"endgameSeeds":  strconv.Itoa(ai.DefaultEndgameSeeds),
			"maxTableSeeds": strconv.Itoa(ai.MaxEndgameSeeds),
		},
	}
}

// printHelp follows the list of commands with the server's flags, as kalah
// alone takes them.
func printHelp(options kong.HelpOptions, given *kong.Context) error {
	if err := kong.DefaultHelpPrinter(options, given); err != nil || given.Selected() != nil {
		return err
	}
	serve, err := kong.Trace(given.Kong, []string{"serve"})
	if err != nil {
		return err
	}
	_, _ = fmt.Fprintln(given.Stdout)
	return kong.DefaultHelpPrinter(options, serve)
}

// unsetBlankVariables gives a flag its default where a unit or Compose file
// has passed on a variable that nobody set.
func unsetBlankVariables() {
	for _, variable := range os.Environ() {
		if name, value, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "KALAH_") && strings.TrimSpace(value) == "" {
			_ = os.Unsetenv(name)
		}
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
