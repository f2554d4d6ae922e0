package console

import (
	"crypto/x509"
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestListenNamesTheCure(t *testing.T) {
	taken := start(t, Options{}).Addr().String()
	for _, tt := range []struct {
		opts Options
		want string
	}{
		{Options{Listen: "0.0.0.0:0"}, "--insecure"},
		{Options{Listen: ":0"}, "--tls-cert"},
		{Options{Listen: "[::]:0", PublicURL: "https://example.com"}, "--insecure"},
		{Options{Listen: "localhost"}, "HOST:PORT"},
		{Options{Listen: "127.0.0.1:99999"}, "HOST:PORT"},
		{Options{Listen: taken}, "--listen"},
		{Options{TLSCert: "cert.pem"}, "--tls-key"},
		{Options{TLSCert: "missing.pem", TLSKey: "missing.pem"}, "missing.pem"},
		{Options{PublicURL: "example.com"}, "https://example.com/phone"},
		{Options{PublicURL: "https://example.com/?a=b"}, "query"},
		{Options{Token: "short"}, "20 or more"},
	} {
		if _, err := Listen(tt.opts); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("Listen(%+v) = %v, want an error with %q", tt.opts, err, tt.want)
		}
	}
}

func TestPublicURL(t *testing.T) {
	const token = "a-token-that-stays-the-same"
	c := start(t, Options{PublicURL: "https://Phones.example:443/lab/one/", Token: token})
	if want := "https://phones.example/lab/one/?token=" + token; c.URL() != want {
		t.Errorf("URL = %s, want %s", c.URL(), want)
	}
	link := c.Link(confirmation())
	if !strings.HasPrefix(link, "https://phones.example/lab/one/question?token=") || strings.Contains(link, token) {
		t.Errorf("Link = %s", link)
	}
	me := owner(t, c)
	for _, prefix := range []string{"", "/lab/one"} { // The proxy may strip it or not.
		me.want(200, "GET "+prefix+"/", "", "Host", "phones.example")
		me.want(200, "GET "+prefix+"/api/v1/state", "", "Origin", "https://phones.example")
		me.want(403, "GET "+prefix+"/api/v1/state", "", "Origin", "http://phones.example")
	}
}

func TestTLS(t *testing.T) {
	donor := httptest.NewTLSServer(http.NotFoundHandler()) // Lends its certificate, and a client that trusts it.
	defer donor.Close()
	key, err := x509.MarshalPKCS8PrivateKey(donor.TLS.Certificates[0].PrivateKey)
	if err != nil {
		t.Fatal(err)
	}
	file := filepath.Join(t.TempDir(), "both.pem")
	both := append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: donor.Certificate().Raw}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...)
	if err := os.WriteFile(file, both, 0o600); err != nil {
		t.Fatal(err)
	}
	c := start(t, Options{TLSCert: file, TLSKey: file})
	resp, err := donor.Client().Get(c.URL())
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK || resp.TLS == nil || !resp.Cookies()[0].Secure {
		t.Errorf("response = %+v", resp)
	}
	owner(t, c).want(200, "GET /", "", "Host", "example.com") // A name in the certificate.
}
