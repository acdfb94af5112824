package bots

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"kalah/ai/match"
)

// endpoint is a bot behind a URL.
type endpoint struct {
	url    string
	times  Times
	client http.Client
	// turn is held for each request. A bot with one thread would otherwise spend
	// the time of one game on another.
	turn chan struct{}
}

// RefuseRedirects is an http.Client's CheckRedirect. Following a redirect would
// let whoever answers aim requests at other hosts.
func RefuseRedirects(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }

func (e *endpoint) Play(ctx context.Context, r match.Request) (answer match.Answer, _ error) {
	question, err := encodeRequest(r, e.times.forMove(r))
	if err != nil {
		return answer, err
	}
	select {
	case e.turn <- struct{}{}:
		defer func() { <-e.turn }()
	case <-ctx.Done():
		return answer, ctx.Err()
	}

	began, allowed := time.Now(), e.times.forAnswer(r, false)
	ctx, cancel := context.WithTimeout(ctx, allowed)
	defer cancel()
	status, body, err := e.post(ctx, question)
	answer.Took = time.Since(began)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		err = match.Forfeitf("was late: no answer within %v", allowed-grace)
	case err != nil:
		err = match.Forfeitf("gave no answer (%.200q); is it running?", err)
	case status/100 != 2:
		err = match.Forfeitf("answered with status %d: %.80q", status, body)
	case len(body) > maxAnswer:
		err = errTooLong
	default:
		answer.Pits, err = decodeAnswer(body)
	}
	return answer, err
}

func (e *endpoint) post(ctx context.Context, question []byte) (status int, answer []byte, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, e.url, bytes.NewReader(question))
	if err != nil {
		return 0, nil, errors.Unwrap(err)
	}
	request.Header.Set("Content-Type", "application/json")
	// Never sent, but lets net/http ask again if the bot closed an idle connection.
	request.Header["Idempotency-Key"] = nil

	response, err := e.client.Do(request)
	if err != nil {
		return 0, nil, errors.Unwrap(err) // the cause, without the URL again
	}
	defer response.Body.Close()
	answer, err = io.ReadAll(io.LimitReader(response.Body, maxAnswer+1))
	return response.StatusCode, answer, err
}

func (e *endpoint) Close() { e.client.CloseIdleConnections() }
