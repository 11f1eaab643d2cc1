package server

import (
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// HostKey reads the server's key from a file, which it makes the first time. It never replaces one,
// since every player's client would then warn of an impostor.
func HostKey(path string) (ssh.Signer, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = createHostKey(path)
	} else if err == nil && runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
		err = fmt.Errorf("others can get at %s; make it private with chmod 600", path)
	}
	if err != nil {
		return nil, fmt.Errorf("host key: %w", err)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("host key: %w", err)
	}
	key, err := ssh.ParsePrivateKey(text)
	if err != nil {
		return nil, fmt.Errorf("host key %s cannot be read (%w); restore it, or remove it to have a new one made", path, err)
	}
	return key, nil
}

// createHostKey links a finished file into place, so that neither a crash nor a second server
// leaves half a key or replaces a whole one.
func createHostKey(path string) error {
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		return err
	}
	block, err := ssh.MarshalPrivateKey(key, "cellblock")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".new-key-")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(pem.Encode(draft, block), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := os.Link(draft.Name(), path); err == nil || errors.Is(err, fs.ErrExist) {
		return nil
	}
	return os.Rename(draft.Name(), path) // some shared folders have no links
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
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), saved)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	var keys []string
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), "\n") {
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
