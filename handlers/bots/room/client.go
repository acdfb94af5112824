package room

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"kalah/game"
	"kalah/handlers/bots"
	"kalah/handlers/wire"
)

const (
	// A long poll answers within 25 seconds, so a longer silence is a dead connection.
	callTime = 35 * time.Second
	// The waits between tries are short, as the clock may be running.
	firstWait, longestWait = 100 * time.Millisecond, time.Second
	maxResponse            = 8 << 20
)

// client calls a server's API.
type client struct {
	server url.URL
	token  string
	notify func(format string, args ...any)
}

var httpClient = http.Client{Timeout: callTime, CheckRedirect: bots.RefuseRedirects}

// refusal is an answer that is not a success.
type refusal struct {
	wire.Problem
	retryAfter time.Duration
}

func (r *refusal) Error() string { return bots.Printable(fmt.Sprintf("%.300s", r.Detail)) }

// refusedWith returns the code of a refusal, and nothing for another error.
func refusedWith(err error) game.Code {
	if refused, ok := errors.AsType[*refusal](err); ok {
		return game.Code(refused.Code)
	}
	return ""
}

// call repeats a request until the server has answered it for good. That is
// safe, as reads and seeks change nothing twice and every move carries its version.
func (c *client) call(ctx context.Context, method, path string, body, answer any) error {
	for wait := firstWait; ; wait = min(2*wait, longestWait) {
		err := c.callOnce(ctx, method, path, body, answer)
		refused, answered := errors.AsType[*refusal](err)
		if err == nil || answered && refused.Status != http.StatusTooManyRequests && refused.Status < http.StatusInternalServerError {
			if wait != firstWait {
				c.notify("the server answers again")
			}
			return err
		}
		if wait == firstWait && ctx.Err() == nil {
			c.notify("waiting for the server: %v", err)
		}
		pause := wait
		if answered {
			pause = max(wait, refused.retryAfter)
		}
		if err := sleep(ctx, pause); err != nil {
			return err
		}
	}
}

func (c *client) callOnce(ctx context.Context, method, path string, body, answer any) (err error) {
	var sent []byte
	if body != nil {
		if sent, err = json.Marshal(body); err != nil {
			return err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, c.server.String()+"/api/v1"+path, bytes.NewReader(sent))
	if err != nil {
		return errors.Unwrap(err) // the cause, without a URL that may hold a password
	}
	request.Header.Set("Content-Type", "application/json")
	if c.token != "" {
		request.Header.Set("Authorization", "Bearer "+c.token)
	}
	response, err := httpClient.Do(request)
	if err != nil {
		return errors.Unwrap(err)
	}
	defer response.Body.Close()

	decoder := json.NewDecoder(io.LimitReader(response.Body, maxResponse))
	if response.StatusCode/100 == 2 {
		if err := decoder.Decode(answer); err != nil {
			return fmt.Errorf("its answer is not Kalah's: %.200q", err.Error())
		}
		return nil
	}
	seconds, _ := strconv.Atoi(response.Header.Get("Retry-After"))
	refused := &refusal{retryAfter: time.Duration(seconds) * time.Second}
	if decoder.Decode(&refused.Problem) != nil || refused.Code == "" {
		refused.Detail = fmt.Sprintf("it answers with status %d, and not as Kalah does", response.StatusCode)
	}
	refused.Status = response.StatusCode
	return refused
}

func sleep(ctx context.Context, wait time.Duration) error {
	select {
	case <-time.After(wait):
	case <-ctx.Done():
	}
	return ctx.Err()
}
