package handlers

import (
	"bytes"
	"context"
	"fmt"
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

// stream answers with server-sent events until the watch ends or the caller leaves.
func (s *server) stream(c echo.Context, caller game.Player, query wire.StreamQuery, open func() (*service.Watch, error)) error {
	w, err := s.newWaiter(c, open)
	if err != nil {
		return err
	}
	defer w.closeUnlessDetached()
	stream := &eventStream{waiter: w, server: s, caller: caller.ID, heartbeat: query.Heartbeat(), chunked: c.Request().ProtoAtLeast(1, 1)}
	if err := stream.begin(c); err != nil || c.Request().Method == http.MethodHead {
		return err
	}
	return s.detach(c, w, stream.follow)
}

type eventStream struct {
	*waiter
	server    *server
	caller    game.ID
	heartbeat time.Duration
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

func (e *eventStream) follow(ctx context.Context) error {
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
