package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"kalah/cmd/internal/client"
	"kalah/cmd/internal/program"
)

// connect returns a caller at 127.0.0.host, whose requests end with the context.
func connect(ctx context.Context, server *program.Server, host int) *client.Conn {
	c := client.From(address(host), server.URL)
	context.AfterFunc(ctx, c.Close)
	return c
}

func address(host int) string { return fmt.Sprint("127.0.0.", host) }

// signUp returns so many callers at one address, each with a player of its own.
func signUp(ctx context.Context, server *program.Server, host, count int) ([]*client.Conn, error) {
	players := make([]*client.Conn, count)
	for i := range players {
		players[i] = connect(ctx, server, host)
	}
	return players, together(count, func(i int) error { return players[i].SignUp() })
}

// together runs work for each number below count at once, and returns the first error.
func together(count int, work func(i int) error) error {
	var all errgroup.Group
	for i := range count {
		all.Go(func() error { return work(i) })
	}
	return all.Wait()
}

// flatOut repeats each piece of work for a time, all at once. Any error ends it:
// a refusal is quick, and must not pass for speed.
func flatOut(length time.Duration, work []func() error) (timings, error) {
	each, end := make([]timings, len(work)), time.Now().Add(length)
	err := together(len(work), func(i int) (err error) {
		for err == nil && (len(each[i]) == 0 || time.Now().Before(end)) {
			err = each[i].measure(work[i])
		}
		return err
	})
	return slices.Concat(each...), err
}

func request(c *client.Conn, method, path, body string) func() error {
	return func() error {
		_, err := c.Do(method, path, body)
		return err
	}
}

func get(c *client.Conn, path string) func() error { return request(c, http.MethodGet, path, "") }

// statusOf returns the status of a refusal, or 0 for any other error.
func statusOf(err error) int {
	if refusal, ok := errors.AsType[*client.StatusError](err); ok {
		return refusal.Status
	}
	return 0
}

// pause sleeps, and returns false if the context ends first.
func pause(ctx context.Context, length time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(length):
		return true
	}
}
