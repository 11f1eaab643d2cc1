package server

import (
	"errors"
	"net"
	"net/netip"
	"slices"
	"time"

	"github.com/pires/go-proxyproto"
)

// proxyWait is how long a proxy has to say whom it connects for.
const proxyWait = 5 * time.Second

func addressOf(remote net.Addr) netip.Addr {
	at, _ := netip.ParseAddrPort(remote.String()) // what is not TCP has the zero address
	return at.Addr().Unmap().WithZone("")
}

// origin is a visitor of whom only the address is known.
func origin(remote net.Addr) Visitor {
	address := addressOf(remote)
	if address.Is6() && !address.IsLoopback() {
		return Visitor{Address: netip.PrefixFrom(address, 64).Masked().String()}
	}
	return Visitor{Address: address.String(), Loopback: address.IsLoopback()}
}

// behindProxy returns a connection whose remote address is the visitor's. A listed proxy must say
// what that is, or else all its visitors would pass for one. Nobody else is asked.
func (s *Server) behindProxy(conn net.Conn) (net.Conn, error) {
	from := addressOf(conn.RemoteAddr())
	if !slices.ContainsFunc(s.Proxies, func(proxy netip.Prefix) bool { return proxy.Contains(from) }) {
		return conn, nil
	}
	watched := &watched{Conn: conn}
	proxied := proxyproto.NewConn(watched, proxyproto.WithPolicy(proxyproto.REQUIRE), proxyproto.SetReadHeaderTimeout(proxyWait))
	switch {
	case proxied.ProxyHeader() != nil:
		return proxied, nil
	case !watched.heard.Load():
		return nil, errProbe
	}
	return nil, errors.New("a listed proxy sent no PROXY header")
}
