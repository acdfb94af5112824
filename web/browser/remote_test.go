package browser

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// invite creates a remote game through the dialog, and returns the fragment of its link.
func (p *tab) invite(name string, choices ...string) string {
	p.t.Helper()
	p.press("[name=friend]")
	p.write("[name=name]", name)
	p.press(choices...)
	p.press("[name=start]")
	p.see(".invite", "Send this link")
	link := evaluate[string](p, `document.querySelector(".invite input").value`)
	fragment, ok := strings.CutPrefix(link, p.site.proxy.URL+"/")
	if !ok {
		p.t.Fatalf("the link is %q", link)
	}
	return fragment
}

func TestTwoPlayWhileAThirdWatches(t *testing.T) {
	s := newSite(t)
	const markup = `<b>x</b>&lt;`
	host := s.visit(desktop, "")
	link := host.invite(markup, choice("seedsPerPit", "3"), choice("moveTimeMs", "86400000"))
	host.inspect("invite")

	watcher := s.visit(onItsSide, host.address())
	watcher.see(".status h2", "Waiting for a friend")
	watcher.seeNo(".invite")

	guest := s.visit(phone, link+").") // as pasted from a message
	guest.see(".join h2", markup+" invites you to play")
	guest.see(".join p", "3 seeds a pit · 1 day a move")
	guest.inspect("join")
	guest.write("[name=name]", "Wolfeschlegelsteinhausenbergerdorff")
	guest.press("[name=accept]")
	host.see(".status p", "Wolfeschleg… joined the game")
	host.seeNo(".invite")

	guest.see(".owner.far b", markup)
	guest.see(".near .pit[data-side=north]", "Your pit 1")
	guest.see(".far .clock", ":")
	host.see(".near .pit[data-side=south]", "Your pit 1")
	host.see(".near .clock", ":")
	watcher.see(".owner.near b", markup)
	watcher.see(".near .clock", ":")
	guest.seeNo("[name=undo], [name=hint]")

	players := map[string]*tab{"south": host, "north": guest}
	game := host.settle(0)
	for inspected := false; game.Result == nil; {
		if game.Turn == "north" && !inspected {
			inspected = true
			host.inspect("remote")
			watcher.inspect("watching")
		}
		game = players[game.Turn].move(game)
		for _, p := range []*tab{host, guest, watcher} {
			p.seeBoard(game.Position)
		}
	}
	for _, p := range []*tab{host, guest, watcher} {
		p.seeResult(game)
		p.seeNo(".clock")
	}

	watcher.open(link)
	watcher.seeNotice("already has two players")
}

func TestAFriendsMoveIsSownLiveAndTheClockEndsTheGame(t *testing.T) {
	s := newSite(t)
	friend := call[struct {
		Token string `json:"token"`
	}](s, http.MethodPost, "/players", `{"name": "Bo"}`).Token
	create := func(p *tab, moveTimeMs int) string {
		game := s.callAs(friend, "/games", fmt.Sprintf(`{"opponent": "remote", "moveTimeMs": %d}`, moveTimeMs))
		p.open("#/games/" + game.ID + "/join/" + game.Invite)
		p.press("[name=accept]")
		p.see(".row.near [data-side=north]", "")
		return game.ID
	}

	p := s.visit(phone, "")
	p.setSpeed("fast")
	id := create(p, 3_600_000)
	p.see(".status h2", "Bo’s turn")
	probe[chromedp.Void](p, "film")
	p.seeBoard(s.callAs(friend, "/games/"+id+"/moves", `{"pit": 1}`).Position)
	if boards := probe[film](p, "filmed").Boards; len(boards) != 6 {
		t.Errorf("want a pickup and four seeds one by one, got %q", boards)
	}
	p.see(".near .clock", ":")
	p.see(".far .pit[data-pit='1']", "Last")

	create(p, 1000)
	p.see(".status p", "Bo ran out of time.")
	p.see(".status h2", "You win")
}

func TestCancelAnInvite(t *testing.T) {
	p := newSite(t).visit(phone, "")
	link := p.invite("Ada")
	p.reload()
	p.press("[name=cancel]")
	p.see(".status h2", "Your turn")
	if notices := p.notices(); len(notices) > 0 {
		t.Errorf("cancelling was taken for a fault: %q", notices)
	}
	p.networkFails.Store(true)
	p.open(link)
	p.seeNotice("That game is not on this server")
}
