package limits

// Record is a kind of thing that a request adds to the data file.
type Record int

// The records.
const (
	Move   Record = iota // a request to move, which pays for each Ply once it knows how many
	Ply                  // one move in a game's history
	Seat                 // a player's place in a game that exists
	Game                 // without its moves
	Player               // or another token or a link for one
	Room                 // without its members
	Seek                 // a place in a room, and half a game there
)

// Bytes is the most by which a record grows the file, with its index entries
// and the half of each page that bbolt leaves empty. The "disk" section of
// bench-service compares these with the real file.
func (r Record) Bytes() int {
	return [...]int{Move: 0, Ply: 3, Seat: 180, Game: 400, Player: 600, Room: 1000, Seek: 550}[r]
}

// MayStore refuses a client that has used its share of the disk, or that makes
// games or players too quickly.
func (l *Limiter) MayStore(client string, record Record) error {
	needed := max(record.Bytes(), Ply.Bytes())
	if record != Move && l.disk != nil {
		// The last of the share is kept for finishing the games in progress.
		needed += l.disk.rate.Burst / 50
	}
	if err := l.disk.require(client, needed); err != nil {
		return err
	}
	switch record {
	case Game, Room:
		return l.games.take(client)
	case Player:
		return l.players.take(client)
	default:
		return nil
	}
}

// Stored charges a client for the records that it has added.
func (l *Limiter) Stored(client string, record Record, count int) {
	l.disk.spend(client, count*record.Bytes())
}
