package browser

import (
	"context"
	"encoding/json"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"kalah/cmd/kalah/kalahtest"
	"kalah/handlers/wire"
)

// site is the real server, behind a proxy that can stand in for a bad network.
type site struct {
	t        *testing.T
	chromium context.Context
	server   *kalahtest.Server
	proxy    *httptest.Server
	// origin is where tabs find the site.
	origin string
	fault  atomic.Pointer[fault]
	// forward leads to the running server, and is nil while there is none.
	forward atomic.Pointer[httputil.ReverseProxy]
}

// A fault handles the browser's requests in place of the server, which is next.
type fault func(w http.ResponseWriter, r *http.Request, next http.Handler)

func newSite(t *testing.T) *site {
	t.Helper()
	t.Parallel()
	s := &site{t: t, chromium: startChromium(t), server: kalahtest.New(t, "--log-level=warn")}
	s.start()
	s.proxy = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fault, forward := s.fault.Load(), s.forward.Load()
		switch {
		case forward == nil:
			hangUp(w, r, nil)
		case fault != nil:
			(*fault)(w, r, forward)
		default:
			forward.ServeHTTP(w, r)
		}
	}))
	s.origin = s.proxy.URL
	t.Cleanup(func() {
		s.proxy.CloseClientConnections()
		s.proxy.Close()
	})
	return s
}

// start runs the server. The browser's address stays the same.
func (s *site) start() {
	s.t.Helper()
	s.server.URL = "" // something else may have taken the last port
	s.server.Start()
	target, err := url.Parse(s.server.URL)
	if err != nil {
		s.t.Fatal(err)
	}
	forward := httputil.NewSingleHostReverseProxy(target)
	forward.ErrorLog = log.New(io.Discard, "", 0)
	s.forward.Store(forward)
}

func (s *site) kill() {
	s.forward.Store(nil)
	s.server.Kill()
}

// intercept applies a fault to the paths that end in suffix, until mend is called.
func (s *site) intercept(suffix string, f fault) (mend func()) {
	s.fault.Store(new(fault(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if strings.HasSuffix(r.URL.Path, suffix) {
			f(w, r, next)
		} else {
			next.ServeHTTP(w, r)
		}
	})))
	return func() { s.fault.Store(nil) }
}

// hold keeps requests from the server until release is called, and counts them.
func (s *site) hold(suffix string) (held *atomic.Int32, release func()) {
	held = new(atomic.Int32)
	released := make(chan struct{})
	s.intercept(suffix, func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		held.Add(1)
		select {
		case <-released:
			next.ServeHTTP(w, r)
		case <-r.Context().Done():
		}
	})
	release = sync.OnceFunc(func() { close(released) })
	s.t.Cleanup(release)
	return held, release
}

// hangUp is a fault that closes the connection without an answer.
func hangUp(http.ResponseWriter, *http.Request, http.Handler) { panic(http.ErrAbortHandler) }

// call makes an API request of the test's own, past the proxy.
func call[T any](s *site, method, path, body string) T {
	s.t.Helper()
	return send[T](s, "", method, path, body)
}

// callAs posts a change to a game as a player, and returns the game.
func (s *site) callAs(token, path, body string) wire.Game {
	s.t.Helper()
	return send[wire.Outcome](s, token, http.MethodPost, path, body).Game
}

func send[T any](s *site, token, method, path, body string) (answer T) {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.server.URL+"/api/v1"+path, strings.NewReader(body))
	if err != nil {
		s.t.Fatal(err)
	}
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	if err := json.Unmarshal(text, &answer); err != nil || response.StatusCode >= http.StatusBadRequest {
		s.t.Fatalf("%s %s: %s %s", method, path, response.Status, text)
	}
	return answer
}

// create starts a game that anyone may play, and returns its address in the client.
func (s *site) create(setup string) string {
	s.t.Helper()
	return "#/games/" + call[wire.Outcome](s, http.MethodPost, "/games", setup).Game.ID
}

// localGame creates a two-player game from a position.
func (s *site) localGame(position string) string {
	s.t.Helper()
	return s.create(`{"opponent": "local", "position": "` + position + `"}`)
}
