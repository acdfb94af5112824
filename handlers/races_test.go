package handlers

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/anishathalye/porcupine"

	"kalah/game"
	"kalah/handlers/wire"
)

// together sends requests at once, and counts the answers of each status.
func together(count int, request func(i int) reply) map[int]int {
	statuses := make(chan int)
	for i := range count {
		go func() { statuses <- request(i).status }()
	}
	counts := map[int]int{}
	for range count {
		counts[<-statuses]++
	}
	return counts
}

func TestOfTwentyMovesWithOneVersionOneIsPlayed(t *testing.T) {
	ada := newSite(t).player("Ada")
	for _, settings := range []string{"", localGame} {
		g := ada.create(settings)
		equal(t, "statuses", together(20, func(i int) reply {
			return ada.post(at(g, "/moves"), fmt.Sprintf(`{"pit":%d,"version":1}`, 1+i%6))
		}), map[int]int{200: 1, 409: 19})
		bySouth := slices.DeleteFunc(ada.read(g).History, func(move wire.Ply) bool { return move.Side != "south" })
		equal(t, "south's moves", len(bySouth), 1)
	}
}

func TestAnInviteWorksOnce(t *testing.T) {
	s := newSite(t)
	g := s.player("Ada").create(remoteGame)
	var rivals []caller
	for range 10 {
		rivals = append(rivals, s.player("Bob"))
	}
	equal(t, "statuses", together(10, func(i int) reply { return rivals[i].post(at(g, "/join"), invite(g)) }), map[int]int{200: 1, 409: 9})
}

// whileThinking starts a request and leaves it inside its search.
func (c caller) whileThinking(path, body string) (finish func() reply) {
	release := c.site.engine.holdNextSearch()
	wait := c.later(http.MethodPost, path, body)
	synctest.Wait()
	return func() reply {
		release()
		return wait()
	}
}

func TestAMoveThatLosesARaceIsNotReplayed(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		ada := s.player("Ada")
		g := ada.create("")
		finish := ada.whileThinking(at(g, "/moves"), pit(1))
		equal(t, "meanwhile", ada.read(g), g)
		// The board is then as the slow move saw it, but the version is not.
		ada.act(g, "moves", pit(2))
		g = ada.act(g, "undo", "").Game
		equal(t, "the conflict's game", finish().refused(409, "version_conflict").Game, &g)
		equal(t, "afterwards", ada.read(g), g)
	})
}

func TestAReplyThatLosesARaceHasNoMoves(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		guest := s.guest()
		g := guest.create(`{"first":"north","reply":false}`)
		finish := guest.whileThinking(at(g, "/reply"), "")
		g = guest.act(g, "reply", "").Game
		equal(t, "the slow reply", decode[wire.Outcome](finish().want(200)), wire.Outcome{Game: g, Moves: []wire.Move{}})
	})
}

func TestAHintDuringAMoveKeepsBoth(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		ada := s.player("Ada")
		g := ada.create("")
		finish := ada.whileThinking(at(g, "/moves"), `{"pit":1,"version":1}`)
		ada.post(at(g, "/hint"), "").want(200)
		g = decode[wire.Outcome](finish().want(200)).Game
		equal(t, "assisted", g.Assisted, true)
		equal(t, "as stored", ada.read(g), g)
	})
}

func TestErasingAPlayerDuringTheirRequestLeavesNothing(t *testing.T) {
	for _, action := range []string{"/moves", "create"} {
		inBubble(t, func(_ *testing.T, s *site) {
			ada := s.player("Ada")
			g := ada.create("")
			path, body, status := at(g, action), pit(1), 404
			if action == "create" {
				path, body, status = games, `{"first":"north"}`, 401
			}
			finish := ada.whileThinking(path, body)
			ada.do(http.MethodDelete, me, "").want(204)
			finish().want(status)
			s.guest().get(at(g, "")).want(404)
		})
	}
}

func TestACancelledRequestStoresNothing(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		guest := s.guest()
		g := guest.create("")
		s.engine.holdNextSearch()
		ctx, cancel := context.WithCancel(t.Context())
		go guest.open(ctx, http.MethodPost, at(g, "/moves"), strings.NewReader(pit(1))) //nolint:errcheck // it is cancelled
		synctest.Wait()
		cancel()
		synctest.Wait()
		contains(t, s.log.String(), "status=499")
		equal(t, "the game", guest.read(g), g)
	})
}

// model is a local game as one caller at a time would see it.
type model struct {
	version  int64
	resigned bool
	position game.Position
	previous *model
}

type call struct {
	action  string
	pit     int
	version int64 // 0 for none
}

type result struct {
	code string
	game *wire.Game
}

func (m model) after(c call) (next model, code string) {
	next = m
	next.version++
	switch over := m.resigned || m.position.Over(); {
	case c.action == "read":
		return m, ""
	case c.version != 0 && c.version != m.version:
		return m, "version_conflict"
	case c.action == "undo" && m.resigned:
		next.resigned = false
	case c.action == "undo" && m.previous == nil:
		return m, "nothing_to_undo"
	case c.action == "undo":
		next.position, next.previous = m.previous.position, m.previous.previous
	case over:
		return m, "game_over"
	case c.action == "resign":
		next.resigned = true
	case !m.position.CanPlay(c.pit):
		return m, "illegal_move"
	default:
		next.position, next.previous = m.position.Play(c.pit, game.Standard).After, &m
	}
	return next, ""
}

var sequential = porcupine.Model{
	Init: func() any { return model{version: 1, position: game.Start(game.UsualPits, 4, game.South)} },
	Step: func(state, input, output any) (bool, any) {
		c, got := input.(call), output.(result)
		next, code := state.(model).after(c)
		if got.code == "version_conflict" && c.version == 0 {
			next, code = state.(model), got.code // any change may lose a race
		}
		return code == got.code && (got.game == nil || got.game.Version == next.version &&
			got.game.Position == next.position.String() && (got.game.Result != nil) == (next.resigned || next.position.Over())), next
	},
	// One version has one state: the answer of the change that made it says which.
	Equal: func(a, b any) bool { return a.(model).version == b.(model).version },
}

func (c caller) perform(g wire.Game, input call) result {
	if input.action == "read" {
		return result{game: new(c.read(g))}
	}
	var fields []string
	if input.action == "moves" {
		fields = append(fields, fmt.Sprintf(`"pit":%d`, input.pit))
	}
	if input.version != 0 {
		fields = append(fields, fmt.Sprintf(`"version":%d`, input.version))
	}
	// An outcome, too, has its game under "game".
	answer := decode[wire.Problem](c.post(at(g, "/"+input.action), "{"+strings.Join(fields, ",")+"}"))
	return result{answer.Code, answer.Game}
}

func TestChangesAreLinearisable(t *testing.T) {
	const clients, calls = 6, 80
	guest := newSite(t).guest()
	g := guest.create(localGame)
	actions := []string{"moves", "moves", "moves", "moves", "moves", "undo", "undo", "undo", "resign", "read"}
	history := make([]porcupine.Operation, clients*calls)
	var clock atomic.Int64
	var running sync.WaitGroup
	for client := range clients {
		running.Go(func() {
			dice, seen := rand.New(rand.NewPCG(7, uint64(client))), int64(1)
			for i := range calls {
				input := call{actions[dice.IntN(len(actions))], 1 + dice.IntN(6), seen * dice.Int64N(2)}
				began := clock.Add(1)
				output := guest.perform(g, input)
				history[client*calls+i] = porcupine.Operation{ClientId: client, Input: input, Output: output, Call: began, Return: clock.Add(1)}
				if output.game != nil {
					seen = output.game.Version
				}
			}
		})
	}
	running.Wait()
	equal(t, "linearisable", porcupine.CheckOperations(sequential, history), true)

	withoutFirst := slices.DeleteFunc(history, func(o porcupine.Operation) bool {
		got := o.Output.(result)
		return got.code == "" && got.game.Version == 2
	})
	equal(t, "linearisable with the first change lost", porcupine.CheckOperations(sequential, withoutFirst), false)
}
