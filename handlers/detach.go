package handlers

import (
	"context"
	"net"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"kalah/game"
	"kalah/game/service"
)

// waiter is a stream or a long poll: a watch, and its place among the open ones.
type waiter struct {
	watch   *service.Watch
	release func()
	// conn is set once the waiter is detached.
	conn net.Conn
}

// newWaiter counts a waiter against the limits. The caller must defer closeUnlessDetached.
func (s *server) newWaiter(c echo.Context, open func() (*service.Watch, error)) (*waiter, error) {
	release, err := s.limits.OpenStream(c.Request())
	if err != nil {
		return nil, err
	}
	watch, err := open()
	if err != nil {
		release()
		return nil, err
	}
	return &waiter{watch: watch, release: release}, nil
}

func (w *waiter) closeUnlessDetached() {
	if w.conn == nil {
		w.close()
	}
}

func (w *waiter) close() {
	w.watch.Close()
	w.release()
}

// detach takes the connection from net/http and goes on with it in the
// background, under a context that ends when the caller hangs up. The handler
// can then return, which frees the request, its buffers and its stack: together
// they are several times what waiting needs.
func (s *server) detach(c echo.Context, w *waiter, carryOn func(context.Context) error) (err error) {
	if w.conn, _, err = http.NewResponseController(c.Response().Writer).Hijack(); err != nil {
		return err
	}
	ctx, hangUp := context.WithCancel(context.Background())
	go func() {
		// The caller has nothing more to say, so a read ends only when they leave.
		defer hangUp()
		var ignored [16]byte
		for err := error(nil); err == nil; {
			_, err = w.conn.Read(ignored[:])
		}
	}()
	s.streams.Go(func() {
		defer w.conn.Close()
		defer w.close()
		if err := carryOn(ctx); err != nil && game.CodeOf(err) == "" && !isHangUp(err) {
			s.log.Error("a stream or a wait failed", "error", err)
		}
	})
	return nil
}

// send takes a caller who is too slow to accept the data for one who has hung up.
func (w *waiter) send(data []byte) error {
	err := w.conn.SetWriteDeadline(time.Now().Add(slowClient))
	if err == nil {
		_, err = w.conn.Write(data)
	}
	if err != nil {
		return context.Canceled
	}
	return nil
}

// aside works on a goroutine of its own. A waiter spends its life waiting, and
// would otherwise keep the stack that its deepest call has grown.
func aside(work func() error) error {
	done := make(chan error)
	go func() { done <- recovering(func(echo.Context) error { return work() }, nil) }()
	return <-done
}
