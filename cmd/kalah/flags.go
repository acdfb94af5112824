package main

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"os"

	"kalah/handlers"
	"kalah/handlers/limits"
	"kalah/handlers/ports"
)

type addressFlag struct {
	Addr ports.Address `env:"KALAH_ADDR" default:"127.0.0.1:8080" help:"The server's address; :8080 is every interface."`
}

type dataDirFlag struct {
	DataDir string `env:"KALAH_DATA_DIR" default:"${dataDir}" type:"path" help:"Folder that holds kalah.db."`
}

// Validate is called by kong.
func (f dataDirFlag) Validate() error {
	if f.DataDir == "" {
		return errors.New("this user has no home folder, so say where the games are kept with --data-dir")
	}
	return nil
}

type serveCmd struct {
	addressFlag
	dataDirFlag
	AdminAddr ports.Address `env:"KALAH_ADMIN_ADDR" placeholder:"HOST:PORT" help:"Serve /metrics, /backup and pprof here, with no authentication (default: off)."`

	RateLimit   float64 `env:"KALAH_RATE_LIMIT" default:"20000" help:"Requests a second for one client; 0 lifts every limit on a client."`
	GameLimit   float64 `env:"KALAH_GAME_LIMIT" default:"1000" help:"New games a second for one client."`
	PlayerLimit float64 `env:"KALAH_PLAYER_LIMIT" default:"20" help:"New players a second for one client."`
	DiskLimit   float64 `env:"KALAH_DISK_LIMIT" default:"225" help:"MB that one client may add to kalah.db in a day."`
	MaxStreams  int     `env:"KALAH_MAX_STREAMS" default:"5000" help:"Open event streams and waits; one client may hold half."`

	AllowedHosts   []string `env:"KALAH_ALLOWED_HOSTS" placeholder:"NAME" help:"Answer only to these host names, localhost and IP addresses (default: any name, except on loopback)."`
	TrustedProxies []string `env:"KALAH_TRUSTED_PROXIES" placeholder:"IP|CIDR" help:"Proxies whose X-Forwarded-For is believed (default: none)."`
	CORSOrigins    []string `env:"KALAH_CORS_ORIGINS" name:"cors-origins" placeholder:"ORIGIN" help:"Other sites whose pages may call the API, or * (default: none)."`

	LogLevel  slog.Level `env:"KALAH_LOG_LEVEL" default:"info" help:"debug, info, warn or error; warn leaves out requests."`
	LogFormat string     `env:"KALAH_LOG_FORMAT" default:"text" enum:"text,json" help:"text or json."`

	engineFlags

	proxies limits.Proxies
	origins handlers.Origins
}

// Validate is called by kong.
func (c *serveCmd) Validate() error {
	switch {
	case !(min(c.RateLimit, c.GameLimit, c.PlayerLimit, c.DiskLimit) >= 0):
		return errors.New("--rate-limit, --game-limit, --player-limit and --disk-limit must be 0 (off) or more")
	case c.MaxStreams < 1 || c.MaxStreams > limits.MostStreams:
		return fmt.Errorf("--max-streams must be at least 1 and at most %d", limits.MostStreams)
	}
	var errProxies, errOrigins error
	c.proxies, errProxies = limits.ParseProxies(c.TrustedProxies)
	c.origins, errOrigins = handlers.ParseOrigins(c.CORSOrigins)
	return cmp.Or(c.dataDirFlag.Validate(), errProxies, errOrigins)
}

func (c *serveCmd) limits() limits.Config {
	return limits.Settings{
		Requests: c.RateLimit, Games: c.GameLimit, Players: c.PlayerLimit, DiskMB: c.DiskLimit, Streams: c.MaxStreams, Threads: c.Threads,
	}.Config()
}

func (c *serveCmd) logger() *slog.Logger {
	options := &slog.HandlerOptions{Level: c.LogLevel}
	if c.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, options))
}
