package ports

import (
	"fmt"
	"net"
	"strconv"
	"strings"
)

// Address is a host and a port, or empty.
type Address string

// UnmarshalText takes a port alone to be on this machine only.
func (a *Address) UnmarshalText(text []byte) error {
	given := strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(string(text)), "http://"), "/")
	if _, err := strconv.ParseUint(given, 10, 16); err == nil {
		given = "127.0.0.1:" + given
	}
	if _, _, err := net.SplitHostPort(given); err != nil && given != "" {
		return fmt.Errorf("%q is not a host and a port, as in 127.0.0.1:8080", text)
	}
	*a = Address(given)
	return nil
}

// URL says where to reach the address from this machine.
func (a Address) URL() string {
	host, port, _ := net.SplitHostPort(string(a))
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	return "http://" + net.JoinHostPort(host, port)
}
