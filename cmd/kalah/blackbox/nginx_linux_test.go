package blackbox

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"kalah/cmd/internal/client"
	"kalah/cmd/kalah/kalahtest"
)

// startNginx runs the manual's configuration, changing only its ports and where
// nginx keeps its files. It logs to dir unless the manual says otherwise.
func startNginx(t *testing.T, dir, upstream string) (url string) {
	nginx := kalahtest.Need(t, "nginx", "/usr/sbin/nginx")
	free, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	check(t, free.Close())

	const files = `http {
		access_log access.log;
		client_body_temp_path temp;
		proxy_temp_path temp;
		fastcgi_temp_path temp;
		uwsgi_temp_path temp;
		scgi_temp_path temp;`
	config := strings.NewReplacer(
		"http {", files, "listen 80;", "listen "+free.Addr().String()+";", "127.0.0.1:8080", strings.TrimPrefix(upstream, "http://"),
	).Replace(saveExample(t, "docs/operating.md", "nginx.conf", dir))
	check(t, os.WriteFile(filepath.Join(dir, "nginx.conf"), []byte(config), 0o600))

	cmd := command(t, dir, nginx, "-p", dir, "-c", "nginx.conf", "-e", "error.log", "-g", "daemon off; pid nginx.pid; error_log error.log;")
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) } // which also ends its worker
	check(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() })

	url = "http://" + free.Addr().String()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		if _, err := connect(t, url).Do(http.MethodGet, "/healthz", ""); err == nil {
			return url
		} else if time.Now().After(deadline) {
			t.Fatalf("nginx does not answer: %v\n%s", err, cmd.Stderr)
		}
	}
}

func TestStreamsPassThroughTheManualsNginx(t *testing.T) {
	server, dir := kalahtest.Start(t, "--trusted-proxies=127.0.0.1", "--allowed-hosts=kalah.example"), t.TempDir()
	url := startNginx(t, dir, server.URL)
	visitor := client.From("127.0.0.2", url)
	defer visitor.Close()
	g, err := visitor.Create(`{"opponent":"local"}`)
	check(t, err)

	// These are more than nginx's usual 768 connections can carry.
	streams := make([]*client.Stream, 400)
	for i := range streams {
		streams[i], err = visitor.Events(g.ID)
		check(t, err)
	}
	moved, err := visitor.Move(g, 1)
	check(t, err)
	for _, stream := range streams {
		for _, version := range []int{g.Version, moved.Version} {
			if event, err := stream.Next(); !strings.Contains(string(event), fmt.Sprintf(`"version":%d,`, version)) {
				t.Fatalf("got %s and %v, want version %d", event, err, version)
			}
		}
	}

	// Over plain HTTP a browser sends only Origin, which must match Host with its port.
	for site, want := range map[string]int{"kalah.example:8443": http.StatusCreated, "other.example": http.StatusForbidden} {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, url+client.API+"/games", nil)
		check(t, err)
		request.Host, request.Close = site, true
		request.Header.Set("Origin", "http://"+site)
		response, err := new(http.Transport).RoundTrip(request)
		check(t, err)
		check(t, response.Body.Close())
		if response.StatusCode != want {
			t.Errorf("a page of %s got %s, want %d", site, response.Status, want)
		}
	}

	if _, err := visitor.Move(g, 1); err == nil {
		t.Error("a stale move was accepted")
	}
	server.Stop()
	if !strings.Contains(server.Log(), "client=127.0.0.2") {
		t.Error("the server took the proxy for the visitor")
	}
	if _, err := visitor.Game(g.ID); err == nil || !strings.Contains(err.Error(), "status 502") {
		t.Errorf("with the server stopped, got %v", err)
	}
	for _, name := range []string{"access.log", "error.log"} {
		if log, err := os.ReadFile(filepath.Join(dir, name)); err != nil || strings.Contains(string(log), g.ID) {
			t.Errorf("nginx's %s gave %v, or holds the game's id:\n%.500s", name, err, log)
		}
	}
}
