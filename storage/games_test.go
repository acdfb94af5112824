package storage

import (
	"bytes"
	"errors"
	"os"
	"testing"
	"testing/synctest"

	bolt "go.etcd.io/bbolt"

	"kalah/game"
)

func TestAStaleSaveChangesNeitherTheGameNorTheRecords(t *testing.T) {
	s := openNew(t)
	ada := s.addPlayer("Ada")
	g := s.addGame(ada, game.Settings{Level: game.Hard})
	must(t, g.Resign(ada.ID, s.Now()))
	stale := *g
	s.save(g)
	fails(t, "the second save", s.Save(game.Change{Game: &stale, Records: stale.Tally()}), game.ErrChanged)

	s = s.reopen()
	s.holds(g)
	records, err := s.Records(ada.ID)
	must(t, err)
	equal(t, "records", records, game.Records{game.Hard: {Losses: 1}})
	equal(t, "keys", s.sizes(), map[string]int{"games": 1, "seats": 1, "players": 1, "tokens": 1, "records": 1})
}

func TestUndoneMovesTakeNoSpace(t *testing.T) {
	s := openNew(t)
	g := s.unsaved(game.Player{}, local)
	g.Assisted = true
	size := len(encodeGame(g))
	for range 1000 {
		must(t, g.Play(game.ID{}, 1, s.Now()))
		must(t, g.Undo(s.Now()))
	}
	equal(t, "bytes added by a longer version number", len(encodeGame(g))-size, 1)
}

func TestALoadedGameOutlivesItsPages(t *testing.T) {
	s := openNew(t)
	g := s.addGame(s.addPlayer("Ada"), local)
	must(t, s.move(g))
	loaded, err := s.Game(g.ID)
	must(t, err)
	must(t, s.Close()) // which unmaps the file
	equal(t, "the game", loaded, *g)
}

func TestNewGamesComeFirstAfterTheClockIsSetBack(t *testing.T) {
	s := openNew(t)
	ada := s.addPlayer("Ada")
	older := s.addGame(ada, local)
	must(t, s.Close())
	synctest.Test(t, func(t *testing.T) { // where it is the year 2000
		s := openIn(t, s.dir)
		newer := s.addGame(ada, local)
		equal(t, "games", s.list(ada), []game.Game{*newer, *older})
	})
}

func TestOneUnreadableGameSparesTheRest(t *testing.T) {
	s := openNew(t)
	ada := s.addPlayer("Ada")
	good, bad := s.addGame(ada, local), s.addGame(ada, local)
	value := encodeGame(bad)
	value[9] ^= 1
	s.overwrite(gamesTable, s.keyOf(bad.ID), value)

	s = s.reopen()
	_, err := s.Game(bad.ID)
	fails(t, "reading it", err, errDamaged)
	fails(t, "changing it", s.move(bad), errDamaged)
	must(t, s.move(good))
	equal(t, "the list", s.list(ada), []game.Game{*good})
	s.erase(ada)
	equal(t, "keys after erasing", s.sizes(), map[string]int{})
}

func TestADamagedPageSparesTheRest(t *testing.T) {
	const pageHeader = 16
	for name, damage := range map[string]func(page []byte){
		"zeroed":                func(page []byte) { clear(page) },
		"pointing off the file": func(page []byte) { copy(page[pageHeader:], bytes.Repeat([]byte{0, 0, 0, 0x08}, 64)) },
	} {
		s := openNew(t)
		bad := s.addGame(game.Player{}, local)
		s.addMany(game.Player{}, 500)
		good, path := s.addGame(game.Player{}, local), s.db.Path()

		file, err := os.ReadFile(path)
		must(t, err)
		for page := range len(file) / os.Getpagesize() {
			if page := file[page*os.Getpagesize():][:os.Getpagesize()]; bytes.Contains(page, encodeGame(bad)) {
				damage(page)
			}
		}
		_, err = s.file.WriteAt(file, 0) // while it is open, as a start would refuse it
		must(t, err)

		_, err = s.Game(bad.ID)
		fails(t, name+": reading", err, errDamaged)
		fails(t, name+": changing", s.move(bad), errDamaged)
		must(t, s.move(good))
	}
}

// erase removes a player with all their games. What erasure keeps is the service's affair.
func (s testStore) erase(player game.Player) {
	s.t.Helper()
	must(s.t, s.BeginErasure(player.ID))
	s.eraseGames(player.ID)
}

func (s testStore) eraseGames(player game.ID) {
	s.t.Helper()
	for {
		ids, err := s.GamesToErase(player, 128)
		must(s.t, err)
		if len(ids) == 0 {
			must(s.t, s.EndErasure(player))
			return
		}
		changes := make([]game.Change, len(ids))
		for i, id := range ids {
			changes[i] = game.Change{Game: &game.Game{ID: id}, Remove: true, Leaver: player}
		}
		must(s.t, s.Save(changes...))
	}
}

func TestAnOpenReaderDoesNotStallAGrowingFile(t *testing.T) {
	if growsToMapping {
		t.Skip("this system maps only as much as the file holds")
	}
	s := openNew(t)
	must(t, s.db.View(func(tx *bolt.Tx) error {
		s.addMany(game.Player{}, 20_000) // would wait for ever on a remap
		equal(t, "the reader's games", tx.Bucket(tableNames[gamesTable]).Stats().KeyN, 0)
		return nil
	}))
}

func TestARefusalOfOneChangeWritesNoneOfItsCommit(t *testing.T) {
	s := openNew(t)
	ada, bob := s.addPlayer("Ada"), s.addPlayer("Bob")
	room := game.Room{Code: "7K3M01XD", Host: ada.ID, Options: game.Options{Opponent: game.Remote}}
	must(t, s.CreateRoom(room))
	fails(t, "a second room with its code", s.CreateRoom(room), game.ErrChanged)
	must(t, s.EditRoom(room.Code, func(room *game.Room, members []game.Member) error {
		return errors.Join(room.Admit(&members[0]), room.Admit(&members[1]))
	}, ada.ID, bob.ID))
	room, members, err := s.Room(room.Code, ada.ID, bob.ID)
	must(t, err)
	paired, err := room.Pair(s.NewID(), &members[0], &members[1], s.Now())
	must(t, err)
	stale := s.addGame(ada, local)
	stale.Revision++

	// A refusal shares its transaction with the changes that are accepted.
	changes := []game.Change{game.ChangeFrom(&game.Game{}, &paired), {Game: stale}}
	must(t, s.submit(&write{apply: func(tx *tables) error {
		fails(t, "the commit", tx.save(changes, [][]byte{encodeGame(&paired), encodeGame(stale)}), game.ErrChanged)
		return nil
	}}))
	roomNow, membersNow, games, err := s.WholeRoom(room.Code)
	must(t, err)
	equal(t, "the room", []any{roomNow, membersNow, len(games), len(s.list(bob))}, []any{room, members, 0, 0})
}
