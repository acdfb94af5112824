package main

import (
	"errors"
	"fmt"
	"log/slog"
	"math"
	"net"
	"net/netip"
	"os"
	"strconv"
	"strings"

	"kalah/handlers"
)

type serveCmd struct {
	addressFlag
	DataDir   string  `env:"KALAH_DATA_DIR" default:"${dataDir}" type:"path" help:"Folder that holds kalah.db."`
	AdminAddr address `env:"KALAH_ADMIN_ADDR" placeholder:"HOST:PORT" help:"Serve /metrics, /backup and pprof here, with no authentication (default: off)."`

	RateLimit   float64 `env:"KALAH_RATE_LIMIT" default:"20000" help:"Requests a second for one client; 0 turns every rate limit off."`
	GameLimit   float64 `env:"KALAH_GAME_LIMIT" default:"1000" help:"New games a second for one client."`
	PlayerLimit float64 `env:"KALAH_PLAYER_LIMIT" default:"20" help:"New players a second for one client."`
	MaxStreams  int     `env:"KALAH_MAX_STREAMS" default:"5000" help:"Open event streams and waits; one client may hold half."`

	TrustedProxies []string `env:"KALAH_TRUSTED_PROXIES" placeholder:"IP|CIDR" help:"Proxies whose X-Forwarded-For is believed (default: none)."`
	CORSOrigins    []string `env:"KALAH_CORS_ORIGINS" name:"cors-origins" placeholder:"ORIGIN" help:"Other sites whose pages may call the API, or * (default: none)."`

	LogLevel  slog.Level `env:"KALAH_LOG_LEVEL" default:"info" help:"debug, info, warn or error; warn leaves out requests."`
	LogFormat string     `env:"KALAH_LOG_FORMAT" default:"text" enum:"text,json" help:"text or json."`

	// MaxCommitSize of 1 gives the benchmark a server that shares no commit.
	MaxCommitSize int `env:"KALAH_MAX_COMMIT_SIZE" hidden:""`

	engineFlags
}

// Validate is called by kong.
func (c *serveCmd) Validate() error {
	switch {
	case c.DataDir == "":
		return errors.New("this user has no home folder, so say where to keep the games with --data-dir")
	case !(min(c.RateLimit, c.GameLimit, c.PlayerLimit) >= 0):
		return errors.New("--rate-limit, --game-limit and --player-limit must be 0 (off) or more")
	case c.MaxStreams < 1:
		return errors.New("--max-streams must be at least 1")
	}
	return nil
}

func (c *serveCmd) limits() handlers.Limits {
	if c.RateLimit == 0 {
		return handlers.Limits{Streams: c.MaxStreams}
	}
	// Each burst is so many seconds of its rate: a class signs up all at once.
	rate := func(perSecond, seconds float64) handlers.Rate {
		return handlers.Rate{PerSecond: perSecond, Burst: int(min(math.Ceil(perSecond*seconds), math.MaxInt32))}
	}
	return handlers.Limits{
		Requests: rate(c.RateLimit, 2), Games: rate(c.GameLimit, 10), Players: rate(c.PlayerLimit, 60),
		Streams: c.MaxStreams, StreamsPerClient: (c.MaxStreams + 1) / 2,
	}
}

func (c *serveCmd) proxies() (networks []*net.IPNet, _ error) {
	for _, proxy := range c.TrustedProxies {
		proxy = strings.TrimSpace(proxy)
		if ip, err := netip.ParseAddr(proxy); err == nil {
			proxy = netip.PrefixFrom(ip, ip.BitLen()).String()
		}
		_, network, err := net.ParseCIDR(proxy)
		if err != nil {
			return nil, fmt.Errorf("--trusted-proxies: %q is not an IP address or a range such as 10.0.0.0/8", proxy)
		}
		networks = append(networks, network)
	}
	return networks, nil
}

func (c *serveCmd) logger() *slog.Logger {
	options := &slog.HandlerOptions{Level: c.LogLevel}
	if c.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, options))
}

type addressFlag struct {
	Addr address `env:"KALAH_ADDR" default:"127.0.0.1:8080" help:"The server's address; :8080 is every interface."`
}

// address is a host and a port, or empty.
type address string

// UnmarshalText takes a port alone to be on this machine only.
func (a *address) UnmarshalText(text []byte) error {
	given := strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(string(text)), "http://"), "/")
	if _, err := strconv.ParseUint(given, 10, 16); err == nil {
		given = "127.0.0.1:" + given
	}
	if _, _, err := net.SplitHostPort(given); err != nil && given != "" {
		return fmt.Errorf("%q is not a host and a port, as in 127.0.0.1:8080", text)
	}
	*a = address(given)
	return nil
}

// url says where to reach the address from this machine.
func (a address) url() string {
	host, port, _ := net.SplitHostPort(string(a))
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	return "http://" + net.JoinHostPort(host, port)
}
