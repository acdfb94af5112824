package limits

import (
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// Proxies are the peers whose X-Forwarded-For is believed.
type Proxies []netip.Prefix

// ParseProxies reads addresses and ranges.
func ParseProxies(texts []string) (proxies Proxies, _ error) {
	for _, text := range texts {
		text = strings.TrimSpace(text)
		prefix, err := netip.ParsePrefix(text)
		if ip := parseAddress(text); ip.IsValid() {
			prefix, err = ip.Prefix(ip.BitLen())
		}
		if err != nil {
			return nil, fmt.Errorf("the trusted proxy %q is not an IP address or a range such as 10.0.0.0/8", text)
		}
		proxies = append(proxies, prefix)
	}
	return proxies, nil
}

func (p Proxies) include(ip netip.Addr) bool {
	return slices.ContainsFunc(p, func(proxy netip.Prefix) bool { return proxy.Contains(ip) })
}

// Sender returns the nearest address on a request's way that is not a proxy's.
// Each proxy appends its own peer, so whatever comes before that may be forged.
// Echo's extractor would give up at an entry with a port, as Azure's have.
func (p Proxies) Sender(r *http.Request) netip.Addr {
	sender := parseAddress(r.RemoteAddr)
	for rest := strings.Join(r.Header["X-Forwarded-For"], ","); rest != "" && p.include(sender); {
		comma := strings.LastIndexByte(rest, ',')
		previous := parseAddress(rest[comma+1:])
		if !previous.IsValid() {
			break
		}
		sender, rest = previous, rest[:max(comma, 0)]
	}
	return sender
}

// parseAddress reads an IP address, with or without a port.
func parseAddress(text string) netip.Addr {
	text = strings.TrimSpace(text)
	withPort, err := netip.ParseAddrPort(text)
	ip := withPort.Addr()
	if err != nil {
		ip, _ = netip.ParseAddr(strings.Trim(text, "[]")) // the zero Addr stands for an error
	}
	return ip.Unmap().WithZone("")
}

// clientAt names the client at an address. One IPv6 host commands a whole /64.
func clientAt(ip netip.Addr) string {
	if ip.Is6() {
		return netip.PrefixFrom(ip, 64).Masked().String()
	}
	return ip.String()
}
