package main

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"golang.org/x/net/netutil"
)

// drainTime is how long requests in flight have to finish at shutdown. The rest
// of five seconds is for closing the engine and the store.
const drainTime = 3 * time.Second

// ports are the HTTP servers that are running.
type ports struct {
	servers        []*http.Server
	failed         chan error
	maxConnections int
}

func (p *ports) open(ctx context.Context, server *http.Server, addr address, flag string) (url string, _ error) {
	if addr == "" {
		return "", fmt.Errorf("%s is empty: give a host and a port, as in 127.0.0.1:8080", flag)
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", string(addr))
	if err != nil {
		return "", fmt.Errorf("%w; choose another address with %s", err, flag)
	}
	p.servers = append(p.servers, server)
	shedIdleAt(p.maxConnections, server)
	go func() { p.failed <- server.Serve(netutil.LimitListener(listener, p.maxConnections)) }()
	return address(listener.Addr().String()).url(), nil
}

// shedIdleAt closes the idle connections whenever this many are open, so that
// they keep nobody out.
func shedIdleAt(limit int, server *http.Server) {
	var open atomic.Int64
	server.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateClosed {
			open.Add(-1)
		} else if state == http.StateNew && open.Add(1) >= int64(limit) || state == http.StateIdle && open.Load() >= int64(limit) {
			server.SetKeepAlivesEnabled(false) // which is what closes them
			server.SetKeepAlivesEnabled(true)
		}
	}
}

// drain lets requests in flight finish, then drops the clients that are too slow.
func (p *ports) drain() {
	ctx, cancel := context.WithTimeout(context.Background(), drainTime)
	defer cancel()
	for _, server := range p.servers {
		if server.Shutdown(ctx) != nil {
			_ = server.Close()
		}
	}
}
