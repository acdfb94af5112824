package bots

import (
	"bytes"
	"encoding/json"
	"time"

	"kalah/ai/match"
	"kalah/handlers/wire"
)

// An endpoint and a program get the same request, and give the same answer.
// Whatever a bot says is quoted before it is shown, so that it cannot drive the terminal.

// maxAnswer is in bytes. The Kalah Game Protocol has the same limit for a line.
const maxAnswer = 16 << 10

var errTooLong = match.Forfeitf("gave a malformed answer: more than %d bytes", maxAnswer)

func encodeRequest(r match.Request, allowed time.Duration) ([]byte, error) {
	return json.Marshal(wire.NewBotRequest(r.GameID, r.Position, r.Rule, allowed))
}

func decodeAnswer(text []byte) (pits []int, _ error) {
	var answer wire.BotAnswer
	if json.Unmarshal(bytes.TrimPrefix(text, []byte("\ufeff")), &answer) != nil || answer.Pit == nil {
		return nil, match.Forfeitf(`gave a malformed answer: %.80q is not JSON like {"pit": 3}`, text)
	}
	return []int{*answer.Pit}, nil
}
