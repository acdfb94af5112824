package handlers

import (
	"bytes"
	"context"
	"log/slog"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"kalah/ai"
	"kalah/game"
	"kalah/game/service"
	"kalah/handlers/ports"
	"kalah/storage"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// site is the whole service, on a real file and a network in memory. That lets
// it run in a synctest bubble, where clocks and timeouts take no real time.
type site struct {
	t      testing.TB
	dir    string
	config Config
	log    logBuffer
	engine *quickEngine

	store    *storage.Store
	server   ports.Server
	listener atomic.Pointer[pipeListener]
}

func newSite(t testing.TB, configure ...func(*Config)) *site {
	t.Helper()
	engine, err := ai.New(ai.Config{Threads: 1, HashMB: 1, NoBook: true})
	must(t, err)
	s := &site{t: t, dir: t.TempDir(), engine: &quickEngine{Engine: engine}}
	s.config.Logger = slog.New(slog.NewTextHandler(&s.log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	for _, change := range configure {
		change(&s.config)
	}
	s.start()
	t.Cleanup(func() {
		s.stop()
		must(t, engine.Close())
	})
	return s
}

// inBubble runs a test on a fake clock. It fails if any goroutine is left.
func inBubble(t *testing.T, test func(*testing.T, *site), configure ...func(*Config)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		test(t, newSite(t, configure...))
		// net/http lingers for a moment over a connection that it closes.
		time.Sleep(time.Second)
	})
}

func (s *site) start() {
	s.t.Helper()
	s.open()
	s.serve()
}

func (s *site) open() {
	s.t.Helper()
	var err error
	s.store, err = storage.Open(s.dir, storage.Config{Logger: s.config.Logger})
	must(s.t, err)
}

func (s *site) serve() {
	s.t.Helper()
	var err error
	s.config.Service, err = service.Start(service.Config{Store: s.store, Engine: s.engine, Log: s.config.Logger})
	must(s.t, err)
	s.config.Writable = s.store.Writable
	s.server = New(s.config)
	listener := &pipeListener{accepted: make(chan net.Conn), closed: make(chan struct{})}
	s.listener.Store(listener)
	go func(server ports.Server) { _ = server.Serve(listener) }(s.server)
}

func (s *site) stop() {
	s.t.Helper()
	s.config.Service.Stop()
	must(s.t, s.server.Close())
	must(s.t, s.store.Close())
}

// dial connects as a client with the given address.
func (s *site) dial(from string) (net.Conn, error) {
	near, far := net.Pipe()
	listener := s.listener.Load()
	select {
	case listener.accepted <- addressed{far, net.TCPAddrFromAddrPort(netip.AddrPortFrom(netip.MustParseAddr(from), 1))}:
		return near, nil
	case <-listener.closed:
		return nil, net.ErrClosed
	}
}

type pipeListener struct {
	accepted chan net.Conn
	closed   chan struct{}
}

func (l *pipeListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.accepted:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *pipeListener) Close() error { close(l.closed); return nil }
func (*pipeListener) Addr() net.Addr { return &net.TCPAddr{} }

type addressed struct {
	net.Conn
	from net.Addr
}

func (c addressed) RemoteAddr() net.Addr { return c.from }

// quickEngine is the real engine with short searches.
type quickEngine struct {
	*ai.Engine
	// before, if set, runs ahead of each turn and analysis, and may fail it.
	before atomic.Pointer[func(context.Context) error]
}

func (e *quickEngine) intercept(ctx context.Context) error {
	if before := e.before.Load(); before != nil {
		return (*before)(ctx)
	}
	return nil
}

func (e *quickEngine) Turn(ctx context.Context, request game.TurnRequest) ([]int, error) {
	if err := e.intercept(ctx); err != nil {
		return nil, err
	}
	request.Time = 5 * time.Millisecond
	return e.Engine.Turn(ctx, request)
}

func (e *quickEngine) Analyze(ctx context.Context, request game.AnalysisRequest) (game.Analysis, error) {
	if err := e.intercept(ctx); err != nil {
		return game.Analysis{}, err
	}
	request.Time, request.Nodes = 0, 500
	return e.Engine.Analyze(ctx, request)
}

// holdNextSearch makes the next search wait until it is released or cancelled.
func (e *quickEngine) holdNextSearch() (release func()) {
	released := make(chan struct{})
	e.before.Store(new(func(ctx context.Context) error { //nolint:unparam // the real search must notice a cancellation
		e.before.Store(nil)
		select {
		case <-released:
		case <-ctx.Done():
		}
		return nil
	}))
	return func() { close(released) }
}

type logBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *logBuffer) Write(line []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(line)
}

func (b *logBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}
