// Package client calls a running server as an outsider would, for the black-box
// tests and the service benchmark.
package client

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"
)

// patience bounds a request or a stream. It only turns a hang into an error.
const patience = 2 * time.Minute

// Conn is one caller, with keep-alive connections of its own.
type Conn struct {
	Token string // sent with every request, if set

	url       string
	transport *http.Transport
	open      context.Context
	hangUp    context.CancelFunc
}

// New returns a caller of the server at a URL.
func New(url string) *Conn { return From("", url) }

// From returns a caller with an address of its own, such as 127.0.0.2.
func From(address, url string) *Conn {
	c := &Conn{url: url, transport: &http.Transport{DialContext: Dialer(address).DialContext, DisableCompression: true}}
	c.open, c.hangUp = context.WithCancel(context.Background())
	return c
}

// Dialer connects from the given address, or for "" from any.
func Dialer(address string) *net.Dialer {
	if address == "" {
		return new(net.Dialer)
	}
	return &net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(address)}}
}

// Close ends the caller's requests and streams, for good.
func (c *Conn) Close() {
	c.hangUp()
	c.transport.CloseIdleConnections()
}

// StatusError is an answer that is not a 2xx.
type StatusError struct {
	Status int
	Body   string
}

func (e *StatusError) Error() string { return fmt.Sprintf("status %d: %.300s", e.Status, e.Body) }

// send returns the body of a 2xx answer.
func (c *Conn) send(method, path, body string) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(c.open, method, c.url+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	response, err := (&http.Client{Transport: c.transport, Timeout: patience}).Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode/100 != 2 {
		defer response.Body.Close()
		problem, _ := io.ReadAll(response.Body) // the status says enough without it
		return nil, fmt.Errorf("%s %s: %w", method, path, &StatusError{response.StatusCode, string(problem)})
	}
	return response.Body, nil
}

// Do makes a request and returns its answer.
func (c *Conn) Do(method, path, body string) ([]byte, error) {
	answer, err := c.send(method, path, body)
	if err != nil {
		return nil, err
	}
	defer answer.Close()
	return io.ReadAll(answer)
}

// Later makes a request in the background, and returns a way to wait for its answer.
func (c *Conn) Later(method, path, body string) (wait func() ([]byte, error)) {
	var answer []byte
	done := make(chan error, 1)
	go func() {
		var err error
		answer, err = c.Do(method, path, body)
		done <- err
	}()
	return func() ([]byte, error) {
		err := <-done
		return answer, err
	}
}

func decode[T any](c *Conn, method, path, body string) (value T, err error) {
	answer, err := c.Do(method, path, body)
	if err != nil {
		return value, err
	}
	err = json.Unmarshal(answer, &value)
	return value, err
}

// Stream is an open event stream. It lasts until its Conn is closed.
type Stream struct{ lines *bufio.Scanner }

// Events opens a game's event stream.
func (c *Conn) Events(id string) (*Stream, error) { return c.Follow(GamePath(id) + "/events") }

// Follow opens the event stream at a path.
func (c *Conn) Follow(path string) (*Stream, error) {
	body, err := c.send(http.MethodGet, path, "")
	if err != nil {
		return nil, err
	}
	lines := bufio.NewScanner(body)
	lines.Buffer(nil, 4<<20) // a long Avalanche turn is one line
	return &Stream{lines}, nil
}

// Next waits for an event's data. It returns nil and no error if the server
// ended the stream cleanly.
func (s *Stream) Next() ([]byte, error) {
	for s.lines.Scan() {
		if data, ok := bytes.CutPrefix(s.lines.Bytes(), []byte("data:")); ok {
			return data, nil
		}
	}
	return nil, s.lines.Err()
}
