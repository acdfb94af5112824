package main

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"time"

	"kalah/cmd/internal/client"
	"kalah/game"
)

// caller is one player's connection to a site. Its methods do nothing after an
// error, which is kept, so that a route's steps read as a list.
type caller struct {
	site
	conn   *client.Conn
	sample int // how many came before this one
	took   timings
	err    error
}

// do makes a request that is not timed.
func (c *caller) do(method, path, body string) {
	if c.err == nil {
		c.err = request(c.conn, method, path, body)()
	}
}

func (c *caller) time(method, path, body string) {
	if c.err == nil {
		c.err = c.took.measure(request(c.conn, method, path, body))
	}
}

// create returns a new game in which these pits have been played.
func (c *caller) create(settings string, pits ...byte) (g client.Game) {
	if c.err == nil {
		g, c.err = playLocal(c.conn, settings, pits)
	}
	return g
}

func (c *caller) signUp() {
	if c.err == nil {
		c.err = c.conn.SignUp()
	}
}

// route is one row. prepare runs once for each site, and returns what takes one sample.
type route struct {
	name, size string
	prepare    func(*caller) (sample func())
}

// each is a route that needs no preparation.
func each(name, size string, sample func(*caller)) route {
	return route{name, size, func(c *caller) func() { return func() { sample(c) } }}
}

func page(path string) route {
	return each("GET "+path, "", func(c *caller) { c.time("GET", path, "") })
}

// gameRoutes leave the game as they found it, some moves into longGame.
func gameRoutes(size string, moves int) []route {
	next := moveBody(longGame()[moves])
	on := func(name string, sample func(c *caller, path string)) route {
		return route{name, size, func(c *caller) func() {
			path := client.GamePath(c.create(localGame, longGame()[:moves]...).ID)
			return func() { sample(c, path) }
		}}
	}
	read := func(rest string) route {
		return on("GET /games/{id}"+rest, func(c *caller, path string) { c.time("GET", path+rest, "") })
	}
	return []route{
		read(""), read("?format=text"), read("?after=0"), read("/moves"),
		on("GET /games/{id}/events", func(c *caller, path string) {
			watcher := client.New(c.URL)
			defer watcher.Close()
			c.err = errors.Join(c.err, c.took.measure(func() error {
				_, err := openStream(watcher, path[len(client.GamePath("")):])
				return err
			}))
		}),
		on("POST /games/{id}/moves", func(c *caller, path string) {
			c.time("POST", path+"/moves", next)
			c.do("POST", path+"/undo", "")
		}),
		on("POST /games/{id}/undo", func(c *caller, path string) {
			c.do("POST", path+"/moves", next)
			c.time("POST", path+"/undo", "")
		}),
		on("POST /games/{id}/resign", func(c *caller, path string) {
			c.time("POST", path+"/resign", "")
			c.do("POST", path+"/undo", "")
		}),
	}
}

func playerRoutes(size string, token func(site) string) (routes []route) {
	for _, rest := range []string{"", "/records", "/games?limit=10", "/games?limit=100", "/games?status=playing"} {
		routes = append(routes, each("GET /players/me"+rest, size, func(c *caller) {
			c.conn.Token = token(c.site)
			c.time("GET", client.API+"/players/me"+rest, "")
		}))
	}
	return routes
}

// reply times the computer's first turn after a different opening each time,
// which neither the book nor the hash has seen.
func reply(level string, seedsPerPit, moves int) route {
	return each("POST /games/{id}/reply", fmt.Sprintf("%s, %d seeds, move %d", level, seedsPerPit, moves), func(c *caller) {
		p := positionAfter(seedsPerPit, moves, uint64(c.sample))
		p.Turn = game.North
		g := c.create(fmt.Sprintf(`{"level":%q,"position":%q,"reply":false}`, level, p))
		c.time("POST", client.GamePath(g.ID)+"/reply", "")
	})
}

// routes times everything that does not run a search.
func (b *bench) routes(ctx context.Context) error {
	const api = client.API
	routes := []route{
		page("/healthz"), page("/"), page("/static/main.js"), page("/openapi.yaml"), page("/docs"),
		each("POST /games", "", func(c *caller) { c.time("POST", api+"/games", "") }),
		each("GET /games/{id}", "any stored game", func(c *caller) {
			c.time("GET", client.GamePath(c.Sample[c.sample*389%len(c.Sample)]), "")
		}),
	}
	routes = append(routes, gameRoutes("new game", 0)...)
	routes = append(routes, gameRoutes("100 moves", longMoves)...)
	routes = append(routes, reply("easy", 6, 4), reply("medium", 6, 4),
		each("POST /games/{id}/join", "", func(c *caller) {
			c.signUp()
			g := c.create(`{"opponent":"remote","moveTimeMs":3600000}`)
			c.signUp()
			c.time("POST", client.GamePath(g.ID)+"/join", fmt.Sprintf(`{"invite":%q}`, g.Invite))
		}),
		each("POST /players", "", func(c *caller) { c.time("POST", api+"/players", "") }),
		each("PATCH /players/me", "a tenth of all games", func(c *caller) {
			c.conn.Token = c.Many
			c.time("PATCH", api+"/players/me", fmt.Sprintf(`{"name":"Player %d"}`, c.sample))
		}),
		each("DELETE /players/me", "one game", func(c *caller) {
			c.signUp()
			c.create("")
			c.time("DELETE", api+"/players/me", "")
		}),
	)
	routes = append(routes, playerRoutes("10 games", func(s site) string { return s.Few })...)
	routes = append(routes, playerRoutes("a tenth of all games", func(s site) string { return s.Many })...)
	return b.timeRoutes(ctx, "Every route, one request at a time (medians)", routes, b.Time/4)
}

// searches times the routes that think.
func (b *bench) searches(ctx context.Context) error {
	hint := func(size string, seedsPerPit, moves int) route {
		return each("POST /games/{id}/hint", size, func(c *caller) {
			g := c.create(fmt.Sprintf(`{"opponent":"local","position":%q}`, positionAfter(seedsPerPit, moves, uint64(100+c.sample))))
			c.time("POST", client.GamePath(g.ID)+"/hint", "")
		})
	}
	analysis := func(size string, seedsPerPit, moves int) route {
		return each("GET /analysis", size, func(c *caller) {
			p := positionAfter(seedsPerPit, moves, uint64(200+c.sample))
			c.time("GET", client.API+"/analysis?position="+url.QueryEscape(p.String()), "")
		})
	}
	review := func(size, settings string, pits func(seed uint64) []byte) route {
		return each("GET /games/{id}/review", size, func(c *caller) {
			c.time("GET", client.GamePath(c.create(settings, pits(uint64(c.sample))...).ID)+"/review", "")
		})
	}
	return b.timeRoutes(ctx, "Routes that search (medians)", []route{
		reply("hard", 4, 10), reply("hard", 6, 4),
		hint("4 seeds, move 10", 4, 10), hint("6 seeds, move 4", 6, 4),
		analysis("4 seeds, move 10", 4, 10), analysis("6 seeds, move 4", 6, 4),
		review("3 seeds", `{"opponent":"local","seedsPerPit":3}`, func(seed uint64) []byte { return randomGame(game.Start(game.UsualPits, 3, game.South), seed) }),
		review(fmt.Sprintf("6 seeds, %d moves", len(longGame())), localGame, func(uint64) []byte { return longGame() }),
	}, 2*b.Time)
}

// timeRoutes samples each route on the small and the large database in turn.
func (b *bench) timeRoutes(ctx context.Context, title string, routes []route, perRoute time.Duration) error {
	sites, err := b.serveBothSizes(ctx)
	if err != nil {
		return err
	}
	heading(title, "route", "case", count(smallStore)+" games stored", count(b.Stored), "ratio")
	for _, r := range routes {
		small, large, err := r.sample(sites, perRoute)
		if err := errors.Join(err, ctx.Err()); err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
		row("`"+r.name+"`", r.size, duration(small), duration(large), fmt.Sprintf("%.2f", float64(large)/float64(small)))
	}
	return nil
}

func (r route) sample(sites [2]site, length time.Duration) (small, large time.Duration, err error) {
	const maxSamples = 100 // more would make the small database a large one
	var callers [2]caller
	var samplers [2]func()
	for i, site := range sites {
		callers[i] = caller{site: site, conn: client.New(site.URL)}
		defer callers[i].conn.Close()
		callers[i].signUp()
		samplers[i] = r.prepare(&callers[i])
	}
	for n, began := 0, time.Now(); n == 0 || n < maxSamples && time.Since(began) < length; n++ {
		for _, i := range []int{n % 2, 1 - n%2} {
			callers[i].sample = n
			samplers[i]()
		}
	}
	return callers[0].took.median(), callers[1].took.median(), errors.Join(callers[0].err, callers[1].err)
}
