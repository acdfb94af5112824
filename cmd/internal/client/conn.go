// Package client calls a running server as an outsider would, for the black-box
// tests and the service benchmark.
package client

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"strings"
	"time"
)

// patience bounds one request. It only turns a hang into an error.
const patience = time.Minute

// Conn is one keep-alive connection, for one goroutine. Unlike http.Client it
// never retries, and it costs so little that it does not mask the server that
// it shares a machine with.
type Conn struct {
	Token string // sent with every request, if set

	host    string
	conn    net.Conn
	reader  *bufio.Reader
	request []byte
	body    bytes.Buffer
}

// New returns a connection to a server's URL. It dials on first use.
func New(url string) *Conn { return &Conn{host: strings.TrimPrefix(url, "http://")} }

// Close hangs up. A later request dials again.
func (c *Conn) Close() {
	if c.conn != nil {
		_ = c.conn.Close()
		c.conn = nil
	}
}

// StatusError is an answer that is not a 2xx.
type StatusError struct {
	Status int
	Body   string
}

func (e *StatusError) Error() string { return fmt.Sprintf("status %d: %.300s", e.Status, e.Body) }

// Send writes a request without waiting for its answer.
func (c *Conn) Send(method, path, body string) (err error) {
	if c.conn == nil {
		if c.conn, err = net.Dial("tcp", c.host); err != nil {
			return err
		}
		c.reader = bufio.NewReader(c.conn)
	}
	c.request = fmt.Appendf(c.request[:0], "%s %s HTTP/1.1\r\nHost: %s\r\n", method, path, c.host)
	if c.Token != "" {
		c.request = fmt.Appendf(c.request, "Authorization: Bearer %s\r\n", c.Token)
	}
	c.request = fmt.Appendf(c.request, "Content-Length: %d\r\n\r\n%s", len(body), body)
	if err := c.conn.SetDeadline(time.Now().Add(patience)); err != nil {
		return err
	}
	_, err = c.conn.Write(c.request)
	return err
}

// Receive reads the answer to Send. The bytes last until the next call.
func (c *Conn) Receive() ([]byte, error) {
	response, err := http.ReadResponse(c.reader, nil)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	c.body.Reset()
	if _, err := c.body.ReadFrom(response.Body); err != nil {
		return nil, err
	}
	if response.Close {
		c.Close()
	}
	if response.StatusCode/100 != 2 {
		return nil, &StatusError{response.StatusCode, c.body.String()}
	}
	return c.body.Bytes(), nil
}

// Do is Send and then Receive.
func (c *Conn) Do(method, path, body string) (answer []byte, err error) {
	if err = c.Send(method, path, body); err == nil {
		answer, err = c.Receive()
	}
	if err != nil {
		c.Close()
		return nil, fmt.Errorf("%s %s: %w", method, path, err)
	}
	return answer, nil
}

func decode[T any](c *Conn, method, path, body string) (value T, err error) {
	answer, err := c.Do(method, path, body)
	if err != nil {
		return value, err
	}
	err = json.Unmarshal(answer, &value)
	return value, err
}

// Stream is an open event stream.
type Stream struct{ lines *bufio.Scanner }

// Events gives the connection over to a game's event stream.
func (c *Conn) Events(id string) (*Stream, error) {
	if err := c.Send(http.MethodGet, GamePath(id)+"/events", ""); err != nil {
		return nil, err
	}
	response, err := http.ReadResponse(c.reader, nil) //nolint:bodyclose // the body ends with the connection
	if err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		return nil, &StatusError{Status: response.StatusCode}
	}
	return &Stream{bufio.NewScanner(response.Body)}, nil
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
