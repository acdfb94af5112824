package handlers

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"kalah/game"
	"kalah/handlers/wire"
)

type stream struct {
	t     testing.TB
	body  io.Closer
	lines *bufio.Reader
}

func (c caller) follow(g wire.Game) stream {
	c.site.t.Helper()
	return c.stream(at(g, "/events"))
}

func (c caller) stream(path string) stream {
	t := c.site.t
	t.Helper()
	response, err := c.with("Accept-Encoding", "gzip").open(t.Context(), http.MethodGet, path, nil) //nolint:bodyclose // the test's end cancels it
	must(t, err)
	equal(t, "the stream's head", fmt.Sprint(response.StatusCode, response.Header["Content-Type"], response.Header["Content-Encoding"]),
		"200 [text/event-stream] []")
	return stream{t, response.Body, bufio.NewReader(response.Body)}
}

// block returns the lines before the next blank one.
func (s stream) block() (text string) {
	s.t.Helper()
	for !strings.HasSuffix(text, "\n\n") {
		line, err := s.lines.ReadString('\n')
		must(s.t, err)
		text += line
	}
	return strings.TrimSpace(text)
}

func (s stream) next() wire.Outcome {
	s.t.Helper()
	id, event := nextEvent[wire.Outcome](s, "Outcome")
	equal(s.t, "the event's id", id, fmt.Sprint("id: ", event.Game.Version))
	return event
}

func (s stream) nextRoom() wire.Room {
	s.t.Helper()
	name, room := nextEvent[wire.Room](s, "Room")
	equal(s.t, "the event's name", name, "event: room")
	return room
}

// nextEvent checks an event's data against its schema in openapi.yaml.
func nextEvent[T any](s stream, schema string) (firstLine string, _ T) {
	s.t.Helper()
	firstLine, data, _ := strings.Cut(s.block(), "\ndata: ")
	var untyped any
	must(s.t, json.Unmarshal([]byte(data), &untyped))
	must(s.t, document().Components.Schemas[schema].Value.VisitJSON(untyped))
	return firstLine, decode[T](reply{t: s.t, body: data})
}

func (s stream) ends() {
	s.t.Helper()
	rest, err := io.ReadAll(s.lines)
	must(s.t, err)
	equal(s.t, "the rest of the stream", string(rest), "")
}

func TestAStreamSendsTheStateAndThenEachChange(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		ada := s.player("Ada")
		g := ada.create("")
		events := ada.follow(g)
		equal(t, "first", events.next(), wire.Outcome{Game: g, Moves: []wire.Move{}})
		ada.post(at(g, "/hint"), "").want(200) // which is no event
		var last wire.Outcome
		for _, change := range [][2]string{{"moves", pit(3)}, {"moves", pit(1)}, {"undo", ""}, {"resign", ""}, {"undo", ""}} {
			last = ada.act(g, change[0], change[1])
			equal(t, change[0], events.next(), last)
		}
		equal(t, "on reconnecting", ada.with("Last-Event-ID", "2").follow(g).next(), last)
	})
}

func TestAnEventNeverHoldsTheInvite(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		ada := s.player("Ada")
		equal(t, "invite", ada.follow(ada.create(remoteGame)).next().Game.Invite, "")
		ada.get(games+"/nothing/events").refused(404, "not_found")
	})
}

func TestNoChangeIsLostWhileConnecting(t *testing.T) {
	inBubble(t, func(_ *testing.T, s *site) {
		guest := s.guest()
		for range 50 {
			g := guest.create(localGame)
			moved := guest.later(http.MethodPost, at(g, "/moves"), pit(1))
			// A lost change would leave a heartbeat to be read, which is no event.
			for events := guest.follow(g); g.Version < 2; {
				g = events.next().Game
			}
			moved().want(200)
		}
	})
}

func TestHeartbeatsKeepAQuietStreamOpen(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		guest := s.guest()
		g := guest.create(localGame)
		events, began := guest.follow(g), time.Now()
		events.next()
		for range 40 {
			equal(t, "a comment", events.block(), ": heartbeat")
		}
		equal(t, "time", time.Since(began), 10*time.Minute)
		moved := guest.act(g, "moves", pit(1))
		equal(t, "the event after", events.next(), moved)
	})
}

func TestASlowReaderCatchesUpOrIsDropped(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		guest := s.guest()
		g := guest.create(localGame)
		slow, stuck, began := guest.follow(g), guest.follow(g), time.Now()
		end, moves := guest.playOut(g)
		equal(t, "the time that players waited", time.Since(began), 0)

		var seen []wire.Move
		for event := slow.next(); event.Game.Version < end.Version; {
			event = slow.next()
			seen = append(seen, event.Moves...)
		}
		equal(t, "the slow reader's moves", seen, moves)

		time.Sleep(slowClient)
		synctest.Wait()
		equal(t, "streams", s.config.Service.Watchers(), 1)
		must(t, stuck.body.Close())
		must(t, slow.body.Close())
		synctest.Wait()
		equal(t, "streams after their clients left", s.config.Service.Watchers(), 0)
	})
}

func TestAStreamOverHTTP10IsNotChunked(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		guest := s.guest()
		g := guest.create(localGame)
		conn, err := s.dial("192.0.2.1")
		must(t, err)
		defer conn.Close()
		_, err = fmt.Fprintf(conn, "GET %s HTTP/1.0\r\nHost: kalah.test\r\n\r\n", at(g, "/events"))
		must(t, err)
		response, err := http.ReadResponse(bufio.NewReader(conn), nil) //nolint:bodyclose // the connection is closed
		must(t, err)
		events := stream{t, conn, bufio.NewReader(response.Body)}
		events.next()
		moved := guest.act(g, "moves", pit(1))
		equal(t, "the move", events.next(), moved)
	})
}

// aloneAndInACrowd runs a test of long polls both ways, as a crowd makes the server detach them.
func aloneAndInACrowd(t *testing.T, test func(*testing.T, *site)) {
	t.Helper()
	for _, others := range []int{0, crowd} {
		inBubble(t, func(t *testing.T, s *site) {
			for range others {
				defer s.config.Service.WatchGame(game.ID{}, game.ID{}).Close()
			}
			test(t, s)
			synctest.Wait()
			equal(t, "waits left open", s.config.Service.Watchers(), others)
		})
	}
}

func TestWaitingForAVersion(t *testing.T) {
	aloneAndInACrowd(t, func(t *testing.T, s *site) {
		guest := s.guest()
		g, began := guest.create(localGame), time.Now()
		equal(t, "an old version", decode[wire.Game](guest.get(at(g, "?after=0")).want(200)), g)

		wait, text := guest.later(http.MethodGet, at(g, "?after=2"), ""), guest.later(http.MethodGet, at(g, "?after=2&format=text"), "")
		for range 2 {
			time.Sleep(time.Second)
			g = guest.act(g, "moves", pit(1)).Game
		}
		equal(t, "the awaited game", decode[wire.Game](wait().want(200)), g)
		drawn := text().want(200)
		equal(t, "as text, with its id", []any{drawn.body, drawn.header.Get("X-Request-Id") != ""}, []any{guest.get(at(g, "?format=text")).body, true})
		equal(t, "time", time.Since(began), 2*time.Second)

		equal(t, "with no change", decode[wire.Game](guest.get(at(g, "?after=3")).want(200)), g)
		equal(t, "time", time.Since(began), 27*time.Second)
	})
}

func TestAWaitEndsWithItsGameOrItsCaller(t *testing.T) {
	aloneAndInACrowd(t, func(t *testing.T, s *site) {
		ada, guest := s.player("Ada"), s.guest()
		waiting, doomed := ada.create(remoteGame), ada.create("")
		ctx, hangUp := context.WithCancel(t.Context())
		defer hangUp()
		go guest.open(ctx, http.MethodGet, at(guest.create(""), "?after=1"), nil) //nolint:errcheck // it is cancelled
		cancelled, erased := guest.later(http.MethodGet, at(waiting, "?after=1"), ""), guest.later(http.MethodGet, at(doomed, "?after=1"), "")
		synctest.Wait()
		ada.act(waiting, "resign", "")
		equal(t, "status", decode[wire.Game](cancelled().want(200)).Status, "cancelled")
		ada.do(http.MethodDelete, me, "").want(204)
		erased().refused(404, "not_found")
	})
}

func TestStoppingEndsStreamsAndWaitsAtOnce(t *testing.T) {
	aloneAndInACrowd(t, func(t *testing.T, s *site) {
		guest := s.guest()
		g, began := guest.create(localGame), time.Now()
		events, wait := guest.follow(g), guest.later(http.MethodGet, at(g, "?after=1"), "")
		events.next()
		synctest.Wait()
		s.config.Service.Stop()
		events.ends()
		equal(t, "the wait's answer", decode[wire.Game](wait().want(200)), g)
		equal(t, "time", time.Since(began), 0)
		guest.act(g, "moves", pit(1))
	})
}
