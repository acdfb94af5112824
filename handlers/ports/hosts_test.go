package ports

import "testing"

func TestWhichHostNamesAreAdmitted(t *testing.T) {
	loopback, public := NewHosts("laptop:8080", true, nil), NewHosts(":8080", false, nil)
	listed := NewHosts(":8080", false, []string{" https://Kalah.example/", "play.example:8443"})
	for _, c := range []struct {
		hosts        Hosts
		names        []string
		throughProxy bool
		want         bool
	}{
		{loopback, []string{"", "localhost", "LOCALHOST.:8080", "app.localhost", "127.0.0.1:8080", "[::1]:8080", "[::1]", "laptop:8080"}, false, true},
		{loopback, []string{"other.example", "localhost.other.example", "127.0.0.1.other.example:8080", "notlocalhost"}, false, false},
		{loopback, []string{"kalah.example"}, true, true},
		{public, []string{"other.example"}, false, true},
		{listed, []string{"kalah.example:443", "play.example", "localhost", "192.0.2.1"}, false, true},
		{listed, []string{"other.example", "www.kalah.example"}, false, false},
		{listed, []string{"other.example"}, true, false},
	} {
		for _, name := range c.names {
			if got := c.hosts.Admit(name, c.throughProxy); got != c.want {
				t.Errorf("%+v admits %q (through a proxy: %v): %v", c.hosts, name, c.throughProxy, got)
			}
		}
	}
}
