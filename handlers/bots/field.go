package bots

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"time"

	"kalah/ai"
	"kalah/ai/match"
	"kalah/game"
	"kalah/handlers/bots/process"
)

// grace is allowed for the network or the pipe, so that a bot may think for all of its time.
const grace = 200 * time.Millisecond

// Times are what a bot is allowed.
type Times struct {
	Move  time.Duration
	Start time.Duration // more for a program's first answer, and for a trial
}

// forMove returns the time that a bot is told it has.
func (t Times) forMove(r match.Request) time.Duration { return within(t.Move, r) }

// forAnswer returns the time after which a bot is late.
func (t Times) forAnswer(r match.Request, starting bool) time.Duration {
	if starting || r.Trial {
		return t.forMove(r) + t.Start + grace
	}
	return t.forMove(r) + grace
}

func within(usual time.Duration, r match.Request) time.Duration {
	if r.Limit > 0 {
		return min(usual, r.Limit)
	}
	return usual
}

// Options says how players are run.
type Options struct {
	Times
	LogDir string
	// OpenEngine is called for each entrant that is the computer, so that none
	// finds another's search in its hash.
	OpenEngine func(context.Context, game.Level) (*ai.Engine, error)
}

// Field is the entrants of a match or a tournament, and what they hold open.
type Field struct {
	Entrants []*match.Entrant

	engines []*ai.Engine
	logs    []*process.Log
	turns   map[string]chan struct{} // by URL
}

// Open prepares the players. A program is not started until it is asked to move.
func Open(ctx context.Context, specs []Spec, options Options) (*Field, error) {
	f := &Field{turns: map[string]chan struct{}{}}
	for _, spec := range specs {
		newPlayer, err := f.prepare(ctx, spec, options)
		if err != nil {
			return nil, errors.Join(err, f.Close())
		}
		f.Entrants = append(f.Entrants, &match.Entrant{Name: spec.Name, NewPlayer: newPlayer})
	}
	return f, nil
}

func (f *Field) prepare(ctx context.Context, spec Spec, options Options) (func() match.Player, error) {
	switch spec.kind {
	case computerKind:
		engine, err := options.OpenEngine(ctx, spec.level)
		if err != nil {
			return nil, err
		}
		f.engines = append(f.engines, engine)
		return func() match.Player { return computer{engine, spec.level, spec.time} }, nil
	case randomKind:
		return func() match.Player { return randomMover{} }, nil
	case endpointKind:
		if f.turns[spec.url] == nil {
			f.turns[spec.url] = make(chan struct{}, 1)
		}
		bot := &endpoint{url: spec.url, times: options.Times, turn: f.turns[spec.url], client: http.Client{CheckRedirect: RefuseRedirects}}
		return func() match.Player { return bot }, nil
	default:
		log := &process.Log{Path: filepath.Join(options.LogDir, fmt.Sprintf("%d-%s.log", len(f.Entrants)+1, FileName(spec.Name)))}
		f.logs = append(f.logs, log)
		return func() match.Player {
			if spec.kind == agentKind {
				return &agent{child: child{command: spec.command, log: log}, times: options.Times}
			}
			return &program{child: child{command: spec.command, log: log}, times: options.Times}
		}, nil
	}
}

// HasLogs reports whether any player is a program, whose standard error goes to a log.
func (f *Field) HasLogs() bool { return len(f.logs) > 0 }

// Close ends every program and frees every engine.
func (f *Field) Close() (err error) {
	var closing sync.WaitGroup
	for _, entrant := range f.Entrants {
		closing.Go(entrant.Close)
	}
	closing.Wait()
	for _, log := range f.logs {
		log.Close()
	}
	for _, engine := range f.engines {
		err = errors.Join(err, engine.Close())
	}
	return err
}

var notInFileNames = regexp.MustCompile(`[^\pL\pN]+`)

// FileName returns as much of a name as is safe in the name of a file.
func FileName(name string) string {
	return fmt.Sprintf("%.40s", strings.Trim(notInFileNames.ReplaceAllString(name, "-"), "-"))
}
