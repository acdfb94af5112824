// Package tournament runs a round robin that is kept in a folder, so that it can resume.
package tournament

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"time"

	"kalah/ai/match"
	"kalah/game"
	"kalah/handlers/bots"
	"kalah/handlers/bots/report"
	"kalah/handlers/wire"
)

// Plan is the tournament that is asked for.
type Plan struct {
	Dir      string
	Players  []bots.Spec
	Settings match.Settings
	AnySeed  bool // Settings.Seed was not chosen, and gives way to that of an earlier run
	BotTime  time.Duration
	Server   url.URL // for links
}

// Tournament is a plan and the games that have been played of it.
type Tournament struct {
	report.Tournament
	folder *folder
	played map[int]bool // by number
}

// Open begins a tournament, or resumes it. It refuses a folder that holds another.
func Open(ctx context.Context, plan Plan) (*Tournament, error) {
	players, err := nameApart(plan.Players)
	if err != nil {
		return nil, err
	}
	folder, err := openFolder(plan.Dir)
	if err != nil {
		return nil, err
	}
	if plan.AnySeed && len(folder.recorded) > 0 {
		plan.Settings.Seed = folder.saved.RandomSeed
	}
	t := &Tournament{folder: folder, played: map[int]bool{}}
	t.Title, t.Settings, t.Server = filepath.Base(plan.Dir), plan.Settings, plan.Server
	settings := wire.Tournament{
		MatchSettings: report.NewSettings(t.Settings), Games: t.Settings.Games, BotTimeMs: plan.BotTime.Milliseconds(), Players: players,
	}
	for _, opening := range t.Settings.Openings {
		settings.Openings = append(settings.Openings, opening.String())
	}
	for _, player := range players {
		t.Names = append(t.Names, player.Name)
	}

	if conflict := folder.conflict(settings); conflict != "" {
		err = fmt.Errorf("%s holds another tournament: %s (see %s); repeat its command to resume it, or choose another folder with --out",
			plan.Dir, conflict, settingsFile)
	} else if err = t.adoptRecorded(ctx); err == nil {
		err = folder.begin(settings)
	}
	if err != nil {
		return nil, errors.Join(err, folder.close())
	}
	return t, nil
}

// nameApart numbers the copies of a player that was given no name, and refuses any other shared name.
func nameApart(specs []bots.Spec) (players []wire.TournamentPlayer, _ error) {
	if len(specs) < 2 {
		return nil, errors.New("a tournament needs at least two players")
	}
	taken := map[string]bool{}
	for _, spec := range specs {
		name := spec.Name
		for number := 2; taken[name] && spec.Name == spec.What; number++ {
			name = fmt.Sprintf("%s (%d)", spec.Name, number)
		}
		if taken[name] {
			return nil, fmt.Errorf("two players are named %s", name)
		}
		taken[name], players = true, append(players, wire.TournamentPlayer{Name: name, What: spec.What})
	}
	return players, nil
}

// adoptRecorded counts the games of earlier runs, each of which must be a different one of the schedule.
func (t *Tournament) adoptRecorded(ctx context.Context) error {
	left := slices.SortedStableFunc(slices.Values(t.folder.recorded), func(a, b report.Recorded) int { return a.Number - b.Number })
	for scheduled := range t.Settings.Schedule(len(t.Names)) {
		if len(left) == 0 || ctx.Err() != nil {
			break
		}
		g, names := left[0], [2]string{t.Names[scheduled.Entrants[game.South]], t.Names[scheduled.Entrants[game.North]]}
		ended := g.Final.Over() || g.Forfeit != ""
		if g.Number == scheduled.Number && g.Names == names && g.Opening == scheduled.Opening && g.Rule == scheduled.Rule && ended {
			g.Entrants = scheduled.Entrants
			t.Games, t.played[g.Number], left = append(t.Games, g.Game), true, left[1:]
		}
	}
	if len(left) > 0 && ctx.Err() == nil {
		return fmt.Errorf("game %d in %s is there twice, or is from another tournament", left[0].Number, t.folder.path(gamesFile))
	}
	return ctx.Err()
}

// Try tries the entrants that have games to play. Those that fail are left out
// of this run, and their faults are in Faults.
func (t *Tournament) Try(ctx context.Context, arena match.Arena) error {
	games := make([]int, len(t.Names))
	for _, g := range t.Games {
		games[g.Entrants[game.South]]++
		games[g.Entrants[game.North]]++
	}
	t.Faults = arena.Try(ctx, func(entrant int) bool { return games[entrant] < t.Settings.Games*(len(t.Names)-1) })
	working := 0
	for _, fault := range t.Faults {
		if fault == nil {
			working++
		} else if !match.IsForfeit(fault) {
			return fault
		}
	}
	t.Unplayed = t.Settings.Total(working)
	for _, g := range t.Games {
		if t.canPlay(g) {
			t.Unplayed--
		}
	}
	return nil
}

func (t *Tournament) canPlay(g match.Game) bool {
	return t.Faults[g.Entrants[game.South]] == nil && t.Faults[g.Entrants[game.North]] == nil
}

// Play plays the games that are left after Try, and tells ended of each. It
// writes the reports even if it is cut short.
func (t *Tournament) Play(ctx context.Context, arena match.Arena, ended func(match.Game)) error {
	left := func(yield func(match.Game) bool) {
		for g := range t.Settings.Schedule(len(t.Names)) {
			if !t.played[g.Number] && t.canPlay(g) && !yield(g) {
				return
			}
		}
	}
	err := arena.PlayAll(ctx, left, func(g match.Game) error {
		if err := t.folder.record(report.GameLine(g, t.Names)); err != nil {
			return err
		}
		t.Games, t.Unplayed = append(t.Games, g), t.Unplayed-1
		ended(g)
		return nil
	})
	if len(t.Games) == 0 && err == nil {
		return errors.New("fewer than two of the players work")
	}
	t.Standings = match.Standings(len(t.Names), t.Games)
	return errors.Join(err, t.folder.writeReport(standingsFile, t.WriteCSV), t.folder.writeReport(pageFile, t.WriteHTML))
}

// Close lets another run have the folder.
func (t *Tournament) Close() error { return t.folder.close() }
