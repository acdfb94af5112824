package limits

import (
	"math"
	"os"
	"runtime/debug"
	"time"
)

// MostStreams is the largest number of streams that an operator may allow.
const MostStreams = 10_000_000

const day = 24 * time.Hour

// Settings are the few figures that an operator chooses. Each zero rate turns its
// limit off, and zero Requests lift every limit on a client.
type Settings struct {
	// Requests, Games and Players are for one client in a second.
	Requests, Games, Players float64
	// DiskMB is for one client in a day.
	DiskMB float64
	// Streams and the engine's Threads are for the whole server.
	Streams, Threads int
}

// Config derives every limit from the settings.
func (s Settings) Config() Config {
	// Beside the streams there is room for the 314 searches that each thread
	// admits, and for short requests.
	connections := s.Streams*lightWeight + 500*max(s.Threads, 2)*busyWeight
	if s.Requests == 0 {
		return Config{Streams: Capacity{Total: s.Streams}, Connections: Capacity{Total: connections}}
	}
	// Four fifths of a day's bytes may come at once, so that a bot can play flat
	// out for an hour. The rest is what comes back in a day.
	perSecond := s.DiskMB * 1e6 / 5 / day.Seconds()
	return Config{
		Requests: withBurst(s.Requests, 2*time.Second),
		Games:    withBurst(s.Games, 10*time.Second),
		Players:  withBurst(s.Players, time.Minute), // a class signs up all at once
		Disk:     withBurst(perSecond, 4*day),
		// A whole class can mistype a code three times. After that, a day's guesses
		// have one chance in 75 million of finding a given room.
		Guesses:     withBurst(1.0/6, 10*time.Minute),
		Streams:     Capacity{Total: s.Streams, PerClient: (s.Streams + 1) / 2},
		Connections: Capacity{Total: connections, PerClient: (connections + 1) / 2},
	}
}

// withBurst lets so much time's worth of a rate come at once.
func withBurst(perSecond float64, worth time.Duration) Rate {
	return Rate{PerSecond: perSecond, Burst: int(min(max(1, math.Round(perSecond*worth.Seconds())), math.MaxInt/2))}
}

// PaceCollector fits Go's garbage collector to the limits, unless the operator has
// set GOGC or GOMEMLIMIT. Garbage may grow freely while the server is quiet, and
// is collected sooner as the connections near their capacity.
func (c Config) PaceCollector() {
	const rest = 28 << 20 // garbage and the runtime; the engine's tables are not on Go's heap
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(400)
		debug.SetMemoryLimit(rest + int64(c.Connections.Total)*weightBytes)
	}
}
