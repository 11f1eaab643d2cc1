package server_test

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"net"
	"net/netip"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"cellblock/internal/server"
	"cellblock/internal/server/sshtest"
	"cellblock/term"
)

func behindProxy(c *server.Config) { c.Proxies = []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")} }

func TestOnlyAListedProxyIsBelievedAndItMustSpeak(t *testing.T) {
	proxied := serve(t, behindProxy)
	for from, want := range map[string]string{"192.0.2.7": "192.0.2.7", "2001:db8:0:1:2:3:4:5": "2001:db8:0:1::/64"} {
		proxied.play(t, sshtest.Visit{From: from}).Await(t, "from "+want)
	}
	if _, err := sshtest.Connect(proxied.address, sshtest.Visit{}); err == nil {
		t.Error("a proxy's visitor passed for the proxy")
	}
	proxied.log.Await(t, "no PROXY header")

	elsewhere := serve(t, func(c *server.Config) { c.Proxies = []netip.Prefix{netip.MustParsePrefix("192.0.2.0/24")} })
	// SSH allows lines before the greeting, so the header is passed over.
	elsewhere.play(t, sshtest.Visit{From: "192.0.2.7"}).Await(t, "from 127.0.0.1")
}

func TestARefusedKeyIsLoggedAndAProbeIsNot(t *testing.T) {
	for _, from := range []string{"", "192.0.2.7"} {
		h, key := serve(t, func(c *server.Config) {
			c.Admits = func(string) bool { return false }
			if from != "" {
				behindProxy(c)
			}
		}), sshtest.NewKey()
		probe, err := net.Dial("tcp", h.address)
		if err != nil {
			t.Fatal(err)
		}
		probe.Close()
		if _, err := sshtest.Connect(h.address, sshtest.Visit{Keys: []ssh.Signer{key}, From: from}); err == nil {
			t.Fatal("admitted")
		}
		h.log.Await(t, "key refused")
		h.stop()
		if log := h.log.String(); strings.Count(log, "\n") != 1 || !strings.Contains(log, ssh.FingerprintSHA256(key.PublicKey())) {
			t.Errorf("log:\n%s", log)
		}
	}
}

func certify(t *testing.T, key, authority ssh.Signer, from, until time.Duration) *ssh.Certificate {
	certificate := &ssh.Certificate{
		Key: key.PublicKey(), CertType: ssh.UserCert, ValidPrincipals: []string{"ann"},
		ValidAfter: uint64(time.Now().Add(from).Unix()), ValidBefore: uint64(time.Now().Add(until).Unix()),
	}
	if err := certificate.SignCert(rand.Reader, authority); err != nil {
		t.Fatal(err)
	}
	return certificate
}

func TestNobodyIsAdmittedWhomTheFileMeansToKeepOut(t *testing.T) {
	key, authority := sshtest.NewKey(), sshtest.NewKey()
	line := func(key ssh.PublicKey) string { return string(ssh.MarshalAuthorizedKey(key)) }
	plain, current := line(key.PublicKey()), line(certify(t, key, authority, -time.Hour, time.Hour))
	for _, file := range []struct {
		text   string
		admits bool
	}{
		{"restrict,pty " + plain, true},
		{current, true},
		{"@revoked " + plain, false},
		{plain + "@REVOKED " + plain, false},
		{"@revoked " + current + plain, false},
		{current + "@revoked " + line(authority.PublicKey()), false},
		{"@cert-authority " + plain, false},
		{"disabled " + plain, false},
		{line(certify(t, key, authority, -2*time.Hour, -time.Hour)), false},
		{line(certify(t, key, authority, time.Hour, 2*time.Hour)), false},
	} {
		h := serve(t, func(c *server.Config) { c.Admits = listedIn(write(t, file.text)) })
		c, err := sshtest.Connect(h.address, sshtest.Visit{Keys: []ssh.Signer{key}})
		if c.Close(); (err == nil) != file.admits {
			t.Errorf("%q: %v", file.text, err)
		}
	}
}

func TestALogThatNobodyReadsHoldsUpNothing(t *testing.T) {
	unread, blocked := io.Pipe()
	log := server.NewLog(blocked)
	h := serve(t, func(c *server.Config) { c.Log = log.Logger })
	for range 100 {
		log.Error("filler", "text", strings.Repeat("x", 4000))
	}
	c := h.play(t, sshtest.Visit{})
	h.stop()
	refused(t, c, "shutting down")
	omitted := log.Omitted()

	var read sshtest.Log
	go func() { _, _ = io.Copy(&read, unread) }()
	defer blocked.Close()
	log.Flush(sshtest.Patience)
	log.Warn("again")
	read.Await(t, "msg=again")
	var counted int64
	for _, gap := range regexp.MustCompile(`omitted=(\d+)`).FindAllStringSubmatch(read.String(), -1) {
		lines, _ := strconv.ParseInt(gap[1], 10, 64)
		counted += lines
	}
	if counted != omitted || omitted < 30 {
		t.Errorf("%d lines were left out, and the log says %d", omitted, counted)
	}
}

func TestAnAnswerNeedsNoTerminalAndNoPlace(t *testing.T) {
	h := serve(t, func(c *server.Config) {
		c.Players = 1
		c.Answer = func(_ context.Context, r server.Request) (bool, error) {
			if r.Command != "echo" {
				return false, nil
			}
			_, err := fmt.Fprintf(r.Output, "one\n%s\n", r.Name)
			return true, err
		}
	})
	h.play(t, sshtest.Visit{})
	if output, _, status := sshtest.Run(t, h.address, sshtest.Visit{Name: "ann", Command: "echo"}); output != "one\nann\n" || status != 0 {
		t.Errorf("status %d with %q", status, output)
	}
	c := sshtest.Join(t, h.address, sshtest.Visit{Name: "ann", Command: "echo"})
	if c.Wait(t) != 0 || !strings.Contains(c.Screen(), "\nann") {
		t.Errorf("on a terminal:\n%s", c.Screen())
	}
}

func TestTheUplinkIsSharedAmongAddressesAndThenPlayers(t *testing.T) {
	t.Parallel()
	h := serve(t, func(c *server.Config) {
		behindProxy(c)
		c.Uplink = 400 * term.Kbit
	})
	hungry := func(address string) *sshtest.Client {
		return h.play(t, sshtest.Visit{From: address, Command: "noise", Env: map[string]string{"COLORTERM": "truecolor"}})
	}
	alone := hungry("192.0.2.1")
	alone.Await(t, "allowed 360kbit")
	crowd := []*sshtest.Client{hungry("192.0.2.2"), hungry("192.0.2.2"), hungry("192.0.2.2")}
	crowd[0].Await(t, "allowed 60kbit")
	alone.Await(t, "allowed 180kbit")
	for _, c := range crowd {
		c.Close()
	}
	alone.Await(t, "allowed 360kbit")
}
