package wire

import (
	"bytes"

	"github.com/go-json-experiment/json"
)

// Encode writes a shape as one line of JSON, without the line's end. A nil list
// is written as an empty one.
func Encode(out *bytes.Buffer, shape any) error { return json.MarshalWrite(out, shape) }
