package storage

import (
	"bytes"
	"reflect"
	"testing"
	"time"

	"kalah/game"
)

func FuzzDecodeGame(f *testing.F) {
	for _, name := range []string{"format-1", "format-2"} {
		must(f, openFixture(f, name).view(always, func(t *tables) error {
			return t.in(gamesTable).ForEach(func(_, sealed []byte) error {
				value, err := unseal(sealed)
				f.Add(bytes.Clone(value))
				return err
			})
		}))
	}
	f.Fuzz(func(t *testing.T, value []byte) {
		// The checksum is added here, or the fuzzer would get no further than that.
		g, err := decodeGame(seal(value[:len(value):len(value)]))
		if err != nil {
			fails(t, "decoding", err, errDamaged)
			return
		}
		again, err := decodeGame(encodeGame(&g))
		must(t, err)
		if g.Position() != again.Position() || string(encodeGame(&g)) != string(encodeGame(&again)) {
			t.Errorf("%+v came back as %+v", g, again)
		}

		// Whatever is accepted must be safe to show and to play on.
		for _, move := range g.Moves(0) {
			move.Steps()
		}
		if _, err := game.ParsePosition(g.Position().String()); err != nil {
			t.Error(err)
		}
		g.Tally()
		if g.CanUndo() {
			must(t, g.Undo(game.Moment{}))
		}
	})
}

func TestEveryFlippedBitOrCutIsNoticed(t *testing.T) {
	s := openNew(t)
	value := encodeGame(s.unsaved(game.Player{ID: s.NewID()}, local))
	for bit := range 8 * len(value) {
		value[bit/8] ^= 1 << (bit % 8)
		_, err := decodeGame(value)
		fails(t, "a flipped bit", err, errDamaged)
		value[bit/8] ^= 1 << (bit % 8)
		_, err = decodeGame(value[:bit/8])
		fails(t, "a cut", err, errDamaged)
	}
}

// filled returns a value in which no exported field is zero, and few are alike.
func filled[T any]() (value T) {
	var n int64
	var fill func(reflect.Value)
	fill = func(v reflect.Value) {
		n++
		switch field := v.Addr().Interface().(type) {
		case *time.Time:
			*field = time.UnixMilli(n).UTC()
		case *game.Position:
			*field = game.NewPosition([]int{200, 1}, []int{3, 4}, game.North)
		case *game.ID:
			*field = game.ID{byte(n)}
		case *bool:
			*field = true
		default:
			switch v.Kind() {
			case reflect.Pointer:
				v.Set(reflect.New(v.Type().Elem()))
				fill(v.Elem())
			case reflect.Struct:
				for _, field := range v.Fields() {
					if field.CanSet() {
						fill(field)
					}
				}
			case reflect.Array:
				for i := range v.Len() {
					fill(v.Index(i))
				}
			case reflect.String:
				v.SetString("Zoë")
			case reflect.Uint8: // an enumeration
				v.SetUint(1)
			default:
				v.Set(reflect.ValueOf(1 + n%game.MaxPits).Convert(v.Type()))
			}
		}
	}
	fill(reflect.ValueOf(&value).Elem())
	return value
}

func comesBack[T any](t *testing.T, value T, fields func(*coder, *T)) {
	t.Helper()
	got, err := decode(encode(&value, fields), fields)
	must(t, err)
	equal(t, "what was read", got, value)
}

// A field that is added to a type fails this test until codec.go has it too.
func TestEveryFieldIsStored(t *testing.T) {
	g, room, member := filled[game.Game](), filled[game.Room](), filled[game.Member]()
	// These are in the key, or belong to the player, or have no meaning in a room.
	g.ID, g.Names, room.Code, room.Options.Level, member.Player, member.Joined = game.ID{}, [2]string{}, "", nil, game.Player{}, false
	comesBack(t, g, func(c *coder, g *game.Game) { gameFields(c, g, nil) })
	comesBack(t, room, roomFields)
	comesBack(t, member, memberFields)
	comesBack(t, filled[game.Records](), recordsFields)
	comesBack(t, filled[game.Pass](), passFields)
	comesBack(t, game.Room{Options: game.Options{Deal: new(game.EvenDeal), Seed: new(int64(0))}}, roomFields)
}
