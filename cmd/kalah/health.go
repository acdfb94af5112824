package main

import (
	"context"
	"fmt"
	"net/http"
	"time"
)

// healthCmd lets an image that holds only this binary check itself.
type healthCmd struct {
	addressFlag
}

func (c *healthCmd) Run(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.Addr.URL()+"/healthz", nil)
	if err != nil {
		return err
	}
	// A Transport of its own ignores the environment's proxy.
	response, err := new(http.Transport).RoundTrip(request)
	if err != nil {
		return fmt.Errorf("no answer from %s: %w", c.Addr.URL(), err)
	}
	if response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s answered %s", request.URL, response.Status)
	}
	_ = response.Body.Close()
	return err
}
