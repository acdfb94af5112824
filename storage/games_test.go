package storage

import (
	"bytes"
	"os"
	"testing"
	"testing/synctest"
	"time"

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
	fails(t, "the second save", s.Save(&stale, stale.Tally()), ErrChanged)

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
		"pointing off the file": func(page []byte) { copy(page[pageHeader:], bytes.Repeat([]byte{0, 0, 0, 0x20}, 64)) },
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

func (s testStore) erase(player game.Player) {
	s.t.Helper()
	must(s.t, s.ErasePlayer(player.ID))
	s.eraseGames(player, func([]game.ID) {})
}

func (s testStore) eraseGames(player game.Player, afterCommit func(changed []game.ID)) {
	s.t.Helper()
	for {
		changed, done, err := s.EraseGames(player.ID)
		must(s.t, err)
		if afterCommit(changed); done {
			return
		}
	}
}

func TestErasingManyGamesTakesShortCommitsAndSurvivesARestart(t *testing.T) {
	count := 100_000
	if testing.Short() {
		count = 1000
	}
	s := openNew(t)
	ada, bob := s.addPlayer("Ada"), s.addPlayer("Bob")
	s.addMany(ada, count)
	kept := s.addGame(bob, local)
	must(t, s.ErasePlayer(ada.ID))
	_, err := s.PlayerByToken(HashToken("Ada"))
	fails(t, "the token", err, ErrNoPlayer)
	fails(t, "a new game", s.Save(s.unsaved(ada, local), game.Records{}), ErrNoPlayer)

	s = s.reopen()
	s.db.NoSync = true // a thousand syncs would only slow the test
	erasing, err := s.Erasing()
	must(t, err)
	equal(t, "erasing", erasing, []game.ID{ada.ID})
	largest := 0
	s.eraseGames(ada, func(changed []game.ID) {
		largest = max(largest, len(changed))
		s.save(kept)
	})
	equal(t, "the most games in one commit", largest, eraseBatch)
	equal(t, "keys", s.sizes(), map[string]int{"games": 1, "seats": 1, "players": 1, "tokens": 1})
	s.holds(kept)
}

func TestErasingBothPlayersOfARemoteGameLeavesNothing(t *testing.T) {
	for _, atOnce := range []bool{false, true} {
		s := openNew(t)
		ada, bob := s.addPlayer("Ada"), s.addPlayer("Bob")
		g := s.addGame(ada, game.Settings{Opponent: game.Remote, MoveTime: time.Hour})
		must(t, g.Join(bob, g.Invite, s.Now()))
		s.save(g)
		equal(t, "clocks", s.sizes()["clocks"], 1)

		if atOnce {
			must(t, s.ErasePlayer(bob.ID))
			s.erase(ada)
			s.eraseGames(bob, func([]game.ID) {})
		} else {
			s.erase(ada)
			equal(t, "keys for one", s.sizes(), map[string]int{"games": 1, "seats": 1, "players": 1, "tokens": 1})
			s.erase(bob)
		}
		equal(t, "keys", s.sizes(), map[string]int{})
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
