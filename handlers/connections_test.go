package handlers

import (
	"fmt"
	"io"
	"net"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"kalah/handlers/limits"
)

const (
	greedy, bystander = "192.0.2.66", "192.0.2.2"
	probeHead         = "GET /healthz HTTP/1.1\r\nHost: kalah.test\r\n"
)

// tenEach allows ten busy connections for a client, and twenty in all.
var tenEach = limitedTo(limits.Config{Connections: limits.Capacity{Total: 80, PerClient: 40}})

// halfAPost is a request whose body never ends, with any further header lines.
func halfAPost(headers string) string {
	return "POST /api/v1/games HTTP/1.1\r\nHost: kalah.test\r\nContent-Length: 100\r\n" + headers + "\r\n{"
}

// peer is a connection that has sent some text, and keeps what it is answered.
type peer struct {
	net.Conn
	answer logBuffer
	closed chan struct{}
}

func (s *site) stall(from, text string, count int) (peers []*peer) {
	for range count {
		conn, err := s.dial(from)
		must(s.t, err)
		p := &peer{Conn: conn, closed: make(chan struct{})}
		s.t.Cleanup(func() { _ = conn.Close() })
		go func() { _, _ = io.WriteString(conn, text) }()
		go func() {
			_, _ = io.Copy(&p.answer, conn)
			close(p.closed)
		}()
		synctest.Wait()
		peers = append(peers, p)
	}
	time.Sleep(2 * time.Second) // for the refused ones to be closed
	synctest.Wait()
	return peers
}

// tally counts the peers that are still open, and those that were answered 429.
func tally(peers []*peer) (counts [2]int) {
	for _, p := range peers {
		select {
		case <-p.closed:
		default:
			counts[0]++
		}
		if strings.HasPrefix(p.answer.String(), "HTTP/1.1 429") {
			counts[1]++
		}
	}
	return counts
}

func TestStalledConnectionsUseOnlyTheirClientsShare(t *testing.T) {
	var manyLines strings.Builder
	for i := range 490 { // newer versions of net/http refuse over 500
		fmt.Fprintf(&manyLines, "%x:\r\n", i)
	}
	for name, c := range map[string]struct {
		text string
		kept int
	}{
		"nothing":       {"", 40},
		"half a head":   {probeHead, 40},
		"half a body":   {halfAPost(""), 10},
		"a 30 KB head":  {halfAPost("Cookie: " + strings.Repeat("x", 30<<10) + "\r\n"), 5},
		"a head of 490": {halfAPost(manyLines.String()), 5},
	} {
		inBubble(t, func(t *testing.T, s *site) {
			peers := s.stall(greedy, c.text, 50)
			equal(t, name+": open and refused", tally(peers), [2]int{c.kept, 50 - c.kept})
			s.guestAt(bystander).create("")
			for _, p := range peers {
				must(t, p.Close())
			}
			synctest.Wait()
			s.guestAt(greedy).create("")
		}, tenEach)
	}
}

func TestAClientPastItsConnectionsIsToldSo(t *testing.T) {
	inBubble(t, func(_ *testing.T, s *site) {
		s.stall(greedy, halfAPost(""), 10)
		s.guestAt(greedy).get(me).refused(429, "rate_limited", "connections")
	}, tenEach)
}

func TestIdleConnectionsKeepNobodyOut(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		equal(t, "open and refused", tally(s.stall(greedy, probeHead+"\r\n", 30)), [2]int{19, 0})
	}, tenEach)
}

func TestAFullServerMakesRoomAtTheGreediestsCost(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		g := s.guest().create(localGame)
		streams := s.stall("192.0.2.3", "GET "+at(g, "/events")+" HTTP/1.1\r\nHost: kalah.test\r\n\r\n", 32)
		slow := s.stall(bystander, halfAPost(""), 2)
		stalled := s.stall(greedy, halfAPost(""), 30)
		s.guest().read(g)
		synctest.Wait()
		equal(t, "the streams", tally(streams), [2]int{32, 0})
		equal(t, "a slow client", tally(slow), [2]int{2, 0})
		equal(t, "the greedy client", tally(stalled), [2]int{9, 20})
	}, tenEach)
}

func TestAnswersThatAreNotReadCountTowardsTheShare(t *testing.T) {
	inBubble(t, func(_ *testing.T, s *site) {
		for range 4 {
			conn, err := s.dial(greedy)
			must(s.t, err)
			defer conn.Close()
			_, err = io.WriteString(conn, "GET /docs/swagger-ui.css HTTP/1.1\r\nHost: kalah.test\r\n\r\n")
			must(s.t, err)
			_, err = io.CopyN(io.Discard, conn, 4<<10)
			must(s.t, err)
			synctest.Wait()
		}
		// Each weighs twice as much as it would once it had been read.
		equal(s.t, "open and refused", tally(s.stall(greedy, "", 20)), [2]int{8, 12})
	}, tenEach)
}

func TestAProxysConnectionsCountForTheClientsThatTheyCarry(t *testing.T) {
	const proxy = "10.0.0.1"
	proxies, err := limits.ParseProxies([]string{proxy})
	must(t, err)
	inBubble(t, func(t *testing.T, s *site) {
		equal(t, "one client", tally(s.stall(proxy, halfAPost("X-Forwarded-For: "+greedy+"\r\n"), 30)), [2]int{10, 20})
		equal(t, "another", tally(s.stall(proxy, halfAPost("X-Forwarded-For: "+bystander+"\r\n"), 5)), [2]int{5, 0})
		s.guestAt(proxy).with("X-Forwarded-For", "192.0.2.3").create("")
	}, tenEach, func(c *Config) { c.TrustedProxies = proxies })
}
