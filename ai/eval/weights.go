package eval

import (
	"bytes"
	"embed"
	"encoding/binary"
	"fmt"
	"io"
	"sync"

	"kalah/game"
)

//go:embed weights
var weightFiles embed.FS

var embedded = [...]func() *Model{
	game.Standard:     sync.OnceValue(func() *Model { return mustLoad(game.Standard) }),
	game.EmptyCapture: sync.OnceValue(func() *Model { return mustLoad(game.EmptyCapture) }),
}

// For returns the trained model for a rule.
func For(rule game.Rule) *Model { return embedded[rule]() }

// FileName names a rule's file in the weights folder.
func FileName(rule game.Rule) string { return rule.String() + ".bin" }

func mustLoad(rule game.Rule) *Model {
	data, err := weightFiles.ReadFile("weights/" + FileName(rule))
	model := NewModel()
	if err == nil {
		err = model.Decode(data)
	}
	if err != nil {
		panic(fmt.Sprintf("the embedded weights do not fit this build: %v", err))
	}
	return model
}

// eachRow visits every row of weights, in the order of the file.
func (m *Model) eachRow(visit func(row []int16) error) error {
	for _, net := range []Net{m.Value, m.Cost} {
		for b := range net {
			groups := [][][BlockWidth]int16{net[b].Out[:]}
			for input := range Inputs {
				groups = append(groups, net[b].In[input][:])
			}
			for _, rows := range groups {
				for r := range rows {
					if err := visit(rows[r][:]); err != nil {
						return err
					}
				}
			}
		}
	}
	return nil
}

// Encode writes the weights as little-endian 16-bit integers.
func (m *Model) Encode(w io.Writer) error {
	return m.eachRow(func(row []int16) error { return binary.Write(w, binary.LittleEndian, row) })
}

// Decode reads what Encode wrote.
func (m *Model) Decode(data []byte) error {
	reader := bytes.NewReader(data)
	err := m.eachRow(func(row []int16) error { return binary.Read(reader, binary.LittleEndian, row) })
	if err == nil && reader.Len() > 0 {
		return fmt.Errorf("%d bytes follow the weights", reader.Len())
	}
	return err
}
