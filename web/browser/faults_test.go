package browser

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

const (
	unreachable = "The server cannot be reached"
	reconnected = "Connected again"
)

// visitBadNetwork is visit for a test in which requests will fail.
func (s *site) visitBadNetwork() *tab {
	s.t.Helper()
	p := s.visit(phone, "")
	p.networkFails.Store(true)
	return p
}

func awaitRequest(t *testing.T, held *atomic.Int32) {
	t.Helper()
	eventually(t, func() error {
		if held.Load() == 0 {
			return errors.New("the request never came")
		}
		return nil
	})
}

func TestDoubleTapPlaysOnce(t *testing.T) {
	s := newSite(t)
	// Pit 6 sows a full lap and earns an extra turn, so a second tap on it would be a legal move.
	p := s.visit(desktop, s.localGame("1,1,1,1,1,14,0/1,1,1,1,1,1,0/s"))
	const after = "2,2,2,2,2,1,2/2,2,2,2,2,2,0/s"
	x, y := p.locate(hole("south", 6))
	now := time.Now()
	for _, at := range []time.Time{now, now.Add(150 * time.Millisecond)} {
		stamp := func(event *input.DispatchMouseEventParams) {
			event.Timestamp = input.TimeSinceEpoch(float64(at.UnixMilli()) / 1000)
		}
		run(p, chromedp.MouseClickXY(x, y, stamp))
		p.seeBoard(after)
	}

	// However slow the network, a tap while a move is on its way is not another move.
	held, release := s.hold("/moves")
	p.press(hole("south", 1), hole("south", 2))
	awaitRequest(t, held)
	release()
	if game := p.settle(3); len(game.History) != 2 || game.History[1].Pit != 1 || held.Load() != 1 {
		t.Errorf("%d requests played %+v, want pits 6 and 1", held.Load(), game.History)
	}
}

func TestDroppedConnection(t *testing.T) {
	s := newSite(t)
	p := s.visitBadNetwork()
	start := p.settle(0)

	mend := s.intercept("", hangUp)
	s.proxy.CloseClientConnections()
	p.press(hole("south", 1))
	p.seeNotice(unreachable)
	p.seeBoard(start.Position)
	p.see(".trouble", unreachable)
	p.inspect("offline")
	mend()
	p.seeNotice(reconnected)
	p.seeNo(".trouble")

	// The server plays the move, and its answer is lost.
	mend = s.intercept("", func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if strings.HasSuffix(r.URL.Path, "/moves") {
			next.ServeHTTP(httptest.NewRecorder(), r)
		}
		hangUp(w, r, next)
	})
	s.proxy.CloseClientConnections()
	p.press(hole("south", 2))
	p.see(".trouble", unreachable)
	eventually(t, func() error {
		if len(p.game().History) == 0 {
			return errors.New("the move never reached the server")
		}
		return nil
	})
	mend()
	if game := p.settle(start.Version + 1); game.History[0].Pit != 2 || game.History[1].Side != "north" {
		t.Errorf("want pit 2 once and then the reply, got %+v", game.History)
	}
	p.seeNo(".trouble")
}

func TestRestartedServer(t *testing.T) {
	s := newSite(t)
	p := s.visitBadNetwork()
	game := p.move(p.settle(0))
	s.kill()
	p.seeNotice(unreachable)
	s.start()
	p.seeNotice(reconnected)
	p.seeBoard(game.Position)
	p.move(game)
}

func TestBusyServer(t *testing.T) {
	s := newSite(t)
	p := s.visitBadNetwork()
	mend := s.intercept("/reply", func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		http.Error(w, `{"code": "unavailable", "detail": "Too many searches."}`, http.StatusServiceUnavailable)
	})
	p.press(hole("south", 1))
	p.seeNotice("Too many searches. Trying again")
	mend()
	p.settle(3)
	p.seeNo(".trouble")
}

func TestReloadWhileTheComputerThinks(t *testing.T) {
	s := newSite(t)
	p := s.visitBadNetwork()
	held, release := s.hold("/reply")
	p.press(hole("south", 1))
	awaitRequest(t, held)
	p.reload()
	p.see(".status h2", "Computer is thinking")
	release()
	p.settle(3)
	p.see(".status p", "Computer played")
	p.see(".status h2", "Your turn")
}

func TestUndoThatTheReplyOvertakes(t *testing.T) {
	s := newSite(t)
	p := s.visit(phone, "")
	start := p.settle(0)
	_, reply := s.hold("/reply")
	p.press(hole("south", 1))
	p.see(".status h2", "Computer is thinking")
	held, undo := s.hold("/undo")
	p.press("[name=undo]")
	awaitRequest(t, held)
	reply()
	p.see(".status p", "Computer played")
	undo()
	p.seeBoard(start.Position)
	if notices := p.notices(); len(notices) > 0 {
		t.Errorf("the page complained: %q", notices)
	}
}

func TestSecondTab(t *testing.T) {
	s := newSite(t)
	first := s.visitBadNetwork()
	second := first.duplicate()
	second.networkFails.Store(true)
	game := second.move(second.settle(0))
	first.seeBoard(game.Position)
	first.seeNotice("another tab")

	// A tab in the background catches up when it is looked at.
	first.reload()
	probe[chromedp.Void](first, "setHidden", true)
	game = second.move(game)
	probe[chromedp.Void](first, "setHidden", false)
	first.seeBoard(game.Position)
	first.seeNotice("another tab")

	// A tab that hears nothing plays on an old board.
	s.hold("/events")
	first.reload()
	first.settle(0)
	moved := second.move(game)
	first.press(hole("south", game.LegalMoves[0]))
	first.seeNotice("another tab")
	if now := first.settle(0); now.Version != moved.Version {
		t.Errorf("a move on an old board was played: %+v", now.History)
	}
}

func TestAMoveMadeBeforeTheStreamOpensIsStillSown(t *testing.T) {
	s := newSite(t)
	_, release := s.hold("/events")
	p := s.visit(phone, s.localGame(lastMoves))
	call[any](s, http.MethodPost, "/games/"+p.game().ID+"/moves", `{"pit": 6}`)
	release()
	p.see(".status p", "earned an extra turn") // which only a move's steps tell
	p.seeBoard(afterExtraTurn)
}

func TestSilentStreamIsRenewed(t *testing.T) {
	s := newSite(t)
	s.hold("/events")
	p := s.newTab(s.chromium, phone, chromedp.WithNewBrowserContext())
	p.beforeEachPage("probe.shortenLongWaits()")
	p.open(s.localGame(lastMoves))
	call[any](s, http.MethodPost, "/games/"+p.game().ID+"/moves", `{"pit": 6}`)
	p.seeBoard(afterExtraTurn)
}

func TestUnknownTokenIsKeptAndTriedAgain(t *testing.T) {
	s := newSite(t)
	p := s.visitBadNetwork()
	game := p.move(p.settle(0))
	address := p.address()
	moveData := func(from, to string) {
		if err := os.Rename(from, to); err != nil {
			t.Fatal(err)
		}
	}
	data := s.server.DataDir()

	s.kill()
	moveData(data, data+".right")
	s.start()
	p.seeNotice("The server no longer knows your player")
	p.seeBoard(game.Start)
	if stranger := p.move(p.settle(0)); stranger.Players.South.ID == game.Players.South.ID {
		t.Fatal("the empty server knew the player")
	}

	s.kill()
	moveData(data, data+".wrong")
	moveData(data+".right", data)
	s.start()
	p.seeNotice("Your earlier player is back")
	p.open(address)
	p.move(p.settle(0))
}

func TestAddressOfNoGame(t *testing.T) {
	p := newSite(t).visitBadNetwork()
	p.open("#/games/nosuchgame")
	p.seeNotice("That game is not on this server")
	p.move(p.settle(0))
}

func TestBrowserThatForbidsStorage(t *testing.T) {
	s := newSite(t)
	p := s.newTab(s.chromium, phone, chromedp.WithNewBrowserContext())
	p.beforeEachPage(`Object.defineProperty(globalThis, "localStorage", { get() { throw new DOMException("", "SecurityError") } })`)
	p.open("")
	p.setSpeed("instant")
	p.move(p.settle(0))
}
