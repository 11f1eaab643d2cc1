package server

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"strings"
	"sync"

	"cellblock/internal/plaintext"

	"golang.org/x/crypto/ssh"
)

// identityKey names the fingerprint among a connection's permissions.
const identityKey = "identity"

// handshake offers keys first, so that a player with one is known by it, and then lets a guest in
// with no questions. Were no authentication asked for, no client would show its key.
func (s *server) handshake(log *slog.Logger) *ssh.ServerConfig {
	authorized := sync.OnceValue(func() []string {
		keys, err := AuthorizedKeys(s.AuthorizedKeys)
		if err != nil {
			log.Error("admitting nobody", "error", err)
		}
		return keys
	})
	config := &ssh.ServerConfig{
		ServerVersion: "SSH-2.0-Cellblock",
		MaxAuthTries:  32, // an agent may hold many keys
		PublicKeyCallback: func(_ ssh.ConnMetadata, key ssh.PublicKey) (*ssh.Permissions, error) {
			identity := fingerprint(key)
			if s.AuthorizedKeys != "" && !slices.Contains(authorized(), identity) {
				return nil, errors.New("key not listed")
			}
			// These take effect only if this is the key that the client goes on to prove.
			return &ssh.Permissions{Extensions: map[string]string{identityKey: identity}}, nil
		},
		KeyboardInteractiveCallback: func(ssh.ConnMetadata, ssh.KeyboardInteractiveChallenge) (*ssh.Permissions, error) {
			if s.AuthorizedKeys != "" {
				const advice = "This Cellblock server is private. Send your public SSH key to whoever runs it.\r\n"
				return nil, &ssh.BannerError{Err: errors.New("no guests"), Message: advice}
			}
			return &ssh.Permissions{}, nil
		},
	}
	config.AddHostKey(s.HostKey)
	return config
}

// fingerprint is a key's identity. A certificate proves only the key within it.
func fingerprint(key ssh.PublicKey) string {
	if certificate, ok := key.(*ssh.Certificate); ok {
		key = certificate.Key
	}
	return ssh.FingerprintSHA256(key)
}

// AuthorizedKeys reads a file in the format of OpenSSH, and returns the keys' fingerprints.
func AuthorizedKeys(path string) ([]string, error) {
	saved, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var keys []string
	for i, line := range strings.Split(plaintext.Decode(saved), "\n") {
		// Files joined with cat have their byte order marks in the middle.
		if line = strings.Trim(line, " \t\ufeff"); line == "" || line[0] == '#' {
			continue
		}
		key, _, options, _, err := ssh.ParseAuthorizedKey([]byte(line))
		if err != nil {
			return nil, fmt.Errorf("%s:%d: not a public key; a line is like \"ssh-ed25519 AAAA... name\", as in a .pub file", path, i+1)
		}
		for _, option := range options {
			// Passing over one of these would admit somebody whom the file means to keep out.
			name, _, _ := strings.Cut(strings.ToLower(option), "=")
			if slices.Contains([]string{"from", "expiry-time", "cert-authority", "principals", "verify-required"}, name) {
				return nil, fmt.Errorf("%s:%d: the option %s is not supported", path, i+1, name)
			}
		}
		keys = append(keys, fingerprint(key))
	}
	if len(keys) == 0 {
		return nil, fmt.Errorf("%s: no keys, so nobody could play", path)
	}
	return keys, nil
}
