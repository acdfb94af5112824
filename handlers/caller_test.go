package handlers

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"kalah/handlers/wire"
)

const (
	localGame  = `{"opponent":"local"}`
	remoteGame = `{"opponent":"remote"}`
	me         = "/api/v1/players/me"
	games      = "/api/v1/games"
	players    = "/api/v1/players"
)

// caller is one client of a site. Every answer that it gets is checked against
// openapi.yaml.
type caller struct {
	site   *site
	client *http.Client
	header http.Header
	wire.Credentials
}

func (s *site) guest() caller { return s.guestAt("192.0.2.1") }

func (s *site) guestAt(address string) caller {
	transport := &http.Transport{
		DialContext:       func(context.Context, string, string) (net.Conn, error) { return s.dial(address) },
		DisableKeepAlives: true,
	}
	return caller{site: s, client: &http.Client{Transport: transport}, header: http.Header{}}
}

func (s *site) player(name string) caller {
	s.t.Helper()
	return s.signedIn(s.guest().post(players, fmt.Sprintf(`{"name":%q}`, name)))
}

func (c caller) with(name, value string) caller {
	c.header = c.header.Clone()
	c.header.Set(name, value)
	return c
}

func (c caller) open(ctx context.Context, method, path string, body io.Reader) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, "http://kalah.test"+path, body)
	if err != nil {
		return nil, err
	}
	request.Header = c.header.Clone()
	return c.client.Do(request)
}

// send may be called from any goroutine.
func (c caller) send(method, path string, body io.Reader) reply {
	t := c.site.t
	t.Helper()
	r := reply{t: t, request: method + " " + path}
	response, err := c.open(t.Context(), method, path, body)
	if err != nil {
		t.Errorf("%s: %v", r.request, err)
		return r
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err == nil {
		err = checkAgainstSpecification(response, text)
	}
	if err != nil {
		t.Errorf("%s: %v", r.request, err)
	}
	r.status, r.header, r.body = response.StatusCode, response.Header, string(text)
	return r
}

func (c caller) do(method, path, body string) reply {
	c.site.t.Helper()
	return c.send(method, path, strings.NewReader(body))
}

func (c caller) get(path string) reply {
	c.site.t.Helper()
	return c.do(http.MethodGet, path, "")
}

func (c caller) post(path, body string) reply {
	c.site.t.Helper()
	return c.do(http.MethodPost, path, body)
}

func at(g wire.Game, rest string) string { return games + "/" + g.ID + rest }

func (c caller) create(settings string) wire.Game {
	c.site.t.Helper()
	return decode[wire.Outcome](c.post(games, settings).want(201)).Game
}

func (c caller) read(g wire.Game) wire.Game {
	c.site.t.Helper()
	return decode[wire.Game](c.get(at(g, "")).want(200))
}

// act changes a game, and must succeed.
func (c caller) act(g wire.Game, action, body string) wire.Outcome {
	c.site.t.Helper()
	return decode[wire.Outcome](c.post(at(g, "/"+action), body).want(200))
}

func pit(number int) string { return fmt.Sprintf(`{"pit":%d}`, number) }

func invite(g wire.Game) string { return fmt.Sprintf(`{"invite":%q}`, g.Invite) }

func (c caller) records() wire.Records {
	c.site.t.Helper()
	return decode[wire.Records](c.get(me + "/records").want(200))
}

func (c caller) list(query string) wire.GameList {
	c.site.t.Helper()
	return decode[wire.GameList](c.get(me + "/games" + query).want(200))
}

// later sends a request in the background, and returns a way to wait for it.
// It takes values, not a closure, so the test may go on changing its variables.
func (c caller) later(method, path, body string) (wait func() reply) {
	done := make(chan reply, 1)
	go func() { done <- c.do(method, path, body) }()
	return func() reply { return <-done }
}

type reply struct {
	t       testing.TB
	request string
	status  int
	header  http.Header
	body    string
}

func (r reply) want(status int) reply {
	r.t.Helper()
	if r.status != status {
		r.t.Fatalf("%s: status %d, want %d: %s", r.request, r.status, status, r.body)
	}
	return r
}

// refused wants a problem whose detail holds each of the given phrases.
func (r reply) refused(status int, code string, phrases ...string) wire.Problem {
	r.t.Helper()
	problem := decode[wire.Problem](r.want(status))
	if problem.Code != code || problem.Status != status || r.header.Get("Content-Type") != "application/problem+json" {
		r.t.Errorf("%s: want a problem with the code %s: %s", r.request, code, r.body)
	}
	contains(r.t, problem.Detail, phrases...)
	return problem
}

func decode[T any](r reply) (value T) {
	r.t.Helper()
	must(r.t, json.Unmarshal([]byte(r.body), &value))
	return value
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if difference := cmp.Diff(want, got); difference != "" {
		t.Errorf("%s (-want +got):\n%s", what, difference)
	}
}

func contains(t testing.TB, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("%q is missing from:\n%s", phrase, text)
		}
	}
}
