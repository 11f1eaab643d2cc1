package profile

import (
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// namesOfAKey is how many names one key can own.
const namesOfAKey = 3

// foldName is the same for names that differ only in case or in the form of their letters.
func foldName(name string) string { return cases.Fold().String(norm.NFKC.String(name)) }

// SameName reports whether two names count as one.
func SameName(a, b string) bool { return foldName(a) == foldName(b) }

// Tag is the first characters of a key's fingerprint.
func Tag(identity string, length int) string {
	fingerprint := strings.TrimPrefix(identity, "SHA256:")
	return fingerprint[:min(len(fingerprint), length)]
}

// Owner is the identity that first earned something under a name, or Guest if none has.
func (s *Store) Owner(name string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.common.owners[foldName(name)]
}

// claim returns the change that gives a name to an identity, if it is free and they may have it.
func (s *Store) claim(identity, name string) map[string]string {
	name = foldName(name)
	s.mu.Lock()
	defer s.mu.Unlock()
	if name == "" || s.common.owners[name] != Guest {
		return nil
	}
	owned := 0
	for _, owner := range s.common.owners {
		if owner == identity {
			owned++
		}
	}
	if owned >= namesOfAKey {
		return nil
	}
	return map[string]string{name: identity}
}
