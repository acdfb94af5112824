package handlers

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"kalah/game"
	"kalah/game/service"
	"kalah/handlers/wire"
)

const (
	heartbeatComment = ": heartbeat\n\n"
	// chunkHead holds a chunk's length. Its width is fixed, so that the events can
	// be written behind it before their length is known.
	chunkHead    = "%08x\r\n"
	chunkHeadLen = 10
	lastChunk    = "0\r\n\r\n"
)

// stream answers with server-sent events until the watch ends or the caller
// leaves. After the first events it takes the connection from net/http and
// returns, which frees the request, its buffers and its stack: together they
// are several times what an idle stream needs.
func (s *server) stream(c echo.Context, caller game.Player, query wire.StreamQuery, open func() (*service.Watch, error)) error {
	release, err := s.limits.OpenStream(c.Request())
	if err != nil {
		return err
	}
	stream := &eventStream{server: s, caller: caller.ID, heartbeat: query.Heartbeat(), chunked: c.Request().ProtoAtLeast(1, 1)}
	if stream.watch, err = open(); err != nil {
		release()
		return err
	}
	end := func() {
		stream.watch.Close()
		release()
	}
	defer func() {
		if stream.conn == nil {
			end()
		}
	}()

	if err := stream.begin(c); err != nil || c.Request().Method == http.MethodHead {
		return err
	}
	if stream.conn, _, err = http.NewResponseController(c.Response().Writer).Hijack(); err != nil {
		return err
	}
	s.streams.Go(func() {
		defer stream.conn.Close()
		defer end()
		if err := stream.follow(); game.CodeOf(err) == "" && !isHangUp(err) {
			s.log.Error("stream failed", "error", err)
		}
	})
	return nil
}

type eventStream struct {
	server    *server
	caller    game.ID
	watch     *service.Watch
	heartbeat time.Duration
	conn      net.Conn
	// chunked is false for HTTP/1.0, which nginx speaks unless told otherwise.
	chunked bool
}

// begin sends the head and the present state, unless there is a refusal to send.
func (e *eventStream) begin(c echo.Context) error {
	return withBuffer(func(events *bytes.Buffer) error {
		if err := e.writeNews(events); err != nil {
			return err
		}
		if events.Len() == 0 {
			events.WriteString(heartbeatComment) // some proxies hold a head back until its body starts
		}
		header, response := c.Response().Header(), http.NewResponseController(c.Response().Writer)
		header.Set(echo.HeaderContentType, "text/event-stream")
		header.Set(echo.HeaderCacheControl, "no-store, no-transform")
		header.Set(echo.HeaderConnection, "close")
		header.Set("X-Accel-Buffering", "no") // or nginx holds events back
		if err := response.SetWriteDeadline(time.Now().Add(slowClient)); err != nil {
			return err
		}
		if _, err := c.Response().Write(events.Bytes()); err != nil {
			return err
		}
		return response.Flush() // Echo's own Flush hides the error
	})
}

func (e *eventStream) follow() error {
	ctx, hangUp := context.WithCancel(context.Background())
	go func() {
		// The caller has nothing more to say, so a read ends only when they leave.
		defer hangUp()
		var ignored [16]byte
		for err := error(nil); err == nil; {
			_, err = e.conn.Read(ignored[:])
		}
	}()

	silence := time.NewTimer(e.heartbeat)
	defer silence.Stop()
	for {
		woken, err := e.watch.Wait(ctx, silence.C)
		if err == nil {
			err = aside(func() error { return e.sendNext(woken, silence) })
		}
		if err == nil {
			continue
		}
		if e.chunked && !isHangUp(err) {
			_ = e.send([]byte(lastChunk))
		}
		return err
	}
}

func (e *eventStream) sendNext(woken bool, silence *time.Timer) error {
	return withBuffer(func(chunk *bytes.Buffer) error {
		fmt.Fprintf(chunk, chunkHead, 0)
		if !woken {
			chunk.WriteString(heartbeatComment)
		} else if err := e.writeNews(chunk); err != nil || chunk.Len() == chunkHeadLen {
			return err
		}
		silence.Reset(e.heartbeat)
		if !e.chunked {
			return e.send(chunk.Bytes()[chunkHeadLen:])
		}
		copy(chunk.Bytes(), fmt.Sprintf(chunkHead, chunk.Len()-chunkHeadLen))
		chunk.WriteString("\r\n")
		return e.send(chunk.Bytes())
	})
}

// send takes a caller who is too slow to accept the data for one who has hung up.
func (e *eventStream) send(data []byte) error {
	err := e.conn.SetWriteDeadline(time.Now().Add(slowClient))
	if err == nil {
		_, err = e.conn.Write(data)
	}
	if err != nil {
		return context.Canceled
	}
	return nil
}

// aside works on a goroutine of its own. A stream spends its life waiting, and
// would otherwise keep the stack that its deepest call has grown.
func aside(work func() error) error {
	done := make(chan error)
	go func() { done <- recovering(func(echo.Context) error { return work() }, nil) }()
	return <-done
}
