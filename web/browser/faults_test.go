package browser

import (
	"errors"
	"io"
	"net/http"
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

// drum clicks several times in quick succession, by the events' own times, and waits for something after each.
func (p *tab) drum(selector string, times int, wait func()) {
	p.t.Helper()
	x, y := p.locate(selector)
	start := time.Now()
	for i := range times {
		run(p, chromedp.MouseClickXY(x, y, func(event *input.DispatchMouseEventParams) {
			event.Timestamp = stamp(start.Add(time.Duration(i) * 150 * time.Millisecond))
		}))
		wait()
	}
}

func TestDoubleTapPlaysOnce(t *testing.T) {
	s := newSite(t)
	// Pit 6 sows a full lap and earns an extra turn, so a second tap on it would be a legal move.
	p := s.visit(desktop, s.localGame("1,1,1,1,1,14,0/1,1,1,1,1,1,0/s"))
	const after = "2,2,2,2,2,1,2/2,2,2,2,2,2,0/s"
	p.drum(hole("south", 6), 2, func() { p.seeBoard(after) })

	// However slow the network, a tap while a move is on its way is not another move.
	held, release := s.hold("/moves")
	p.press(hole("south", 1), hole("south", 2))
	awaitRequest(t, held)
	release()
	if game := p.settle(3); len(game.History) != 2 || game.History[1].Pit != 1 || held.Load() != 1 {
		t.Errorf("%d requests played %+v, want pits 6 and 1", held.Load(), game.History)
	}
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
	p := s.visitBadNetwork() // the undo's first version is refused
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
	if notices := p.notices(); strings.Contains(strings.Join(notices, ""), "not made") {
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

	// A tab that hears nothing plays on an old board.
	second.close()
	first.beforeEachPage("probe.deafen()")
	first.reload()
	first.settle(0)
	moved := first.moveElsewhere(game.LegalMoves[len(game.LegalMoves)-1])
	first.press(hole("south", game.LegalMoves[0]))
	first.seeNotice("Your move was not made: the game had changed in another tab")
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

func TestAStreamThatDiesWithoutClosingIsReplaced(t *testing.T) {
	s := newSite(t)
	var streams atomic.Int32
	s.intercept("/events", func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if !strings.Contains(r.URL.RawQuery, "games=&") && streams.Add(1) == 1 {
			_, _ = io.WriteString(w, ": heartbeat\n\n")
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
			return
		}
		next.ServeHTTP(w, r)
	})
	p := s.visit(phone, s.localGame(lastMoves))
	awaitRequest(t, &streams)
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
