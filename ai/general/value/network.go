// Package value is the general search's static evaluation: a small network that
// estimates, on a board of any size, how many of the seeds in play the mover will gain.
package value

import (
	"embed"
	"encoding/binary"
	"fmt"
	"io"
	"math/rand/v2"
	"sync"

	"github.com/viterin/vek/vek32"

	"kalah/game"
)

const hiddenUnits = 64

// Network has one hidden layer of rectified units. Its output is what the
// mover gains above half of the seeds in play.
type Network struct {
	In  [featureCount][hiddenUnits]float32
	Out [hiddenUnits]float32
}

// NewNetwork returns a network that has learned nothing.
func NewNetwork(random *rand.Rand) *Network {
	n := new(Network)
	for unit := range n.Out {
		n.Out[unit] = float32(unit%2)*0.4 - 0.2
		for feature := range n.In {
			n.In[feature][unit] = float32(random.NormFloat64()) * 0.05
		}
	}
	return n
}

// Encode writes the weights as little-endian floats.
func (n *Network) Encode(w io.Writer) error { return binary.Write(w, binary.LittleEndian, n) }

// FileName names a rule's file in the weights folder. The two capture rules share a network.
func FileName(rule game.Rule) string {
	if rule == game.Avalanche {
		return "any-board-avalanche.bin"
	}
	return "any-board-captures.bin"
}

//go:embed weights
var weightFiles embed.FS

var (
	captures  = sync.OnceValue(func() *Network { return mustLoad(game.Standard) })
	avalanche = sync.OnceValue(func() *Network { return mustLoad(game.Avalanche) })
)

// For returns the trained network for a rule.
func For(rule game.Rule) *Network {
	if rule == game.Avalanche {
		return avalanche()
	}
	return captures()
}

func mustLoad(rule game.Rule) *Network {
	n := new(Network)
	data, _ := weightFiles.ReadFile("weights/" + FileName(rule)) // a missing file is too short
	if used, err := binary.Decode(data, binary.LittleEndian, n); err != nil || used != len(data) {
		panic(fmt.Sprintf("the embedded %s does not fit this build", FileName(rule)))
	}
	return n
}

// Evaluator runs a network for one goroutine.
type Evaluator struct {
	Network *Network

	active   []uint16 // the features of the last position
	features [maxActive]uint16
	hidden   [hiddenUnits]float32
}

// Gain estimates the mover's share of a position's seeds in play, which the caller has counted.
func (e *Evaluator) Gain(p *game.Position, rule game.Rule, seeds int) float32 {
	if seeds == 0 {
		return 0
	}
	return min(max(float32(seeds)/2+e.run(p, rule), 0), float32(seeds))
}

func (e *Evaluator) run(p *game.Position, rule game.Rule) float32 {
	e.active = appendFeatures(e.features[:0], p, rule)
	e.hidden = e.Network.In[e.active[0]]
	for _, feature := range e.active[1:] {
		vek32.Add_Inplace(e.hidden[:], e.Network.In[feature][:])
	}
	vek32.MaximumNumber_Inplace(e.hidden[:], 0)
	return vek32.Dot(e.hidden[:], e.Network.Out[:])
}

// Learn takes a step of gradient descent towards a running position's gain, and
// returns by how much the network was off. The loss is Huber's, so that the
// large errors on the fullest boards do not drown the rest.
func (e *Evaluator) Learn(p *game.Position, rule game.Rule, gain, rate float32) (miss float32) {
	const largestPull = 2
	miss = gain - float32(p.InPlay())/2 - e.run(p, rule)
	step := rate * min(max(miss, -largestPull), largestPull)
	for unit, activation := range e.hidden {
		out := &e.Network.Out[unit]
		if activation > 0 {
			e.hidden[unit] = step * *out // now the change to the unit's inputs
		}
		// The output weights get a smaller step, as every position moves them.
		*out += step * activation / 16
	}
	for _, feature := range e.active {
		vek32.Add_Inplace(e.Network.In[feature][:], e.hidden[:])
	}
	return miss
}
