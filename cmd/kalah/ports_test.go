package main

import (
	"net/http"
	"testing"

	"kalah/cmd/internal/client"
)

func TestIdleConnectionsKeepNobodyOut(t *testing.T) {
	ports := ports{failed: make(chan error, 1), maxConnections: 3}
	defer ports.drain()
	url, err := ports.open(t.Context(), &http.Server{Handler: http.HandlerFunc(func(http.ResponseWriter, *http.Request) {})}, "127.0.0.1:0", "--addr")
	for i := 0; i < 10 && err == nil; i++ {
		conn := client.New(url)
		defer conn.Close()
		_, err = conn.Do(http.MethodGet, "/", "")
	}
	if err != nil {
		t.Fatal(err)
	}
}
