package bots

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"kalah/ai/match"
	"kalah/handlers/bots/process"
)

var errLate = errors.New("the time is up")

// child is a bot that runs as a process and talks in lines. It is kept between
// moves and games. After any fault it is ended, and the next move starts another.
type child struct {
	command []string
	log     *process.Log

	process *process.Process // nil while none runs
	talk    *conversation
	gameID  string // of the last request
}

// conversation is one connection with a child.
type conversation struct {
	writer io.WriteCloser
	lines  chan []byte // closed when no more can come
	err    error       // why; set before lines is closed
	over   chan struct{}
}

// turn runs one exchange with the child awake, after starting it if none runs.
func (c *child) turn(r match.Request, start func() error, exchange func(fresh bool) (match.Answer, error)) (answer match.Answer, err error) {
	if c.process != nil && c.gameID != r.GameID && c.hasExited() { // between games, that costs it nothing
		c.Close()
	}
	c.gameID = r.GameID
	fresh := c.process == nil
	if fresh {
		err = start()
	} else {
		c.process.Wake()
	}
	if err == nil {
		began := time.Now()
		answer, err = exchange(fresh)
		answer.Took = time.Since(began)
	}
	if err != nil {
		c.Close()
	} else {
		c.process.Rest()
	}
	return answer, err
}

func (c *child) hasExited() bool {
	select {
	case <-c.process.Exited():
		return true
	default:
		return false
	}
}

func (c *child) launch(env ...string) (err error) {
	if c.process, err = process.Start(c.command, env, c.log); err != nil {
		return match.Forfeitf("could not be started: %s", Printable(err.Error()))
	}
	return nil
}

// converse reads only one line ahead, so that a flood waits in the child.
func (c *child) converse(reader io.Reader, writer io.WriteCloser) {
	talk := &conversation{writer: writer, lines: make(chan []byte), over: make(chan struct{})}
	c.talk = talk
	go func() {
		defer close(talk.lines)
		scanner := bufio.NewScanner(reader)
		scanner.Buffer(nil, maxAnswer+len("\r\n"))
		for scanner.Scan() {
			if line := bytes.TrimSpace(scanner.Bytes()); len(line) > 0 {
				select {
				case talk.lines <- bytes.Clone(line):
				case <-talk.over:
					return
				}
			}
		}
		talk.err = scanner.Err()
	}()
}

// send gives up on a child that has stopped reading. A failure is not reported
// here, as the answer that then fails to come says more.
func (c *child) send(text []byte) {
	writer := c.talk.writer
	stuck := time.AfterFunc(time.Second, func() { _ = writer.Close() })
	defer stuck.Stop()
	_, _ = writer.Write(text)
}

// receive returns the next line that is not blank, or errLate.
func (c *child) receive(ctx context.Context, deadline <-chan time.Time) ([]byte, error) {
	select {
	case line, open := <-c.talk.lines:
		switch {
		case open:
			return line, nil
		case errors.Is(c.talk.err, bufio.ErrTooLong):
			return nil, errTooLong
		}
		return nil, c.silenced("hung up")
	case <-deadline:
		return nil, errLate
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// silenced explains why a child says no more: by its exit, or else by what was seen of it.
func (c *child) silenced(seen string) error {
	status, lastWords := c.process.Obituary()
	if status != "" {
		seen = fmt.Sprintf("stopped running (%s)", status)
	}
	if lastWords != "" {
		seen += fmt.Sprintf("; its standard error ends %.200q", lastWords)
	}
	return match.ForfeitError(seen)
}

// Close ends the process and its children.
func (c *child) Close() {
	if c.talk != nil {
		close(c.talk.over)
		_ = c.talk.writer.Close()
	}
	if c.process != nil {
		c.process.End()
	}
	c.process, c.talk = nil, nil
}
