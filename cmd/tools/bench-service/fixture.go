package main

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"kalah/cmd/internal/program"
	"kalah/game"
	"kalah/storage"
)

// serveStored starts a server on a file that was filled through package storage,
// which is much quicker than playing.
func (b *bench) serveStored(fill func(*storage.Store) error) (*program.Server, error) {
	server, err := b.prepare(noLimits)
	if err != nil {
		return nil, err
	}
	store, err := storage.Open(server.DataDir(), storage.Config{})
	if err != nil {
		return nil, err
	}
	if err := errors.Join(fill(store), store.Close()); err != nil {
		return nil, err
	}
	return server, startIdle(server)
}

func storePlayer(store *storage.Store) (game.Player, error) {
	player := game.Player{ID: store.NewID(), Name: game.DefaultName}
	return player, store.CreatePlayer(player, rand.Text())
}

func now() game.Moment { return game.Moment{Wall: time.Now()} }

// storeGames stores about so many finished random games, twenty for each player.
func storeGames(ctx context.Context, store *storage.Store, games int) error {
	const writers, gamesEach = 500, 20
	return together(writers, func(writer int) error {
		start := game.UsualSetup.Start(0, game.South)
		var pits []byte
		for _, pit := range playOut(start, game.Standard, atRandom(writer)) {
			pits = append(pits, byte(pit))
		}
		for next := writer * gamesEach; next < games; next += writers * gamesEach {
			owner, err := storePlayer(store)
			for range gamesEach {
				g, errNew := game.New(store.NewID(), game.Settings{Start: start}, owner, game.ID{}, now())
				g.Version += int64(len(pits))
				err = errors.Join(err, errNew, g.Restore(pits))
				err = errors.Join(err, store.Save(game.ChangeFrom(&game.Game{}, &g)))
			}
			if err := errors.Join(err, ctx.Err()); err != nil {
				return err
			}
		}
		return nil
	})
}

// storeRoom stores a room in which each pair of members has finished so many games.
func storeRoom(ctx context.Context, store *storage.Store, code game.RoomCode, pairs, rounds int) error {
	host, errHost := storePlayer(store)
	room, err := game.NewRoom(code, "", host, game.Options{Deal: new(game.EvenDeal)}, now())
	if err := errors.Join(errHost, err, store.CreateRoom(room)); err != nil {
		return err
	}
	return together(pairs, func(int) error {
		a, errA := storePlayer(store)
		b, errB := storePlayer(store)
		err := errors.Join(errA, errB, store.EditRoom(code, func(room *game.Room, members []game.Member) error {
			return errors.Join(room.Admit(&members[0]), room.Admit(&members[1]))
		}, a.ID, b.ID))
		for i := 0; i < rounds && err == nil; i++ {
			g, errPair := room.Pair(store.NewID(), &game.Member{Player: a}, &game.Member{Player: b}, now())
			err = errors.Join(errPair, store.Save(game.ChangeFrom(&game.Game{}, &g)))
			running := g
			err = errors.Join(err, ctx.Err(), g.Resign(g.Seats[i%2], now()))
			err = errors.Join(err, store.Save(game.ChangeFrom(&running, &g)))
		}
		return err
	})
}
