package wire

//go:generate go run ../../cmd/tools/encoder Game Outcome GameList MoveList Replay Room Pairing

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
// Reflection would be the largest cost of reading a game, so pointers to the
// busiest shapes have methods that are generated from their struct tags.
func Encode(out *bytes.Buffer, shape any) error {
	if text := appendGenerated(out.AvailableBuffer(), shape); text != nil {
		out.Write(text)
		return nil
	}
	return json.MarshalWrite(out, shape)
}

// enclose brackets what was appended from start on. Each item came after a
// comma, so the first comma makes way for the opening bracket.
func enclose(b []byte, start int, opening, closing byte) []byte {
	if len(b) == start {
		return append(b, opening, closing)
	}
	b[start] = opening
	return append(b, closing)
}

func appendObjects[T any](b []byte, items []T, appendItem func(*T, []byte) []byte) []byte {
	start := len(b)
	for i := range items {
		b = appendItem(&items[i], append(b, ','))
	}
	return enclose(b, start, '[', ']')
}

func appendScalars[T any](b []byte, items []T, appendItem func([]byte, T) []byte) []byte {
	return appendObjects(b, items, func(item *T, b []byte) []byte { return appendItem(b, *item) })
}

// appendWord is only for this program's own text, which needs no escaping.
func appendWord(b []byte, word string) []byte { return append(append(append(b, '"'), word...), '"') }

func appendText(b []byte, text string) []byte {
	b, _ = jsontext.AppendQuote(b, text) // the only error is for invalid UTF-8, which is replaced
	return b
}

func appendBool(b []byte, set bool) []byte { return strconv.AppendBool(b, set) }

func appendInt[N int | int64](b []byte, n N) []byte {
	if n >= 0 && n <= 9 { // as most pits and counts are
		return append(b, '0'+byte(n))
	}
	return strconv.AppendInt(b, int64(n), 10)
}

func appendTime(b []byte, at time.Time) []byte {
	return append(at.AppendFormat(append(b, '"'), time.RFC3339Nano), '"')
}
