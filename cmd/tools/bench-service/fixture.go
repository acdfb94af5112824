package main

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"kalah/cmd/internal/program"
	"kalah/game"
	"kalah/storage"
)

const (
	smallStore    = 1000
	fewGames      = 10
	gamesOfOthers = 20 // each
)

// fixture describes a database filled with finished games.
type fixture struct {
	Games int `json:"games"`
	// Tokens of the player with ten games, and of the one with a tenth of all.
	Few  string `json:"few"`
	Many string `json:"many"`
	// LastOfMany is the id of that player's newest game.
	LastOfMany string `json:"lastOfMany"`
	// Sample holds ids from all over the file.
	Sample []string `json:"sample"`
}

// site is a server on its own copy of a fixture.
type site struct {
	*program.Server
	fixture
}

// prepare fills --dir, so that later runs spend their time on measuring.
func (b *bench) prepare(ctx context.Context) error {
	_, err := b.serveBothSizes(ctx)
	return err
}

func (b *bench) serveBothSizes(ctx context.Context) (sites [2]site, err error) {
	for i, games := range []int{smallStore, b.Stored} {
		if sites[i], err = b.serveStored(ctx, games); err != nil {
			break
		}
	}
	return sites, err
}

// serveStored starts a server with this many games, and waits until it is idle.
func (b *bench) serveStored(ctx context.Context, games int) (s site, err error) {
	dir := filepath.Join(b.Dir, fmt.Sprint("games-", games))
	description := filepath.Join(dir, "fixture.json")
	if _, err := os.Stat(description); err != nil {
		if err := fill(ctx, dir, description, games); err != nil {
			return s, err
		}
	}
	text, err := os.ReadFile(description)
	if err := errors.Join(err, json.Unmarshal(text, &s.fixture)); err != nil {
		return s, err
	}
	if s.Server, err = b.newServer(); err != nil {
		return s, err
	}
	if err := copySynced(filepath.Join(dir, storage.FileName), s.Database()); err != nil {
		return s, err
	}
	return s, startIdle(s.Server)
}

// copySynced leaves no dirty pages for the server's first commit to pay for.
func copySynced(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	if err := os.Mkdir(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	target, err := os.Create(to)
	if err != nil {
		return err
	}
	// Copying a page at a time gives the file's cache the shape that bbolt's own
	// writes would. Large writes leave large blocks there, which slow every commit.
	_, err = io.CopyBuffer(struct{ io.Writer }{target}, struct{ io.Reader }{source}, make([]byte, os.Getpagesize()))
	return errors.Join(err, target.Sync(), target.Close())
}

// fill writes through package storage, which is much quicker than playing.
func fill(ctx context.Context, dir, description string, games int) error {
	fmt.Fprintf(os.Stderr, "storing %s games\n", count(games))
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	store, err := storage.Open(dir, storage.Config{})
	if err != nil {
		return err
	}
	f := fixture{Games: games, Few: rand.Text(), Many: rand.Text()}
	if err := errors.Join(f.store(ctx, store), store.Close()); err != nil {
		return err
	}
	text, err := json.Marshal(f)
	if err != nil {
		return err
	}
	return os.WriteFile(description, text, 0o600)
}

func (f *fixture) store(ctx context.Context, store *storage.Store) error {
	// A player is stored along with their first game.
	newPlayer := func(token string) (game.Player, func() error) {
		player := game.Player{ID: store.NewID(), Name: game.DefaultName}
		return player, sync.OnceValue(func() error { return store.CreatePlayer(player, token) })
	}
	few, storeFew := newPlayer(f.Few)
	many, storeMany := newPlayer(f.Many)
	other, storeOther := newPlayer(rand.Text())

	writers, failed := errgroup.WithContext(ctx)
	writers.SetLimit(2000) // enough to fill every commit
	for i := 0; i < f.Games && failed.Err() == nil; i++ {
		id, owner, storeOwner := store.NewID(), other, storeOther
		switch {
		case i%10 == 0:
			owner, storeOwner, f.LastOfMany = many, storeMany, id.String()
		case i%(f.Games/fewGames) == 1:
			owner, storeOwner = few, storeFew
		case i%gamesOfOthers == gamesOfOthers-1:
			other, storeOther = newPlayer(rand.Text())
		}
		if i%max(f.Games/smallStore, 1) == 0 {
			f.Sample = append(f.Sample, id.String())
		}
		writers.Go(func() error {
			start := game.Start(game.UsualPits, 4, game.South)
			pits := randomGame(start, uint64(i))
			g, err := game.New(id, game.Settings{Level: game.Levels[i%len(game.Levels)], Start: start}, owner, game.ID{}, game.Moment{Wall: time.Now()})
			if err := errors.Join(err, g.Restore(pits), storeOwner()); err != nil {
				return err
			}
			g.Version += int64(len(pits))
			return store.Save(game.ChangeFrom(&game.Game{}, &g))
		})
	}
	return errors.Join(writers.Wait(), ctx.Err())
}
