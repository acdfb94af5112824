package browser

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"kalah/handlers/wire"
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
	fragment, ok := strings.CutPrefix(link, p.site.origin+"/")
	if !ok {
		p.t.Fatalf("the link is %q", link)
	}
	return fragment
}

// friend is a player who uses the API, where a second browser would add nothing.
type friend struct {
	site  *site
	token string
}

func (s *site) newFriend(name string) friend {
	s.t.Helper()
	return friend{s, call[wire.Credentials](s, http.MethodPost, "/players", fmt.Sprintf(`{"name": %q}`, name)).Token}
}

// invite creates a remote game, with any more fields after a comma, and returns the fragment of its link.
func (f friend) invite(fields string) string {
	f.site.t.Helper()
	game := f.site.callAs(f.token, "/games", `{"opponent": "remote"`+fields+`}`)
	return "#/games/" + game.ID + "/join/" + game.Invite
}

func (f friend) join(link string) wire.Game {
	f.site.t.Helper()
	parts := strings.Split(link, "/")
	return f.post(parts[2], "/join", fmt.Sprintf(`{"invite": %q}`, parts[4]))
}

func (f friend) post(id, path, body string) wire.Game {
	f.site.t.Helper()
	return f.site.callAs(f.token, "/games/"+id+path, body)
}

// acceptFrom joins a friend's new game as north, and returns its id.
func (p *tab) acceptFrom(f friend, fields string) string {
	p.t.Helper()
	p.open(f.invite(fields))
	p.press("[name=accept]")
	p.see(".row.near [data-side=north]", "")
	return p.game().ID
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
			watcher.checkLayout("watching", onItsSide, usualTextSize)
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
	bo := s.newFriend("Bo")
	p := s.visit(phone, "")
	p.setSpeed("fast")
	id := p.acceptFrom(bo, `, "moveTimeMs": 3600000`)
	p.press("[name=moves]")
	p.see(".status h2", "Bo’s turn")
	probe[chromedp.Void](p, "film")
	p.seeBoard(bo.post(id, "/moves", `{"pit": 1}`).Position)
	if boards := probe[film](p, "filmed").Boards; len(boards) != 6 {
		t.Errorf("want a pickup and four seeds one by one, got %q", boards)
	}
	p.see(".move-list li", "BoPit 1")
	p.see(".near .clock", ":")
	p.see(".far .pit[data-pit='1']", "Last")

	p.acceptFrom(bo, `, "moveTimeMs": 1000`)
	p.see(".status p", "Bo ran out of time.")
	p.see(".status h2", "You win")
}

func TestAnInvitationCanBeDismissedTakenOrCancelled(t *testing.T) {
	s := newSite(t)
	host := s.visit(phone, "")
	link := host.invite("Ada")
	guest := s.visit(phone, link)
	guest.networkFails.Store(true) // a cancelled game is a 404
	guest.press(".join .actions [data-close]")
	guest.see(".offer", "Ada invites you")
	guest.press(".offer [name=join]")
	guest.see("dialog", "Ada invites you to play")

	host.reload()
	host.press("[name=cancel]")
	host.see(".status h2", "Your turn")
	if notices := host.notices(); len(notices) > 0 {
		t.Errorf("cancelling was taken for a fault: %q", notices)
	}
	guest.see(".status h2", "The invitation was cancelled")
	guest.seeNo("dialog, .offer")
	guest.reload()
	guest.see(".status h2", "The invitation was cancelled")

	link = host.invite("Ada")
	guest.open(link)
	guest.see("dialog", "Ada invites you to play")
	s.newFriend("Bo").join(link)
	guest.seeNotice("already has two players")
	guest.seeNo("dialog, .offer")
}

func TestNamesThatCouldBeMistaken(t *testing.T) {
	s := newSite(t)
	p := s.visit(phone, "")
	p.acceptFrom(s.newFriend("You"), "")
	p.see(".status h2", "Opponent’s turn")

	link := s.newFriend("Ada").invite("")
	p.open("#/games/" + s.newFriend("Ada").join(link).ID)
	p.see(".status h2", "Ada (1)’s turn")
	p.see(".owner.far b", "Ada (2)")
}

func TestAClockLosesNoTimeToSowingAndDoesNotRunWithoutTheServer(t *testing.T) {
	s := newSite(t)
	p := s.visitBadNetwork()
	p.setSpeed("slow")
	bo := s.newFriend("Bo")
	id := p.acceptFrom(bo, `, "moveTimeMs": 120000, "seedsPerPit": 12`)
	probe[chromedp.Void](p, "film")
	p.seeBoard(bo.post(id, "/moves", `{"pit": 1}`).Position)
	// At the slow speed, 12 seeds take over 6 s.
	if paused := probe[film](p, "filmed").PausedMs; paused == 0 || paused > 2000 {
		t.Errorf("the sowing waited for %d ms of the player's time", paused)
	}

	s.kill()
	p.see(".near .clock", "–:––")
	s.start()
	p.see(".near .clock", "1:")
}
