package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"kalah/handlers/wire"
)

// healthCmd lets an image that holds only this binary check itself.
type healthCmd struct {
	addressFlag
}

func (c *healthCmd) Run(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.Addr.URL()+"/readyz", nil)
	if err != nil {
		return err
	}
	// A Transport of its own ignores the environment's proxy.
	response, err := new(http.Transport).RoundTrip(request)
	if err != nil {
		return fmt.Errorf("no answer from %s: %w", c.Addr.URL(), err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		var problem wire.Problem
		_ = json.NewDecoder(response.Body).Decode(&problem) // the status is reason enough without it
		err = fmt.Errorf("%s answered %s: %q", request.URL, response.Status, problem.Detail)
	}
	return err
}
