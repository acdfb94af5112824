package main

import (
	"bufio"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"testing"

	"go.uber.org/goleak"

	"kalah/cmd/internal/client"
	"kalah/handlers/ports"
)

// running is the server, in the test's own process.
type running struct {
	url, adminURL string
	// ended waits for the server to end by itself.
	ended func() error
}

// serveHere returns an error if the server ends without listening.
func serveHere(t *testing.T, dataDir string, flags ...string) (running, error) {
	t.Helper()
	c, err := parseServe(append([]string{
		"--addr=127.0.0.1:0", "--admin-addr=127.0.0.1:0", "--data-dir", dataDir, "--cache-dir", t.TempDir(),
		"--hash-mb=1", "--endgame-seeds=4", "--threads=1",
	}, flags...)...)
	if err != nil {
		return running{}, err
	}
	banner, out := io.Pipe()
	result := make(chan error, 1)
	go func() {
		result <- c.serve(t.Context(), out, slog.New(slog.DiscardHandler))
		out.Close()
	}()
	server := running{ended: sync.OnceValue(func() error { return <-result })}
	t.Cleanup(func() { _ = server.ended() })

	var lastWords []string
	for lines := bufio.NewScanner(banner); len(lastWords) < 3 && lines.Scan(); {
		lastWords = append(lastWords, lines.Text()[strings.LastIndex(lines.Text(), " ")+1:])
	}
	if len(lastWords) < 3 {
		return running{}, server.ended()
	}
	server.url, server.adminURL = lastWords[0], lastWords[2]
	return server, nil
}

func mustServe(t *testing.T, dataDir string) (running, *client.Conn) {
	t.Helper()
	server, err := serveHere(t, dataDir)
	if err != nil {
		t.Fatal(err)
	}
	conn := client.New(server.url)
	t.Cleanup(conn.Close)
	return server, conn
}

func TestAServerThatCannotStartSaysWhy(t *testing.T) {
	dir := t.TempDir()
	first, _ := mustServe(t, dir)
	for flag, want := range map[string]string{
		"--data-dir=" + dir:                 "locked by another process",
		"--addr=" + first.url:               "choose another address with --addr",
		"--admin-addr=" + first.url:         "choose another address with --admin-addr",
		"--addr=localhost":                  "a host and a port",
		"--rate-limit=-1":                   "0 (off) or more",
		"--max-streams=0":                   "at least 1",
		"--max-streams=9223372036854775807": "at most",
		"--trusted-proxies=proxy.lan":       "not an IP address",
		"--cors-origins=example.com":        "https://example.com",
	} {
		if _, err := serveHere(t, t.TempDir(), flag); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", flag, err, want)
		}
	}
}

func TestTheAdminPortCountsRoutesSearchesAndCommits(t *testing.T) {
	server, conn := mustServe(t, t.TempDir())
	// Hard proves its move at once.
	g, err := conn.Create(`{"level":"hard","position":"1,0,0,0,0,1,0/1,0,0,0,0,1,0/n"}`)
	if err != nil {
		t.Fatal(err)
	}
	// The next request on a connection starts only once the last is counted.
	if _, err := conn.Events(g.ID); err != nil {
		t.Fatal(err)
	}
	for _, series := range []string{
		`kalah_request_duration_seconds_count{method="POST",route="/api/v1/games",status="201"}`,
		`kalah_search_duration_seconds_count{exact="true",kind="turn"}`,
		"kalah_commit_duration_seconds_count", "kalah_commit_changes_total", "kalah_streams_open",
	} {
		if got, err := client.Metric(server.adminURL, series); got != 1 || err != nil {
			t.Errorf("%s is %v, %v; want 1", series, got, err)
		}
	}

	for _, path := range []string{"/metrics", "/backup", "/debug/pprof/heap"} {
		for url, want := range map[string]int{server.adminURL: http.StatusOK, server.url: http.StatusNotFound} {
			response, err := http.Head(url + path)
			if err != nil || response.StatusCode != want {
				t.Fatalf("%s%s: got %v and %v, want %d", url, path, response, err, want)
			}
			response.Body.Close()
		}
	}
	http.DefaultClient.CloseIdleConnections()
}

func TestLoopbackPortsRefuseForeignHostNames(t *testing.T) {
	direct, _ := mustServe(t, t.TempDir())
	proxied, err := serveHere(t, t.TempDir(), "--trusted-proxies=127.0.0.1")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		url, host, site string
		want            int
	}{
		{direct.url, "localhost:8080", "cross-site", http.StatusOK},
		{direct.url, "other.example", "same-origin", http.StatusForbidden},
		{direct.adminURL + "/backup", "localhost", "none", http.StatusOK},
		{direct.adminURL + "/backup", "other.example", "same-origin", http.StatusForbidden},
		{direct.adminURL + "/backup", "localhost", "cross-site", http.StatusForbidden},
		{proxied.url, "kalah.example", "", http.StatusOK},
		{proxied.adminURL + "/backup", "kalah.example", "", http.StatusForbidden},
	} {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, c.url, nil)
		request.Host, request.Close = c.host, true
		request.Header.Set("Sec-Fetch-Site", c.site)
		response, err := new(http.Transport).RoundTrip(request)
		if err != nil || response.StatusCode != c.want {
			t.Fatalf("%+v: got %v and %v", c, response, err)
		}
		response.Body.Close()
	}
}

func TestTheHealthCheckFollowsTheServerAndNothingOutlivesIt(t *testing.T) {
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	var health healthCmd
	t.Run("while serving", func(t *testing.T) {
		server, _ := mustServe(t, t.TempDir())
		health.Addr = ports.Address(strings.TrimPrefix(server.url, "http://"))
		if err := health.Run(t.Context()); err != nil {
			t.Error(err)
		}
	})
	if health.Run(t.Context()) == nil {
		t.Error("a server that has stopped is healthy")
	}
}
