package main

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"kalah/cmd/internal/client"
	"kalah/cmd/internal/program"
	"kalah/game"
)

// timer times one player's calls on one kind of board. After an error, which it
// keeps, it does nothing, so that a list of calls reads as a list.
type timer struct {
	*client.Conn
	setup game.Setup
	names []string
	took  map[string]*timings
	err   error
}

// routes times every call whose cost depends on the board.
func (b *bench) routes(ctx context.Context) error {
	server, err := b.serve(noLimits)
	if err != nil {
		return err
	}
	var timers []*timer
	for _, setup := range []game.Setup{
		game.UsualSetup, {Pits: 12, SeedsPerPit: 12},
		{Pits: 6, SeedsPerPit: 6, Rule: game.Avalanche}, {Pits: 12, SeedsPerPit: 12, Rule: game.Avalanche},
	} {
		t := &timer{Conn: connect(ctx, server, 1), setup: setup, took: map[string]*timings{}}
		t.time("`POST /players`", t.SignUp)
		t.timeGame(ctx, server)
		t.timeLevel("medium", scaled(b, 100))
		t.timeLevel("hard", scaled(b, 4))
		t.timeRemote(ctx, server)
		if timers = append(timers, t); t.err != nil {
			return t.err
		}
	}

	heading("Routes, one request at a time: the median and the longest (`routes`)",
		"route", "6 pits of 4", "12 pits of 12", "Avalanche, 6 pits of 6", "Avalanche, 12 pits of 12")
	for _, name := range timers[0].names {
		cells := []string{name}
		for _, t := range timers {
			if took := *t.took[name]; len(took) == 1 {
				cells = append(cells, duration(took[0]))
			} else {
				cells = append(cells, duration(took.median())+", "+duration(took.quantile(1)))
			}
		}
		row(cells...)
	}
	fmt.Println("\nA cell with one figure was measured once.")
	return nil
}

func (t *timer) time(name string, work func() error) {
	if t.took[name] == nil {
		t.names, t.took[name] = append(t.names, name), new(timings)
	}
	if t.err == nil {
		t.err = t.took[name].measure(work)
	}
}

// call times a route such as "GET /games/{id}", with the given id and query.
func (t *timer) call(route, id, query, body string) (answer []byte) {
	method, path, _ := strings.Cut(route, " ")
	path = strings.NewReplacer("{id}", id, "{code}", id).Replace(path)
	t.time("`"+route+"`", func() (err error) {
		answer, err = t.Do(method, client.API+path+query, body)
		return err
	})
	return answer
}

// settings returns the JSON of this board, after any other fields.
func (t *timer) settings(fields string) string {
	return fmt.Sprintf(`{%s"pits":%d,"seedsPerPit":%d,"avalanche":%t}`, fields, t.setup.Pits, t.setup.SeedsPerPit, t.setup.Rule == game.Avalanche)
}

func (t *timer) create(fields string) client.Game {
	var outcome struct {
		Game client.Game `json:"game"`
	}
	if answer := t.call("POST /games", "", "", t.settings(fields)); t.err == nil {
		t.err = json.Unmarshal(answer, &outcome)
	}
	return outcome.Game
}

// timeGame plays a random game, and calls its routes all along the way.
func (t *timer) timeGame(ctx context.Context, server *program.Server) {
	start, rule := t.setup.Start(0, game.South), t.setup.Rule
	id, p, moves := t.create(`"opponent":"local",`).ID, start, "&moves="
	for i, pit := range playOut(start, rule, atRandom(1)) {
		t.call("POST /games/{id}/moves", id, "", moveBody(pit))
		p, moves = p.Play(pit, rule).After, fmt.Sprint(moves, pit, ",")
		if i == 2 {
			t.call("POST /games/{id}/hint", id, "", "")
			t.call("GET /analysis", "", positionQuery(p, rule), "")
		}
		if i%5 != 0 || p.Over() {
			continue
		}
		for _, route := range []string{"GET /games/{id}", "GET /games/{id}?format=text", "GET /games/{id}/moves", "GET /players/me/games"} {
			t.call(route, id, "", "")
		}
		t.call("GET /position", "", positionQuery(start, rule)+strings.TrimSuffix(moves, ","), "")
		t.time("`GET /games/{id}/events`, to the first event", func() error {
			watcher := connect(ctx, server, 1)
			defer watcher.Close()
			return follow(watcher, id)
		})
		for _, action := range []string{"resign", "undo", "undo"} {
			t.call("POST /games/{id}/"+action, id, "", "")
		}
		t.call("POST /games/{id}/moves", id, "", moveBody(pit))
	}
	t.call("GET /games/{id}/review", id, "", "")
	t.call("GET /review", "", positionQuery(start, rule)+strings.TrimSuffix(moves, ","), "")
}

// follow opens a game's stream and reads its first event.
func follow(c *client.Conn, id string) error {
	stream, err := c.Events(id)
	if err == nil {
		_, err = stream.Next()
	}
	return err
}

// timeLevel times the computer's whole turn, in positions from the first few
// moves of random games, where Avalanche's turns are longest.
func (t *timer) timeLevel(level string, turns int) {
	for seed := range turns {
		p, choose := t.setup.Start(0, game.South), atRandom(seed)
		for range seed % 8 {
			p = p.Play(choose(p), t.setup.Rule).After
		}
		settings := strings.Replace(hardTurn(forComputer(p), t.setup.Rule), "hard", level, 1)
		t.time("A turn of `"+level+"`", request(t.Conn, "POST", client.API+"/games", settings))
	}
}

// forComputer turns the board round if need be, so that the computer is to move.
func forComputer(p game.Position) game.Position {
	if p.Turn != game.ComputerSide {
		slices.Reverse(p.Rows[:])
		slices.Reverse(p.Stores[:])
		p.Turn = game.ComputerSide
	}
	return p
}

// timeRemote times the calls that bring two players together.
func (t *timer) timeRemote(ctx context.Context, server *program.Server) {
	friend := &timer{Conn: connect(ctx, server, 1), took: t.took}
	friend.time("`POST /players`", friend.SignUp)
	for i := 0; i < 5 && t.err == nil; i++ {
		g := t.create(`"opponent":"remote",`)
		t.time("`POST /games/{id}/join`", request(friend.Conn, "POST", client.GamePath(g.ID)+"/join", fmt.Sprintf(`{"invite":%q}`, g.Invite)))
		t.call("POST /games/{id}/resign", g.ID, "", "")
		t.call("POST /games/{id}/rematch", g.ID, "", "")

		var code string
		t.time("`POST /rooms`", func() (err error) {
			code, err = t.CreateRoom(t.settings(""))
			return err
		})
		t.time("`POST /rooms/{code}/seek`, by two players", func() error { return pair(t.Conn, friend.Conn, code) })
		t.call("GET /rooms/{code}", code, "", "")
	}
	t.call("DELETE /players/me", "", "", "")
}
