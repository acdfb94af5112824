package ports

import (
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// Hosts are the host names that a port answers to. A page from another site can
// point its own name at this machine (DNS rebinding), and the Host header is
// then the only sign that it is a stranger. The zero Hosts admit every name.
type Hosts struct {
	names []string
	// loopback and listed are the two reasons to refuse the other names.
	loopback, listed bool
}

// NewHosts returns the names of a port, with any that the operator has listed.
func NewHosts(address Address, loopback bool, listed []string) Hosts {
	hosts := Hosts{names: []string{hostName(string(address))}, loopback: loopback, listed: len(listed) > 0}
	for _, name := range listed {
		hosts.names = append(hosts.names, hostName(name))
	}
	return hosts
}

// Admit reports whether a request may name this host. A trusted proxy passes on
// the site's public name, which is known here only if it is listed.
func (h Hosts) Admit(host string, throughProxy bool) bool {
	if !h.listed && (!h.loopback || throughProxy) {
		return true
	}
	// No stranger can make an IP address or a name under localhost their own.
	name := hostName(host)
	_, notIP := netip.ParseAddr(name)
	return notIP == nil || name == "" || name == "localhost" || strings.HasSuffix(name, ".localhost") || slices.Contains(h.names, name)
}

// hostName takes the name out of a Host header, or of a site as people write it.
func hostName(text string) string {
	if _, rest, hasScheme := strings.Cut(text, "://"); hasScheme {
		text = rest
	}
	site := url.URL{Host: strings.Trim(text, " /")}
	return strings.TrimSuffix(strings.ToLower(site.Hostname()), ".")
}
