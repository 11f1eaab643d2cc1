package profile

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// namesOfAKey is how many names one key can own.
const namesOfAKey = 3

// The Cyrillic and Greek letters that pass for Latin ones in either case, and those, in the same order.
const (
	lookalikes = "авсеніјкморѕтухԁһαβεζηικμνορτυχ"
	latin      = "abcehijkmopstyxdhabezhikmnoptyx"
)

// foldName is the same for names that differ only in case, in the form of their letters, or by
// letters of another script that look the same. It is the key of an owned name in the store.
func foldName(name string) string {
	return strings.Map(func(r rune) rune {
		if before, _, found := strings.Cut(lookalikes, string(r)); found {
			return rune(latin[utf8.RuneCountInString(before)])
		}
		return r
	}, cases.Fold().String(norm.NFKC.String(name)))
}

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
