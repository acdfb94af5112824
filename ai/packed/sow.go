package packed

import "kalah/game"

// Sowing is what emptying one pit does, before any capture. It depends only on
// the pit and its seeds, so every sowing is worked out once.
type Sowing struct {
	own, other Row   // added to each row; own also takes the seeds out of the pit
	lastPit    Row   // mask of the mover's pit that takes the last seed, if one does
	banked     uint8 // seeds that fall in the mover's store
	last       uint8 // place of the last seed: own pits 1 to 6, the store, then the other row
	facing     uint8 // shift of the pit opposite lastPit
}

// sowings is indexed by pit and seeds, and sized so that lookups need no bounds check.
var sowings [8][128]Sowing

// store is the store's place on the mover's lap.
const store = Pits + 1

func init() {
	// One long move shows the order in which places take seeds.
	var path []int
	for _, step := range Position(MaxSeeds+2*Pits, 1).Play(1, game.Standard).Steps() {
		if step.Type == game.StepSow {
			path = append(path, int(step.Side)*store+step.Pit)
		}
	}
	for pit := 1; pit <= Pits; pit++ {
		for seeds := 1; seeds <= MaxSeeds; seeds++ {
			sowings[pit][seeds] = newSowing(pit, path[pit-1:][:seeds])
		}
	}
}

// newSowing empties a pit into these places.
func newSowing(pit int, places []int) Sowing {
	s := Sowing{own: -(Row(len(places)) << pitShift(pit))}
	for _, place := range places {
		switch s.last = uint8(place); {
		case place < store:
			s.own += 1 << pitShift(place)
		case place == store:
			s.banked++
		default:
			s.other += 1 << pitShift(place-store)
		}
	}
	if last := int(s.last); last < store {
		s.lastPit, s.facing = 0xff<<pitShift(last), uint8(pitShift(store-last))
	}
	return s
}

// Sow returns the sowing of one of the row's pits, which must hold seeds.
func (r Row) Sow(pit int) *Sowing { return &sowings[pit&7][r>>pitShift(pit)&127] }

// Again reports whether the last seed falls in the mover's store.
func (s *Sowing) Again() bool { return s.last == store }

// Spread drops the seeds, and returns both rows and the seeds that reached the store.
func (s *Sowing) Spread(own, other Row) (_, _ Row, banked int) {
	return own + s.own, other + s.other, int(s.banked)
}

// EndsAlone reports whether, in the mover's row as Spread left it, the last
// seed lies in a pit that was empty. Only then can the move capture.
func (s *Sowing) EndsAlone(own Row) bool {
	return s.lastPit != 0 && own&s.lastPit&(0xfe*onePerPit) == 0
}

// Capture applies the capture rule to the rows that Spread left, and returns
// them with the seeds taken. It is written to compile without branches, which
// a search could not predict.
func (s *Sowing) Capture(own, other Row, rule game.Rule) (_, _ Row, captured int) {
	last, facing := own&s.lastPit, other>>(s.facing&63)&0xff
	if last&(0xfe*onePerPit) != 0 {
		last = 0
	}
	if facing|Row(rule) == 0 {
		last = 0
	}
	taken := facing + 1
	if last == 0 {
		facing, taken = 0, 0
	}
	return own - last, other - facing<<(s.facing&63), int(taken)
}

// Ended reports whether these rows end the game. Each side then keeps the
// seeds in its own row.
func Ended(own, other Row) bool { return min(own, other) == 0 }
