package main

import (
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"kalah/cmd/internal/client"
	"kalah/cmd/internal/program"
)

// Series on the server's /metrics.
const (
	residentBytes = "process_resident_memory_bytes"
	cpuSeconds    = "process_cpu_seconds_total"
	goroutines    = "go_goroutines"
)

// startIdle starts a server and waits for it to finish its endgame tables.
func startIdle(server *program.Server) error {
	if err := server.Start(); err != nil {
		return err
	}
	return awaitIdle(server)
}

func awaitIdle(server *program.Server) error {
	for before := -1.0; ; time.Sleep(200 * time.Millisecond) {
		used, err := client.Metric(server.AdminURL, cpuSeconds)
		if err != nil || used-before < 0.025 {
			return err
		}
		before = used
	}
}

// load is some connections, each with the work that it repeats.
type load struct {
	conns []*client.Conn
	work  []func() error
}

// newLoad gives each connection a player of its own.
func newLoad(url string, connections int, work func(*client.Conn) func() error) (l load, err error) {
	for range connections {
		c := client.New(url)
		err = errors.Join(err, c.SignUp())
		l.conns, l.work = append(l.conns, c), append(l.work, work(c))
	}
	return l, err
}

func (l load) close() {
	for _, c := range l.conns {
		c.Close()
	}
}

// burst is what a load got done.
type burst struct {
	timings
	elapsed time.Duration
}

func (b burst) perSecond() float64 { return float64(len(b.timings)) / b.elapsed.Seconds() }

func (b *burst) add(other burst) {
	b.timings, b.elapsed = append(b.timings, other.timings...), b.elapsed+other.elapsed
}

// until works flat out, at least once on each connection, until the context
// ends. Any error ends it: a refusal is quick, and must not pass for speed.
func (l load) until(ctx context.Context) (burst, error) {
	began := time.Now()
	workers, ctx := errgroup.WithContext(ctx)
	each := make([]timings, len(l.work))
	for i, work := range l.work {
		workers.Go(func() error {
			for {
				if err := each[i].measure(work); err != nil {
					return err
				}
				select {
				case <-ctx.Done():
					return nil
				default:
				}
			}
		})
	}
	err := workers.Wait()
	return burst{slices.Concat(each...), time.Since(began)}, err
}

func (l load) during(ctx context.Context, length time.Duration) (burst, error) {
	ctx, cancel := context.WithTimeout(ctx, length)
	defer cancel()
	return l.until(ctx)
}

// inTurns runs each load in three bursts, taking turns, so that a machine whose
// speed drifts favours none of them.
func (b *bench) inTurns(ctx context.Context, loads []load) ([]burst, error) {
	totals := make([]burst, len(loads))
	for range 3 {
		for i, l := range loads {
			done, err := l.during(ctx, b.Time)
			if err != nil {
				return nil, err
			}
			totals[i].add(done)
		}
	}
	return totals, nil
}

func get(c *client.Conn, path string) func() error { return request(c, "GET", path, "") }

func request(c *client.Conn, method, path, body string) func() error {
	return func() error {
		_, err := c.Do(method, path, body)
		return err
	}
}
