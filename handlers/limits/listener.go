package limits

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"time"

	"kalah/game"
	"kalah/handlers/wire"
)

// A connection's weight is the memory that it holds, in units of weightBytes.
const (
	weightBytes = 13 << 10
	// A new connection has only its buffers, and a stream only its watch. An idle one
	// has the stack that its last request grew, and a busy one a request too.
	lightWeight, idleWeight, busyWeight = 1, 2, 4
	// Text counts double because its buffers grow by doubling, and each line of a
	// head becomes an entry in a map.
	bytesPerWeight, linesPerWeight = weightBytes / 2, 100
	// mostHeld is the longest head and body. More than this is read only to be discarded.
	mostHeld = 52 << 10
)

// Listener returns a listener whose connections keep to their shares, for the
// given server to serve. It reports the status of each that it turns away.
func (l *Limiter) Listener(inner net.Listener, server *http.Server, report func(status int)) net.Listener {
	server.ConnContext = func(ctx context.Context, c net.Conn) context.Context { return context.WithValue(ctx, connKey{}, c) }
	server.ConnState = func(c net.Conn, state http.ConnState) {
		if c, ok := c.(*conn); ok {
			c.enter(state)
		}
	}
	return &listener{Listener: inner, limiter: l, report: report, lingering: make(chan struct{}, 128)}
}

// Admit counts a request's connection as busy until the request ends. A proxy's
// connection meanwhile belongs to the share of the client that it is carrying.
func (l *Limiter) Admit(r *http.Request, client string) error {
	return connOf(r).update(func(claim *claim) { claim.client, claim.base, claim.idle = client, busyWeight, false })
}

type listener struct {
	net.Listener
	limiter *Limiter
	report  func(status int)
	// lingering has a place for each refused connection that is still open.
	lingering chan struct{}
}

func (l *listener) Accept() (net.Conn, error) {
	for {
		accepted, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		c := &conn{Conn: accepted, listener: l, all: l.limiter.connections, peer: anyProxy}
		if ip := parseAddress(accepted.RemoteAddr().String()); !l.limiter.proxies.include(ip) {
			c.peer = clientAt(ip)
		}
		err = c.update(func(first *claim) { *first = claim{client: c.peer, base: lightWeight} })
		if err == nil {
			return c, nil
		}
		go l.turnAway(accepted, err)
	}
}

// turnAway answers a connection without parsing its request, and closes it. An
// answer that comes before the request, or a reset for unread bytes, hides the
// refusal from many clients. So it lingers a little, unless there is a flood.
func (l *listener) turnAway(c net.Conn, why error) {
	defer c.Close()
	status := http.StatusServiceUnavailable
	if errors.Is(why, errOverShare) {
		status = http.StatusTooManyRequests
	}
	l.report(status)

	linger := false
	select {
	case l.lingering <- struct{}{}:
		defer func() { <-l.lingering }()
		linger = true
		_ = c.SetDeadline(time.Now().Add(time.Second / 4))
		_, _ = c.Read(make([]byte, 1))
	default:
	}
	_ = c.SetDeadline(time.Now().Add(time.Second))
	if _, err := c.Write(response(status, why)); err == nil && linger {
		_, _ = io.Copy(io.Discard, c)
	}
}

func response(status int, why error) []byte {
	refusal, _ := errors.AsType[*game.Error](why)
	body, _ := json.Marshal(wire.Problem{ // plain strings and numbers cannot fail
		Type: "about:blank", Title: http.StatusText(status), Status: status, Code: string(refusal.Code), Detail: refusal.Detail,
	})
	var text bytes.Buffer
	_ = (&http.Response{
		StatusCode: status, ProtoMajor: 1, ProtoMinor: 1, Close: true,
		Header:        http.Header{"Content-Type": {"application/problem+json"}, "Retry-After": {"1"}},
		ContentLength: int64(len(body)), Body: io.NopCloser(bytes.NewReader(body)),
	}).Write(&text)
	return text.Bytes()
}

type connKey struct{}

func connOf(r *http.Request) *conn {
	c, _ := r.Context().Value(connKey{}).(*conn)
	return c
}

// conn weighs what passes through a connection.
type conn struct {
	net.Conn
	listener *listener
	all      *connections
	peer     string

	// request is what has been read of this request. lastRead is the end of it,
	// which may hold the start of the next one.
	request, lastRead text

	// The rest is guarded by all.mu.
	claim  claim
	holder *holder // nil before the first claim, and once closed
	closed bool
}

type text struct{ bytes, lines int }

func (t text) weight() int { return t.bytes/bytesPerWeight + t.lines/linesPerWeight }

func (c *conn) Read(buffer []byte) (int, error) {
	n, err := c.Conn.Read(buffer)
	if n == 0 {
		return n, err
	}
	before := c.request.weight()
	c.lastRead = text{n, bytes.Count(buffer[:n], []byte{'\n'})}
	if c.request.bytes < mostHeld {
		c.request = text{c.request.bytes + n, c.request.lines + c.lastRead.lines}
	}
	if refusal := c.addWeight(c.request.weight() - before); refusal != nil {
		c.listener.turnAway(c.Conn, refusal)
		return 0, io.EOF
	}
	return n, err
}

// Write counts a large answer for as long as its client takes to accept it.
func (c *conn) Write(answer []byte) (int, error) {
	weight := text{bytes: len(answer)}.weight()
	if err := c.addWeight(weight); err != nil {
		return 0, &net.OpError{Op: "write", Err: err}
	}
	defer c.addWeight(-weight) //nolint:errcheck // giving back cannot fail
	return c.Conn.Write(answer)
}

func (c *conn) addWeight(weight int) error {
	if weight == 0 {
		return nil
	}
	return c.update(func(claim *claim) { claim.text += weight })
}

// enter follows net/http's view of the connection. None of its changes asks for more.
func (c *conn) enter(state http.ConnState) {
	switch state {
	case http.StateHijacked:
		_ = c.update(func(claim *claim) { claim.base, claim.text, claim.stream = lightWeight, 0, true })
	case http.StateIdle:
		c.request = c.lastRead
		_ = c.update(func(next *claim) {
			*next = claim{client: c.peer, base: idleWeight, text: c.request.weight(), idle: true}
		})
	default:
	}
}

func (c *conn) Close() error {
	c.all.mu.Lock()
	c.all.release(c)
	c.all.mu.Unlock()
	return c.Conn.Close()
}

// CloseWrite lets net/http end an answer cleanly while a body is still arriving.
func (c *conn) CloseWrite() error {
	if tcp, ok := c.Conn.(*net.TCPConn); ok {
		return tcp.CloseWrite()
	}
	return nil
}
