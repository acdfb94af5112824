package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/labstack/echo/v4"

	"kalah/cmd/internal/client"
)

const connections = 64

// reads compares reading a game with the cheapest things that could be asked.
func (b *bench) reads(ctx context.Context) error {
	ctx, stopEcho := context.WithCancel(ctx)
	defer stopEcho()
	echoURL, err := startBareEcho(ctx)
	if err != nil {
		return err
	}
	server, err := b.serveStored(ctx, b.Stored)
	if err != nil {
		return err
	}
	owner := client.New(server.URL)
	defer owner.Close()
	owner.Token = server.Few
	fresh, errFresh := playLocal(owner, localGame, nil)
	long, errLong := playLocal(owner, localGame, longGame()[:longMoves])
	if err := errors.Join(errFresh, errLong); err != nil {
		return err
	}

	const health = 1
	cases := []struct {
		name, url, token string
		paths            []string
	}{
		{"Bare Echo (the floor)", echoURL, "", []string{"/"}},
		health: {"`/healthz`", server.URL, "", []string{"/healthz"}},
		{"A new game, as a spectator", server.URL, "", []string{client.GamePath(fresh.ID)}},
		{"A new game, with a token", server.URL, server.Few, []string{client.GamePath(fresh.ID)}},
		{"A 100-move game, with a token", server.URL, server.Few, []string{client.GamePath(long.ID)}},
		{"Finished games from all over the file", server.URL, "", gamePaths(server.Sample)},
	}
	loads := make([]load, len(cases))
	for i, read := range cases {
		for next := range connections {
			c := client.New(read.url)
			defer c.Close()
			c.Token = read.token
			loads[i].work = append(loads[i].work, func() error {
				next += connections + 1
				return get(c, read.paths[next%len(read.paths)])()
			})
		}
	}
	bursts, err := b.inTurns(ctx, loads)
	if err != nil {
		return err
	}

	heading(fmt.Sprintf("Reads on %d connections, %s games stored", connections, count(b.Stored)),
		"read", "a second", "of `/healthz`", "99th percentile")
	for i, done := range bursts {
		row(cases[i].name, count(done.perSecond()), percent(done.perSecond()/bursts[health].perSecond()), duration(done.quantile(0.99)))
	}
	return nil
}

func gamePaths(ids []string) (paths []string) {
	for _, id := range ids {
		paths = append(paths, client.GamePath(id))
	}
	return paths
}

// startBareEcho runs serveBareEcho in a process of its own, as the server is.
func startBareEcho(ctx context.Context) (url string, err error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	cmd := exec.CommandContext(ctx, self, "--bare-echo")
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return "", err
	}
	if _, err := cmd.StdinPipe(); err != nil {
		return "", err
	}
	if err := cmd.Start(); err != nil {
		return "", err
	}
	context.AfterFunc(ctx, func() { _ = cmd.Wait() })
	_, err = fmt.Fscanln(stdout, &url)
	return url, err
}

// serveBareEcho answers with a constant until standard input closes, so that
// it cannot outlive the benchmark.
func serveBareEcho() error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	fmt.Printf("http://%s\n", listener.Addr())
	e := echo.New()
	e.GET("/", func(c echo.Context) error { return c.String(http.StatusOK, "ok") })
	go func() { _ = http.Serve(listener, e) }()
	_, err = os.Stdin.Read(make([]byte, 1))
	return err
}

// writes compares shared commits with one commit for each move.
func (b *bench) writes(ctx context.Context) error {
	large, errLarge := b.serveStored(ctx, b.Stored)
	shared, errShared := b.serve()
	disk, errDisk := os.Create(filepath.Join(b.scratch, "sync"))
	if err := errors.Join(errLarge, errShared, errDisk); err != nil {
		return err
	}
	defer disk.Close()
	page := make([]byte, os.Getpagesize())
	sync := func() error {
		_, err := disk.WriteAt(page, 0)
		return errors.Join(err, disk.Sync())
	}
	against := func(level string) func(*client.Conn) func() error {
		return func(c *client.Conn) func() error { return randomPlayer(c, `{"level":"`+level+`"}`) }
	}

	cases := []struct {
		name, url   string
		connections int
		work        func(*client.Conn) func() error
	}{
		{"Moves, sharing commits", shared.URL, connections, replayer},
		{"The same with " + count(b.Stored) + " games stored", large.URL, connections, replayer},
		{"Moves with Easy's reply", shared.URL, connections, against("easy")},
		{"Moves with Medium's reply", shared.URL, connections, against("medium")},
		{"Moves of a lone writer", shared.URL, 1, replayer},
		{"Writing and syncing one page (the floor; a commit syncs twice)", shared.URL, 1, func(*client.Conn) func() error { return sync }},
	}
	loads := make([]load, len(cases))
	for i, write := range cases {
		var err error
		if loads[i], err = newLoad(write.url, write.connections, write.work); err != nil {
			return err
		}
		defer loads[i].close()
	}
	bursts, err := b.inTurns(ctx, loads)
	if err != nil {
		return err
	}

	heading("Durable writes", "write", "connections", "a second", "times the first row", "median", "99th percentile")
	for i, done := range bursts {
		row(cases[i].name, count(cases[i].connections), count(done.perSecond()), figure(done.perSecond()/bursts[0].perSecond()),
			duration(done.median()), duration(done.quantile(0.99)))
	}
	return nil
}

// erase times other players' moves while the biggest player is erased.
func (b *bench) erase(ctx context.Context) error {
	server, err := b.serveStored(ctx, b.Stored)
	if err != nil {
		return err
	}
	others, err := newLoad(server.URL, 8, replayer)
	if err != nil {
		return err
	}
	defer others.close()
	before, err := others.during(ctx, 3*b.Time)
	if err != nil {
		return err
	}

	var answered timings
	erasing, erased := context.WithCancelCause(ctx)
	go func() { erased(eraseMany(erasing, server, &answered)) }()
	meanwhile, err := others.until(erasing)
	if cause := context.Cause(erasing); err != nil || !errors.Is(cause, context.Canceled) {
		erased(nil)
		return errors.Join(err, cause)
	}

	heading("Erasing a player with "+count(b.Stored/10)+" games", append([]string{"moves of 8 other players", "a second"}, spreadColumns...)...)
	row(append([]string{"Before", count(before.perSecond())}, before.spread()...)...)
	row(append([]string{"Meanwhile", count(meanwhile.perSecond())}, meanwhile.spread()...)...)
	fmt.Printf("\nThe request was answered in %s, and the last game was gone after %s.\n", duration(answered.median()), duration(meanwhile.elapsed))
	return nil
}

// eraseMany returns once the player's newest game, the last to go, is gone.
func eraseMany(ctx context.Context, server site, answered *timings) error {
	c := client.New(server.URL)
	defer c.Close()
	c.Token = server.Many
	err := answered.measure(request(c, "DELETE", client.API+"/players/me", ""))
	for c.Token = ""; err == nil && ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
		_, err = c.Game(server.LastOfMany)
		if refusal, ok := errors.AsType[*client.StatusError](err); ok && refusal.Status == http.StatusNotFound {
			return nil
		}
	}
	return err
}
