package handlers

import (
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"kalah/game"
	"kalah/storage/storagetest"
)

func TestAFullDiskIsA503AndCostsNobodyTheGame(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		ada, _, g := s.pair(tenSeconds)
		mend := storagetest.FailWrites(t, s.dir)
		ada.post(at(g, "/moves"), pit(1)).refused(503, "unavailable", "disk is full")
		ada.post(games, "").refused(503, "unavailable", "no new games")
		ada.do(http.MethodDelete, me, "").refused(503, "unavailable")
		time.Sleep(time.Hour + 5*time.Second)
		synctest.Wait()
		equal(t, "version", ada.read(g).Version, g.Version)

		mend()
		ada.act(g, "moves", pit(1))
		ada.create("")
		time.Sleep(11 * time.Second)
		equal(t, "the clock runs again", ada.read(g).Status, "finished")
	})
}

func TestAnErasureGoesOnAfterARestartAndAFullDisk(t *testing.T) {
	inBubble(t, func(t *testing.T, s *site) {
		ada := s.player("Ada")
		g := ada.create("")
		must(t, s.store.BeginErasure(game.ParseID(ada.ID)))
		s.stop()

		s.open()
		mend := storagetest.FailWrites(t, s.dir)
		s.serve()
		time.Sleep(time.Minute)
		synctest.Wait()
		s.guest().get(at(g, "")).want(200)
		mend()
		time.Sleep(2 * time.Second)
		s.guest().get(at(g, "")).want(404)
	})
}
