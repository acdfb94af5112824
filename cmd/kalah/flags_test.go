package main

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"kalah/handlers/limits"
)

// parseServe reads a command line as main does.
func parseServe(args ...string) (*serveCmd, error) {
	var all commands
	unsetBlankVariables()
	_, err := kong.Must(&all, options()...).Parse(args)
	return &all.Serve, err
}

func TestTheDefaultsServeOnlyThisMachine(t *testing.T) {
	t.Setenv("KALAH_ADDR", "")
	t.Setenv("KALAH_RATE_LIMIT", " ")
	c, err := parseServe("--data-dir", "games")
	if err != nil || c.Addr != "127.0.0.1:8080" || c.AdminAddr != "" || len(c.TrustedProxies)+len(c.CORSOrigins) > 0 {
		t.Fatalf("got %+v and %v", c, err)
	}
	// These are the figures in docs/operating.md.
	want := limits.Config{
		Requests: limits.Rate{PerSecond: 20_000, Burst: 40_000}, Games: limits.Rate{PerSecond: 1000, Burst: 10_000},
		Players: limits.Rate{PerSecond: 20, Burst: 1200}, Guesses: limits.Rate{PerSecond: 1.0 / 6, Burst: 100},
		Disk:    limits.Rate{PerSecond: 45e6 / 86400.0, Burst: 180e6},
		Streams: limits.Capacity{Total: 5000, PerClient: 2500}, Connections: limits.Capacity{Total: 9000, PerClient: 4500},
	}
	if c.limits() != want {
		t.Errorf("the limits are %+v, want %+v", c.limits(), want)
	}
	c.RateLimit = 0
	if c.limits() != (limits.Config{Streams: limits.Capacity{Total: 5000}, Connections: limits.Capacity{Total: 9000}}) {
		t.Errorf("with --rate-limit 0 the limits are %+v", c.limits())
	}
}

func TestEveryServerFlagIsAVariableAndInTheHelp(t *testing.T) {
	var help bytes.Buffer
	parser := kong.Must(new(commands), append(options(), kong.Writers(&help, &help), kong.Exit(func(int) {}))...)
	_, _ = parser.Parse([]string{"--help"})
	for _, flag := range parser.Model.DefaultCmd.Flags {
		variable := "KALAH_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		if fmt.Sprint(flag.Envs) != "["+variable+"]" || !flag.Hidden && !strings.Contains(help.String(), variable) {
			t.Errorf("--%s has the variables %v, and the help is:\n%s", flag.Name, flag.Envs, &help)
		}
	}
}

func TestAddressesAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		"9000":                   "127.0.0.1:9000 http://127.0.0.1:9000",
		":9000":                  ":9000 http://127.0.0.1:9000",
		"[::]:9000":              "[::]:9000 http://127.0.0.1:9000",
		"[::1]:9000":             "[::1]:9000 http://[::1]:9000",
		"http://localhost:9000/": "localhost:9000 http://localhost:9000",
	} {
		t.Setenv("KALAH_ADDR", typed)
		if c, err := parseServe("--data-dir", "games"); err != nil || string(c.Addr)+" "+c.Addr.URL() != want {
			t.Errorf("%s: got %q and %v, want %s", typed, c.Addr, err, want)
		}
	}
}

func TestProxiesAreAddressesOrRanges(t *testing.T) {
	t.Setenv("KALAH_TRUSTED_PROXIES", "10.1.0.0/16, 192.0.2.7,::1")
	c, err := parseServe("--data-dir", "games")
	if err != nil {
		t.Fatal(err)
	}
	if fmt.Sprint(c.proxies) != "[10.1.0.0/16 192.0.2.7/32 ::1/128]" {
		t.Errorf("got %v", c.proxies)
	}
}
