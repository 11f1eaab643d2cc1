package server

import (
	"errors"
	"slices"

	"golang.org/x/crypto/ssh"
)

// identityKey names the fingerprint among a connection's permissions.
const identityKey = "identity"

// handshake offers keys first, so that a player with one is known by it, and then lets a guest in
// with no questions. Were no authentication asked for, no client would show its key. The
// fingerprints of keys that are turned down are added to refused.
func (s *Server) handshake(refused *[]string) *ssh.ServerConfig {
	config := &ssh.ServerConfig{
		ServerVersion: "SSH-2.0-Cellblock",
		MaxAuthTries:  32, // an agent may hold many keys
		PublicKeyCallback: func(_ ssh.ConnMetadata, key ssh.PublicKey) (*ssh.Permissions, error) {
			identity := fingerprint(key)
			if s.Admits != nil && !s.Admits(identity) {
				if !slices.Contains(*refused, identity) {
					*refused = append(*refused, identity)
				}
				return nil, errors.New("key not listed")
			}
			// These take effect only if this is the key that the client goes on to prove.
			return &ssh.Permissions{Extensions: map[string]string{identityKey: identity}}, nil
		},
		KeyboardInteractiveCallback: func(ssh.ConnMetadata, ssh.KeyboardInteractiveChallenge) (*ssh.Permissions, error) {
			if s.Admits != nil {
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
