package wire

import (
	"bytes"
	"strconv"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Encode writes a shape as one line of JSON, without the line's end. A nil list
// is written as an empty one.
//
// Reflection would be the largest cost of reading a game, so games are written
// by hand. A test holds the result to what the struct tags say.
func Encode(out *bytes.Buffer, shape any) error {
	text := jsonText(out.AvailableBuffer())
	switch shape := shape.(type) {
	case *Game:
		out.Write(text.game(shape))
	case *GameList:
		text = list(text.raw(`{"games":`), shape.Games, jsonText.game)
		out.Write(text.optionalWord(`,"nextCursor":`, shape.NextCursor).raw("}"))
	case *Outcome:
		out.Write(text.raw(`{"game":`).game(&shape.Game).raw(`,"moves":`))
		defer out.WriteByte('}')
		return json.MarshalWrite(out, shape.Moves)
	default:
		return json.MarshalWrite(out, shape)
	}
	return nil
}

// jsonText is JSON in the making. Its methods append some syntax, then a value.
type jsonText []byte

func (t jsonText) raw(syntax string) jsonText { return append(t, syntax...) }

func (t jsonText) number(syntax string, n int64) jsonText {
	return strconv.AppendInt(t.raw(syntax), n, 10)
}

func (t jsonText) flag(syntax string, set bool) jsonText {
	return strconv.AppendBool(t.raw(syntax), set)
}

// word is only for this program's own text, which needs no escaping.
func (t jsonText) word(syntax, word string) jsonText {
	return t.raw(syntax).raw(`"`).raw(word).raw(`"`)
}

func (t jsonText) optionalWord(syntax, word string) jsonText {
	if word == "" {
		return t
	}
	return t.word(syntax, word)
}

func (t jsonText) time(syntax string, at time.Time) jsonText {
	return append(at.AppendFormat(t.raw(syntax).raw(`"`), time.RFC3339Nano), '"')
}

func list[T any](t jsonText, items []T, write func(jsonText, *T) jsonText) jsonText {
	t = t.raw("[")
	for i := range items {
		if i > 0 {
			t = t.raw(",")
		}
		t = write(t, &items[i])
	}
	return t.raw("]")
}

func (t jsonText) numbers(syntax string, numbers []int) jsonText {
	return list(t.raw(syntax), numbers, func(t jsonText, n *int) jsonText { return t.number("", int64(*n)) })
}

func (t jsonText) game(g *Game) jsonText {
	t = t.word(`{"id":`, g.ID).number(`,"version":`, g.Version).word(`,"status":`, g.Status).
		optionalWord(`,"turn":`, g.Turn).numbers(`,"legalMoves":`, g.LegalMoves)
	t = list(t.raw(`,"previews":`), g.Previews, jsonText.preview)
	t = t.raw(`,"board":{"south":`).row(&g.Board.South).raw(`,"north":`).row(&g.Board.North).
		word(`},"position":`, g.Position).word(`,"start":`, g.Start)
	t = list(t.raw(`,"history":`), g.History, jsonText.ply).flag(`,"canUndo":`, g.CanUndo)
	if g.Result != nil {
		t = t.word(`,"result":{"winner":`, g.Result.Winner).word(`,"reason":`, g.Result.Reason).raw("}")
	}
	t = t.word(`,"opponent":`, g.Opponent).optionalWord(`,"level":`, g.Level).
		flag(`,"emptyCapture":`, g.EmptyCapture).flag(`,"assisted":`, g.Assisted).raw(`,"players":`).seats(g.Players)
	t = list(t.raw(`,"you":`), g.You, func(t jsonText, side *string) jsonText { return t.word("", *side) })
	t = t.optionalWord(`,"invite":`, g.Invite)
	if g.RemainingMs != nil {
		t = t.number(`,"moveTimeMs":`, g.MoveTimeMs).number(`,"remainingMs":`, *g.RemainingMs)
	}
	return t.time(`,"createdAt":`, g.CreatedAt).time(`,"updatedAt":`, g.UpdatedAt).raw("}")
}

func (t jsonText) row(row *Row) jsonText {
	return t.numbers(`{"pits":`, row.Pits[:]).number(`,"store":`, int64(row.Store)).raw("}")
}

func (t jsonText) ply(ply *Ply) jsonText {
	return append(t.raw(`{"side":"`).raw(ply.Side).raw(`","pit":`), '0'+byte(ply.Pit), '}')
}

func (t jsonText) preview(p *Preview) jsonText {
	return t.number(`{"pit":`, int64(p.Pit)).raw(`,"lands":`).ply((*Ply)(&p.Lands)).
		flag(`,"extraTurn":`, p.ExtraTurn).number(`,"captured":`, int64(p.Captured)).raw("}")
}

func (t jsonText) seats(seats Seats) jsonText {
	t = t.raw("{")
	if seats.South != nil {
		t = t.raw(`"south":`).player(seats.South)
	}
	if seats.South != nil && seats.North != nil {
		t = t.raw(",")
	}
	if seats.North != nil {
		t = t.raw(`"north":`).player(seats.North)
	}
	return t.raw("}")
}

func (t jsonText) player(player *Player) jsonText {
	// The only error is for invalid UTF-8, which is replaced.
	t, _ = jsontext.AppendQuote(t.word(`{"id":`, player.ID).raw(`,"name":`), player.Name)
	return t.raw("}")
}
