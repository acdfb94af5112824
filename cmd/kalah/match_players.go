package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"kalah/ai"
	"kalah/game"
	"kalah/handlers/bots"
)

// playerFlags are shared by the commands that run players.
type playerFlags struct {
	BotTime   time.Duration `default:"1s" help:"A bot's time for one move."`
	StartTime time.Duration `default:"10s" help:"The time that a bot's program may take to start."`
	LogDir    string        `type:"path" placeholder:"DIR" help:"Folder for the standard error of bots' programs (default: logs, in --out or else in --cache-dir)."`

	engineFlags
}

func (f *playerFlags) check() error {
	if min(f.BotTime, f.StartTime) < time.Millisecond {
		return errors.New("--bot-time and --start-time must be at least 1ms")
	}
	return nil
}

func (f *playerFlags) cores() int { return cmp.Or(f.Threads, runtime.GOMAXPROCS(0)) }

// open prepares players for so many games at once.
func (f *playerFlags) open(ctx context.Context, specs []bots.Spec, setup game.Setup, concurrency int) (*bots.Field, error) {
	config := f.config()
	config.NoHelpers = concurrency > 1 // Hard would take the cores of the games beside it
	logDir := cmp.Or(f.LogDir, filepath.Join(f.CacheDir, "logs"))
	field, err := bots.Open(ctx, specs, bots.Options{
		Times: bots.Times{Move: f.BotTime, Start: f.StartTime}, LogDir: logDir,
		OpenEngine: func(ctx context.Context, level game.Level) (*ai.Engine, error) {
			if level == game.Hard {
				return openEngineFor(ctx, config, setup.Pits, setup.Rule)
			}
			return ai.New(config) // the other levels use no tables
		},
	})
	if err == nil && field.HasLogs() {
		fmt.Fprintf(os.Stderr, "the programs' standard error goes to %s\n", logDir)
	}
	return field, err
}

// serverURL is the address of a Kalah server, as a browser shows it.
type serverURL url.URL

// UnmarshalText takes an address without a scheme to be plain HTTP.
func (s *serverURL) UnmarshalText(text []byte) error {
	given := strings.TrimSpace(string(text))
	if !strings.Contains(given, "://") {
		given = "http://" + given
	}
	u, err := url.Parse(given)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.RawQuery != "" {
		return errors.New("that is not the address of a server, such as http://127.0.0.1:8080")
	}
	path := strings.TrimSuffix(strings.TrimRight(u.Path, "/"), "/api/v1")
	*s = serverURL{Scheme: u.Scheme, User: u.User, Host: u.Host, Path: path}
	return nil
}

// eachLine hands over the lines of a file, and names the line at which that fails.
func eachLine(path string, read func(inputLine) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	for line, err := range inputLines(file) {
		if err == nil {
			err = read(line)
		}
		if err != nil {
			return fmt.Errorf("%s, line %d: %w", path, line.Number, err)
		}
	}
	return nil
}
