package eval

import (
	"bytes"
	"embed"
	"encoding/binary"
	"fmt"
	"io"
	"sync"

	"kalah/ai/packed"
	"kalah/game"
)

// Role is what a network is for.
type Role string

// Each rule has a network in each role.
const (
	// Value turns a ValueInput into an Estimate.
	Value Role = "value"
	// ProofCost turns a CostInput into a Forecast.
	ProofCost Role = "cost"
)

// Name identifies a network.
type Name struct {
	Rule game.Rule
	Role Role
}

// File returns the name of the network's file in the weights folder.
func (n Name) File() string { return fmt.Sprintf("%dpits-%s-%s.bin", packed.Pits, n.Rule, n.Role) }

// New returns a network of the right width whose weights are all zero.
func (n Name) New() Net {
	if n.Role == Value {
		return make(Net, 2)
	}
	return make(Net, 1)
}

//go:embed weights
var weightFiles embed.FS

var embedded = func() map[Name]func() Net {
	nets := map[Name]func() Net{}
	for _, rule := range game.Rules {
		for _, role := range []Role{Value, ProofCost} {
			nets[Name{rule, role}] = sync.OnceValue(Name{rule, role}.mustLoad)
		}
	}
	return nets
}()

// Trained returns the embedded network, which is decoded on first use.
func Trained(rule game.Rule, role Role) Net { return embedded[Name{rule, role}]() }

func (n Name) mustLoad() Net {
	data, err := weightFiles.ReadFile("weights/" + n.File())
	var net Net
	if err == nil {
		net, err = n.Decode(data)
	}
	if err != nil {
		panic(fmt.Sprintf("the embedded %s does not fit this build: %v", n.File(), err))
	}
	return net
}

// A file is this line, then the rows of weights as little-endian 16-bit integers.
func (n Name) header() string {
	return fmt.Sprintf("kalah network pits=%d rule=%s role=%s\n", packed.Pits, n.Rule, n.Role)
}

// rows lists every row of weights, in the order of the file.
func (n Net) rows() (rows [][]int16) {
	for b := range n {
		for output := range Outputs {
			rows = append(rows, n[b].Out[output][:])
		}
		for input := range Inputs {
			for count := range Counts {
				rows = append(rows, n[b].In[input][count][:])
			}
		}
	}
	return rows
}

// Encode writes a network's file.
func (n Name) Encode(w io.Writer, net Net) error {
	_, err := io.WriteString(w, n.header())
	for _, row := range net.rows() {
		if err == nil {
			err = binary.Write(w, binary.LittleEndian, row)
		}
	}
	return err
}

// Decode reads what Encode wrote for the same name.
func (n Name) Decode(data []byte) (Net, error) {
	net := n.New()
	data, named := bytes.CutPrefix(data, []byte(n.header()))
	if rows := net.rows(); !named || len(data) != len(rows)*binary.Size(rows[0]) {
		return nil, fmt.Errorf("it is not a whole file with the header %q", n.header())
	}
	for _, row := range net.rows() {
		size, _ := binary.Decode(data, binary.LittleEndian, row) // the length has been checked
		data = data[size:]
	}
	return net, nil
}
