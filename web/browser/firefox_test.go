package browser

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/websocket"

	"kalah/cmd/kalah/kalahtest"
)

// firefoxSettings keep the browser from reaching anything but the test's server.
const firefoxSettings = `
user_pref("network.dns.disabled", true);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("dom.ipc.processPrelaunch.enabled", false);
`

const bidiOrigin = "http://127.0.0.1"

// firefox is one tab of a headless Firefox, driven over WebDriver BiDi. Any error in its console fails the test.
type firefox struct {
	t       *testing.T
	socket  *websocket.Conn
	context string
}

type object = map[string]any

func startFirefox(t *testing.T) *firefox {
	t.Helper()
	if testing.Short() {
		t.Skip("skipped: -short leaves out the browser")
	}
	path, profile := kalahtest.Need(t, "firefox-esr", "firefox"), t.TempDir()
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxSettings), 0o600); err != nil {
		t.Fatal(err)
	}
	process := exec.Command(path, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0", "--remote-allow-origins", bidiOrigin)
	process.Env = append(os.Environ(), "HOME="+profile)
	if err := process.Start(); err != nil {
		t.Fatal(err)
	}
	f := &firefox{t: t}
	t.Cleanup(func() {
		// Asked to close, it also ends its other processes, which would go on writing to the profile.
		if f.socket == nil || websocket.JSON.Send(f.socket, object{"id": 0, "method": "browser.close", "params": object{}}) != nil {
			_ = process.Process.Kill()
		}
		_ = process.Wait()
	})
	eventually(t, func() (err error) {
		f.socket, err = dialFirefox(profile)
		return err
	})
	f.call("session.new", object{"capabilities": object{}}, nil)
	f.call("session.subscribe", object{"events": []string{"log.entryAdded"}}, nil)
	var tab struct {
		Context string `json:"context"`
	}
	f.call("browsingContext.create", object{"type": "tab"}, &tab)
	f.context = tab.Context
	return f
}

func dialFirefox(profile string) (*websocket.Conn, error) {
	text, err := os.ReadFile(filepath.Join(profile, "WebDriverBiDiServer.json"))
	if err != nil {
		return nil, err
	}
	var server struct {
		Port int `json:"ws_port"`
	}
	if err := json.Unmarshal(text, &server); err != nil {
		return nil, err
	}
	return websocket.Dial(fmt.Sprintf("ws://127.0.0.1:%d/session", server.Port), "", bidiOrigin)
}

func (f *firefox) call(method string, params object, result any) {
	f.t.Helper()
	err := errors.Join(f.socket.SetDeadline(time.Now().Add(patience)), websocket.JSON.Send(f.socket, object{"id": 1, "method": method, "params": params}))
	for err == nil {
		reply := struct {
			Type    string `json:"type"`
			Message string `json:"message"`
			Result  any    `json:"result"`
			Params  struct {
				Level string `json:"level"`
				Text  string `json:"text"`
			} `json:"params"`
		}{Result: result}
		err = websocket.JSON.Receive(f.socket, &reply)
		switch {
		case reply.Type == "success":
			return
		case reply.Type == "error":
			err = errors.New(reply.Message)
		case reply.Params.Level == "error":
			f.t.Errorf("console: %s", reply.Params.Text)
		}
	}
	f.t.Fatalf("%s: %v", method, err)
}

// seeValue waits until a script's value, as JSON, passes a check.
func seeValue[T any](f *firefox, script string, check func(T) error) {
	f.t.Helper()
	eventually(f.t, func() error {
		var answer struct {
			Result struct {
				Value string `json:"value"`
			} `json:"result"`
		}
		f.call("script.evaluate", object{"expression": "JSON.stringify(" + script + ")", "target": object{"context": f.context}, "awaitPromise": false}, &answer)
		var value T
		if err := json.Unmarshal([]byte(answer.Result.Value), &value); err != nil {
			return fmt.Errorf("%s has no value: %w", script, err)
		}
		return check(value)
	})
}

func (f *firefox) seeBoard(position string) {
	f.t.Helper()
	seeValue(f, "probe.board()", func(drawn drawing) error { return drawn.differsFrom(position) })
}

func (f *firefox) click(selector string) {
	f.t.Helper()
	seeValue(f, fmt.Sprintf("probe.locate(%q)", selector), func(point []float64) error {
		if point == nil {
			return fmt.Errorf("%s cannot be reached", selector)
		}
		steps := []object{{"type": "pointerMove", "x": int(point[0]), "y": int(point[1])}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}}
		f.call("input.performActions", object{"context": f.context, "actions": []object{{"type": "pointer", "id": "mouse", "actions": steps}}}, nil)
		return nil
	})
}

func TestAShortGameInFirefox(t *testing.T) {
	t.Parallel()
	f := startFirefox(t)
	s := &site{t: t, server: kalahtest.Start(t, "--log-level=warn")}
	bo := s.newFriend("Bo")
	link := bo.invite(`, "position": "1,0,0,0,0,0,10/1,0,0,0,0,1,12/n"`)
	f.call("script.addPreloadScript", object{"functionDeclaration": "() => {" + probeScript + "}"}, nil)
	f.call("browsingContext.navigate", object{"context": f.context, "url": s.server.URL + "/" + link, "wait": "complete"}, nil)

	f.click("[name=accept]")
	f.click(".row.near " + hole("north", 6) + "[aria-disabled=false]")
	f.seeBoard("1,0,0,0,0,0,10/1,0,0,0,0,0,13/n")
	f.click(hole("north", 1))
	f.seeBoard("1,0,0,0,0,0,10/0,1,0,0,0,0,13/s")
	// The friend's move comes by the stream.
	id := strings.Split(link, "/")[2]
	f.seeBoard(bo.post(id, "/moves", `{"pit": 1}`).Position)
	bo.post(id, "/resign", "")
	seeValue(f, `probe.texts(".status h2")[0]`, func(text string) error { return equal("the status", text, "You win") })
}
