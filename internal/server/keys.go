package server

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/crypto/ssh"

	"cellblock/internal/plaintext"
)

// harmlessOptions are those of OpenSSH that say what a key may do, and not who may use it or when.
// Passing over any other could admit somebody whom the file means to keep out.
var harmlessOptions = [...]string{
	"agent-forwarding", "command", "environment", "permitlisten", "permitopen", "port-forwarding", "pty", "restrict", "tunnel",
	"user-rc", "x11-forwarding", "no-agent-forwarding", "no-port-forwarding", "no-pty", "no-touch-required", "no-user-rc", "no-x11-forwarding",
}

// A keyLine is one line of a file of keys.
type keyLine struct {
	key     ssh.PublicKey
	revoked bool
}

// AuthorizedKeys reads a file in the format of OpenSSH, and returns the fingerprints of the keys that
// it admits at present. A key that is marked @revoked on any line is not among them. A certificate
// stands for the key within it, for as long as it is valid. Of the files in revokedIn, only the
// revocations count.
func AuthorizedKeys(path string, revokedIn ...string) ([]string, error) {
	var listed []ssh.PublicKey
	revoked := map[string]bool{}
	for i, path := range append([]string{path}, revokedIn...) {
		lines, err := readKeyLines(path)
		if err != nil {
			return nil, err
		}
		for _, line := range lines {
			if line.revoked {
				revoked[fingerprint(line.key)] = true
			} else if i == 0 {
				listed = append(listed, line.key)
			}
		}
	}
	var admitted []string
	for _, key := range listed {
		certificate, certified := key.(*ssh.Certificate)
		lapsed := certified && (!inForce(certificate) || revoked[fingerprint(certificate.SignatureKey)])
		if !lapsed && !revoked[fingerprint(key)] {
			admitted = append(admitted, fingerprint(key))
		}
	}
	return admitted, nil
}

func readKeyLines(path string) (lines []keyLine, err error) {
	saved, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	for i, text := range strings.Split(plaintext.Decode(saved), "\n") {
		text = strings.Trim(text, " \t\ufeff") // files joined with cat have their byte order marks in the middle
		if text == "" || text[0] == '#' {
			continue
		}
		line, err := parseKeyLine(text)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, i+1, err)
		}
		lines = append(lines, line)
	}
	return lines, nil
}

func parseKeyLine(text string) (line keyLine, err error) {
	key, _, options, _, err := ssh.ParseAuthorizedKey([]byte(text))
	if err != nil {
		return line, errors.New(`not a public key; a line is like "ssh-ed25519 AAAA... name", as in a .pub file`)
	}
	line.key = key
	for _, option := range options {
		name, _, _ := strings.Cut(strings.ToLower(option), "=")
		if name == "@revoked" {
			line.revoked = true
		} else if !slices.Contains(harmlessOptions[:], name) {
			return line, fmt.Errorf("the option %s is not supported", plaintext.Line(name, 40))
		}
	}
	if certificate, is := key.(*ssh.Certificate); is && !line.revoked && (certificate.CertType != ssh.UserCert || len(certificate.CriticalOptions) > 0) {
		return line, errors.New("a host's certificate, or one with critical options, is not supported")
	}
	return line, nil
}

func inForce(certificate *ssh.Certificate) bool {
	now := uint64(time.Now().Unix())
	return certificate.ValidAfter <= now && now < certificate.ValidBefore
}
