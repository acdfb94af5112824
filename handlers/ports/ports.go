// Package ports opens the addresses that the servers listen on, knows the host
// names that each answers to, and drains the servers at shutdown.
package ports

import (
	"context"
	"errors"
	"net"
	"time"
)

// drainTime is how long requests in flight have to finish at shutdown. The rest
// of five seconds is for closing the engine and the store.
const drainTime = 3 * time.Second

// Server is what a port needs of an http.Server.
type Server interface {
	Serve(net.Listener) error
	Shutdown(context.Context) error
	Close() error
}

// Group is the ports of one process.
type Group struct {
	allowedHosts []string
	servers      []Server
	failed       chan error
}

// NewGroup returns a group whose ports also answer to the given host names.
func NewGroup(allowedHosts []string) *Group {
	return &Group{allowedHosts: allowedHosts, failed: make(chan error, 1)}
}

// Open listens on an address, serves there what build returns, and says where.
func (g *Group) Open(ctx context.Context, address Address, build func(Hosts) Server) (url string, _ error) {
	if address == "" {
		return "", errors.New("the address is empty, and needs a host and a port, as in 127.0.0.1:8080")
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", string(address))
	if err != nil {
		return "", err
	}
	bound, _ := listener.Addr().(*net.TCPAddr)
	server := build(NewHosts(address, bound.IP.IsLoopback(), g.allowedHosts))
	g.servers = append(g.servers, server)
	go func() {
		select {
		case g.failed <- server.Serve(listener):
		default: // the first failure is enough
		}
	}()
	return Address(bound.String()).URL(), nil
}

// Failed delivers the error of a server that has stopped by itself.
func (g *Group) Failed() <-chan error { return g.failed }

// Drain lets requests in flight finish, then drops the clients that are too slow.
func (g *Group) Drain() {
	ctx, cancel := context.WithTimeout(context.Background(), drainTime)
	defer cancel()
	for _, server := range g.servers {
		if server.Shutdown(ctx) != nil {
			_ = server.Close()
		}
	}
}
