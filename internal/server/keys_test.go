package server_test

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding/unicode"

	"cellblock/internal/server"
	"cellblock/internal/server/sshtest"
	"cellblock/internal/testfile"
)

func write(t testing.TB, text string) string {
	t.Helper()
	return testfile.Write(t, t.TempDir(), "keys", text)
}

func TestTheHostKeyIsMadeOnceAndIsPrivate(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "key")
	var seen []string
	for range 2 {
		key, err := server.HostKey(path)
		if err != nil {
			t.Fatal(err)
		}
		seen = append(seen, string(ssh.MarshalAuthorizedKey(key.PublicKey())))
	}
	if files, _ := os.ReadDir(filepath.Dir(path)); seen[0] != seen[1] || !strings.HasPrefix(seen[0], "ssh-ed25519") || len(files) != 1 {
		t.Errorf("keys %q in %v", seen, files)
	}
	if runtime.GOOS != "windows" {
		_ = os.Chmod(path, 0o644)
		if _, err := server.HostKey(path); err == nil {
			t.Error("a key that others can read was used")
		}
	}
}

func TestADamagedHostKeyIsNotReplaced(t *testing.T) {
	path := write(t, "half a key")
	_, err := server.HostKey(path)
	if left, _ := os.ReadFile(path); err == nil || string(left) != "half a key" {
		t.Errorf("%v, leaving %q", err, left)
	}
}

func TestAuthorizedKeysAsPeopleSaveThem(t *testing.T) {
	var lines, want []string
	for range 2 {
		key := sshtest.NewKey().PublicKey()
		lines = append(lines, strings.TrimSpace(string(ssh.MarshalAuthorizedKey(key))))
		want = append(want, ssh.FingerprintSHA256(key))
	}
	a, b := lines[0], lines[1]
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(a + "\r\n" + b)
	for _, text := range []string{
		a + "\n" + b + "\n", "\ufeff" + a + " ann\r\n\r\n\ufeff" + b, wide, "# friends\r\t" + a + " \r" + "no-pty " + b,
	} {
		if got, err := server.AuthorizedKeys(write(t, text)); !slices.Equal(got, want) {
			t.Errorf("%q gave %v, %v", text, got, err)
		}
	}
	for text, cause := range map[string]string{
		a + "\r\n" + b[:30]: "keys:2: not a public key", `from="a" ` + a: "keys:1: the option from", "@cert-authority " + a: "keys:1: the option @cert-authority",
	} {
		if _, err := server.AuthorizedKeys(write(t, text)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q gave %v, want %s", text, err, cause)
		}
	}
}

func TestAnotherFileCanRevokeAKeyButNotAdmitOne(t *testing.T) {
	kept, revoked, stranger := sshtest.NewKey().PublicKey(), sshtest.NewKey().PublicKey(), sshtest.NewKey().PublicKey()
	line := func(key ssh.PublicKey) string { return string(ssh.MarshalAuthorizedKey(key)) }
	got, err := server.AuthorizedKeys(write(t, line(kept)+line(revoked)), write(t, "@revoked "+line(revoked)+line(stranger)))
	if want := []string{ssh.FingerprintSHA256(kept)}; !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}
