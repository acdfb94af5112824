package bots

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"regexp"
	"strconv"
	"strings"
	"time"

	"kalah/ai/match"
	"kalah/game"
)

const (
	// maxCommands is the most that an agent may send about one move.
	maxCommands = 10_000
	// The protocol's Python library kills a search on a stop, and a search that is
	// killed just after sending something leaves the library locked for good. So
	// a stop waits for this much quiet, and the stop after a yield comes a move later.
	quietBeforeStop = 40 * time.Millisecond
)

// agent is a program that connects back, and speaks the freeplay mode of the
// Kalah Game Protocol 1.1: https://github.com/KWARC/kalah-game/tree/master/spec.
type agent struct {
	child
	times Times

	lastID    int    // ours are even, as in the specification's examples
	announced string // the game that the agent was last told of
	unstopped int    // the id of a state that it has yielded, and had no stop for
	heard     int    // its commands since the last state
}

// command is a line from an agent.
type command struct {
	id, name, arguments string
	ref                 int // the id that it answers, or 0
}

var commandPattern = regexp.MustCompile(`^(?:(\d*)(?:@(\d+))?\s+)?([[:alnum:]]+)(?:\s+(.*))?$`)

func (a *agent) Play(ctx context.Context, r match.Request) (match.Answer, error) {
	return a.turn(r, func() error { return a.start(ctx) }, func(bool) (match.Answer, error) { return a.ask(ctx, r) })
}

func (a *agent) start(ctx context.Context) error {
	a.announced, a.unstopped, a.heard = "", 0, 0
	deadline := time.NewTimer(a.times.Start)
	defer deadline.Stop()
	if err := a.connect(ctx); err != nil {
		return err
	}
	a.say("kgp 1 1 0")
	for {
		c, err := a.hear(ctx, deadline.C)
		switch {
		case errors.Is(err, errLate):
			return match.Forfeitf(`did not send "mode freeplay" within %v`, a.times.Start)
		case err != nil:
			return err
		case c.name == "mode" && strings.Trim(c.arguments, `"`) == "freeplay":
			return nil
		case c.name == "mode":
			a.say(`error "Unsupported activity"`)
			return match.Forfeitf("asked for the mode %.40q; only freeplay is played here", c.arguments)
		}
	}
}

// connect starts the agent with a listener of its own, which takes one connection.
func (a *agent) connect(ctx context.Context) error {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return err
	}
	defer listener.Close()
	host, port, _ := net.SplitHostPort(listener.Addr().String())
	if err := a.launch("KGP_HOST="+host, "KGP_PORT="+port); err != nil {
		return err
	}
	started := a.process
	go func() { _, _ = io.Copy(a.log, started.Stdout) }()

	waiting, cancel := context.WithTimeout(ctx, a.times.Start)
	defer cancel()
	go func() {
		select {
		case <-started.Exited():
		case <-waiting.Done():
		}
		_ = listener.Close()
	}()
	connection, err := listener.Accept()
	if err != nil {
		return a.silenced(fmt.Sprintf("did not connect to KGP_HOST and KGP_PORT within %v", a.times.Start))
	}
	a.converse(connection, connection)
	return nil
}

// ask returns the last move that the agent sends before it yields or its time is up.
func (a *agent) ask(ctx context.Context, r match.Request) (answer match.Answer, _ error) {
	if a.announced != r.GameID {
		a.announced = r.GameID
		a.say("set game:id %q", r.GameID)
	}
	a.lastID, a.heard = a.lastID+2, 0
	state := a.lastID
	a.say("%d state %s", state, boardLiteral(r.Position))

	pits, yielded, err := a.collect(ctx, state, a.times.forMove(r))
	if err != nil {
		return answer, err
	}
	a.stop(a.unstopped)
	if a.unstopped = 0; yielded {
		a.unstopped = state
	} else {
		a.stop(state)
	}

	if pits != nil {
		return match.Answer{Pits: pits}, nil
	}
	if !yielded {
		err = a.ping(ctx)
	}
	return match.Answer{Pits: []int{randomPit(r)}, Random: true}, err
}

func (a *agent) collect(ctx context.Context, state int, allowed time.Duration) (pits []int, yielded bool, _ error) {
	due, deadline := time.Now().Add(allowed), time.NewTimer(allowed)
	defer deadline.Stop()
	for {
		c, err := a.hear(ctx, deadline.C)
		if left := time.Until(due); left < quietBeforeStop {
			deadline.Reset(min(quietBeforeStop, left+grace))
		}
		switch {
		case errors.Is(err, errLate):
			return pits, false, nil
		case err != nil:
			return nil, false, err
		case c.ref != 0 && c.ref != state: // too late for an earlier state
		case c.name == "yield":
			return pits, true, nil
		case c.name == "move":
			pit, err := strconv.Atoi(c.arguments)
			if err != nil {
				return nil, false, match.Forfeitf("sent a malformed move: %.80q is not the number of a pit", c.arguments)
			}
			pits = []int{pit}
		}
	}
}

func (a *agent) stop(state int) {
	if state != 0 {
		a.lastID += 2
		a.say("%d@%d stop", a.lastID, state)
	}
}

// ping tells an agent that was only slow from one that hangs. Any command shows that it lives.
func (a *agent) ping(ctx context.Context) error {
	a.lastID += 2
	a.say("%d ping", a.lastID)
	_, err := a.hear(ctx, time.After(a.times.Start))
	if errors.Is(err, errLate) {
		return match.Forfeitf("hung: it sent no move, and no pong within %v", a.times.Start)
	}
	return err
}

func (a *agent) say(format string, args ...any) { a.send(fmt.Appendf(nil, format+"\r\n", args...)) }

// hear returns the agent's next command, after answering it if it is a ping.
func (a *agent) hear(ctx context.Context, deadline <-chan time.Time) (c command, _ error) {
	line, err := a.receive(ctx, deadline)
	if err != nil {
		return c, err
	}
	if a.heard++; a.heard > maxCommands {
		return c, match.Forfeitf("flooded the connection: more than %d commands for one move", maxCommands)
	}
	if parts := commandPattern.FindStringSubmatch(string(line)); parts != nil {
		c = command{id: parts[1], name: strings.ToLower(parts[3]), arguments: parts[4]}
		c.ref, _ = strconv.Atoi(parts[2])
	}
	switch c.name {
	case "mode", "move", "yield", "set", "ok", "error", "pong":
	case "ping":
		if c.id == "" {
			a.say("pong")
		} else {
			a.say("@%s pong", c.id)
		}
	case "goodbye":
		return c, a.silenced("said goodbye")
	default:
		return c, match.Forfeitf("sent %.80q, which is no command of the Kalah Game Protocol", line)
	}
	return c, nil
}

func (a *agent) Close() {
	if a.talk != nil {
		a.say("goodbye")
	}
	a.child.Close()
}

// boardLiteral shows a position with the side to move as south, where an agent always sits.
func boardLiteral(p game.Position) string {
	own, other := p.Turn, p.Turn.Other()
	text := fmt.Appendf(nil, "<%d,%d,%d", p.Pits, p.Stores[own], p.Stores[other])
	for _, seeds := range append(p.Row(own), p.Row(other)...) {
		text = fmt.Appendf(text, ",%d", seeds)
	}
	return string(text) + ">"
}
