package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"kalah/ai/match"
	"kalah/game"
	"kalah/handlers/wire"
)

const (
	// botGrace is allowed for the network, so that a bot may think for all of its time.
	botGrace = 200 * time.Millisecond
	// maxBotAnswer is in bytes.
	maxBotAnswer = 16 << 10
)

// bot is a player behind a URL. Whatever it says is quoted before it is shown,
// so that it cannot drive the terminal.
type bot struct {
	contender
	client  http.Client
	reached bool // it has answered at least once
}

func newBot(who contender, moveTime time.Duration) *bot {
	who.time = moveTime
	return &bot{contender: who, client: http.Client{
		// Following a redirect would let a bot aim requests at other hosts.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

func forfeit(format string, args ...any) error {
	return match.ForfeitError(fmt.Sprintf(format, args...))
}

func (b *bot) Play(ctx context.Context, r match.Request) ([]int, error) {
	ctx, cancel := context.WithTimeout(ctx, b.time+botGrace)
	defer cancel()
	status, body, err := b.ask(ctx, r)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return nil, forfeit("was late: no answer within %v", b.time)
	case err != nil && !b.reached: // a wrong URL should not pass for a weak bot
		return nil, fmt.Errorf("no answer from the bot at %s; is it running? %.200q", b.name, err.Error())
	case err != nil:
		return nil, forfeit("gave no answer: %.200q", err)
	case status/100 != 2:
		return nil, forfeit("answered with status %d: %.80q", status, body)
	case len(body) > maxBotAnswer:
		return nil, forfeit("gave a malformed answer: more than %d bytes", maxBotAnswer)
	}

	var answer wire.BotAnswer
	if json.Unmarshal(bytes.TrimPrefix(body, []byte("\ufeff")), &answer) != nil || answer.Pit == nil {
		return nil, forfeit(`gave a malformed answer: %.80q is not JSON like {"pit": 3}`, body)
	}
	return []int{*answer.Pit}, nil
}

func (b *bot) ask(ctx context.Context, r match.Request) (status int, answer []byte, err error) {
	question, err := json.Marshal(wire.BotRequest{
		Position: r.Position.String(), Board: wire.NewBoard(r.Position), Turn: r.Position.Turn.String(),
		LegalMoves: r.Position.LegalMoves(), EmptyCapture: r.Rule == game.EmptyCapture, TimeMs: b.time.Milliseconds(),
	})
	if err != nil {
		return 0, nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, b.url, bytes.NewReader(question))
	if err != nil {
		return 0, nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	// Never sent, but lets net/http ask again if the bot closed an idle connection.
	request.Header["Idempotency-Key"] = nil

	response, err := b.client.Do(request)
	if err != nil {
		return 0, nil, errors.Unwrap(err) // the cause, without the URL again
	}
	defer response.Body.Close()
	b.reached = true
	answer, err = io.ReadAll(io.LimitReader(response.Body, maxBotAnswer+1))
	return response.StatusCode, answer, err
}
