package console

import (
	"cmp"
	"crypto/tls"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/phoneagent/phoneagent/internal/say"
)

// site is where the console lives: the names that it answers to, and the one
// that its links use.
type site struct {
	addr   *net.TCPAddr
	base   string   // Links start with this. It ends in a slash.
	names  []string // Host names beyond loopback, in lower case.
	origin string   // The proxy's origin, or empty.
	prefix string   // The proxy's path, with no slash at the end.
	cert   *tls.Certificate
}

func listen(opts Options) (net.Listener, site, error) {
	var s site
	host, port, err := splitListen(opts.Listen)
	if err != nil {
		return nil, s, err
	}
	if s.cert, err = loadCert(opts.TLSCert, opts.TLSKey); err != nil {
		return nil, s, err
	}
	if !isLoopback(host) && s.cert == nil && !opts.Insecure {
		return nil, s, say.Errorf("listening on %s would send the console's token and the phone's screen "+
			"over the network in the clear: give --tls-cert and --tls-key, "+
			"or keep to 127.0.0.1 behind a proxy and give --public-url, or accept the risk with --insecure",
			opts.Listen)
	}
	if err := s.setProxy(opts.PublicURL); err != nil {
		return nil, s, err
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if err != nil {
		return nil, s, say.Errorf("the console cannot listen: %w: choose another address with --listen", err)
	}
	s.addr = listener.Addr().(*net.TCPAddr)
	if s.addr.IP.IsUnspecified() {
		name, _ := os.Hostname()
		host = cmp.Or(name, "localhost")
	}
	s.names = append(s.names, strings.ToLower(host))
	s.base = cmp.Or(s.base, s.scheme()+net.JoinHostPort(host, strconv.Itoa(s.addr.Port))+"/")
	return listener, s, nil
}

// splitListen reads HOST:PORT, or a port alone, which means loopback.
func splitListen(addr string) (host, port string, err error) {
	addr = cmp.Or(addr, "0")
	if _, err := strconv.Atoi(addr); err == nil {
		addr = "127.0.0.1:" + addr
	}
	host, port, err = net.SplitHostPort(addr)
	if _, badPort := strconv.ParseUint(port, 10, 16); err != nil || badPort != nil {
		return "", "", say.Errorf("--listen %q is not an address: write HOST:PORT, such as 127.0.0.1:8080", addr)
	}
	return host, port, nil
}

func loadCert(certFile, keyFile string) (*tls.Certificate, error) {
	if certFile == "" && keyFile == "" {
		return nil, nil
	}
	if certFile == "" || keyFile == "" {
		return nil, say.Errorf("TLS needs a certificate and its key: give both --tls-cert and --tls-key")
	}
	cert, err := tls.LoadX509KeyPair(certFile, keyFile)
	if err != nil {
		return nil, say.Errorf("load the console's certificate: %w: "+
			"--tls-cert and --tls-key must name a matching pair of PEM files", err)
	}
	return &cert, nil
}

func (s *site) setProxy(publicURL string) error {
	if publicURL == "" {
		return nil
	}
	u, err := url.Parse(publicURL)
	if err != nil || !isPlainWebAddress(u) {
		return say.Errorf("--public-url must be a plain web address with no user, query or fragment, " +
			"such as https://example.com/phone")
	}
	// Browsers leave the usual port out of an Origin.
	usualPort := ":80"
	if u.Scheme == "https" {
		usualPort = ":443"
	}
	s.origin = u.Scheme + "://" + strings.TrimSuffix(strings.ToLower(u.Host), usualPort)
	s.prefix = strings.TrimRight(u.Path, "/")
	s.base = s.origin + strings.TrimRight(u.EscapedPath(), "/") + "/"
	s.names = append(s.names, strings.ToLower(u.Hostname()))
	return nil
}

func isPlainWebAddress(u *url.URL) bool {
	web := u.Scheme == "http" || u.Scheme == "https"
	return web && u.Hostname() != "" && u.User == nil && u.RawQuery == "" && u.Fragment == ""
}

func (s *site) scheme() string {
	if s.cert != nil {
		return "https://"
	}
	return "http://"
}

// ownHost defeats DNS rebinding, in which a stranger's name is made to point
// here. Ports are ignored, since tunnels change them.
func (s *site) ownHost(r *http.Request) bool {
	host := strings.ToLower((&url.URL{Host: r.Host}).Hostname())
	if isLoopback(host) || slices.Contains(s.names, host) {
		return true
	}
	local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	if ok && local.IP.Equal(net.ParseIP(host)) {
		return true
	}
	return s.cert != nil && s.cert.Leaf != nil && s.cert.Leaf.VerifyHostname(host) == nil
}

// ownOrigin refuses requests made by other sites' pages. Scripts send no Origin.
func (s *site) ownOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	return origin == "" || strings.EqualFold(origin, s.origin) || strings.EqualFold(origin, s.scheme()+r.Host)
}

func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return (err == nil && ip.IsLoopback()) || strings.EqualFold(host, "localhost")
}
