package mesh

import (
	"fmt"
	"strings"

	"cellblock/level/geom"
	"cellblock/level/source"
)

// maxNesting is how deep the chunks of an Anim8or file may lie within each other.
const maxNesting = 100

// A scanner gives the tokens of an Anim8or file. After the first error it is at the end.
type scanner struct {
	file  source.File
	rest  string
	token string // a word, a brace, a parenthesis or a string in its quotes; "" at the end
	line  int    // of the token
	lines int    // of rest
	depth int
	err   error
}

func newScanner(file source.File) *scanner {
	s := &scanner{file: file, rest: file.Text, line: 1, lines: 1}
	s.take()
	return s
}

func (s *scanner) fail(line int, cause string) {
	if s.err == nil {
		s.err = s.file.At(line, cause)
	}
	s.token, s.rest = "", ""
}

// check fails at the token in hand if there is an error.
func (s *scanner) check(err error) {
	if err != nil {
		s.fail(s.line, err.Error())
	}
}

// take returns the token in hand and moves on to the next.
func (s *scanner) take() string {
	taken := s.token
	s.skipSpace()
	end := min(1, len(s.rest))
	if strings.HasPrefix(s.rest, `L"`) {
		s.rest = s.rest[1:]
	}
	switch {
	case end == 0:
		s.token = ""
		return taken
	case s.rest[0] == '"':
		for ; end < len(s.rest) && s.rest[end] != '"'; end++ {
			if s.rest[end] == '\\' {
				end++
			}
		}
		end++
		if end > len(s.rest) {
			s.fail(s.lines, "this string is never closed")
			return taken
		}
	case !endsWord(s.rest):
		for end < len(s.rest) && !endsWord(s.rest[end:]) {
			end++
		}
	}
	s.token, s.rest, s.line = s.rest[:end], s.rest[end:], s.lines
	if s.token[0] == '"' {
		s.lines += strings.Count(s.token, "\n")
	}
	return taken
}

func endsWord(rest string) bool {
	c := rest[0]
	return c <= ' ' || c == '(' || c == ')' || c == '{' || c == '}' || c == '"' || c == '/' && strings.HasPrefix(rest, "/*")
}

func (s *scanner) skipSpace() {
	for s.rest != "" {
		switch {
		case s.rest[0] == '\n':
			s.rest, s.lines = s.rest[1:], s.lines+1
		case s.rest[0] <= ' ':
			s.rest = s.rest[1:]
		case strings.HasPrefix(s.rest, "/*"):
			comment, rest, closed := strings.Cut(s.rest[2:], "*/")
			if !closed {
				s.fail(s.lines, "this comment is never closed")
			}
			s.rest, s.lines = rest, s.lines+strings.Count(comment, "\n")
		default:
			return
		}
	}
}

// more reports whether the chunk in hand goes on.
func (s *scanner) more() bool { return s.token != "" && s.token != "}" }

// chunks calls read inside each chunk up to the end of the one in hand, and skips what it leaves.
func (s *scanner) chunks(read func(name string)) {
	for s.more() {
		name, line := "", s.line
		if s.token != "{" {
			name = s.take()
			if s.token != "{" {
				continue
			}
		}
		s.depth++
		if s.depth > maxNesting {
			s.fail(line, fmt.Sprintf("chunks are nested beyond the limit of %d", maxNesting))
			return
		}
		s.take()
		read(name)
		if s.chunks(func(string) {}); s.take() != "}" {
			s.fail(line, "the file ends before the chunk "+source.Quote(name)+" is closed")
		}
		s.depth--
	}
}

func (s *scanner) unexpected(wanted string) {
	if s.token == "" {
		s.fail(s.line, "the file ends where "+wanted+" should be")
	}
	s.fail(s.line, source.Quote(s.token)+" stands where "+wanted+" should be")
}

func (s *scanner) expect(token string) {
	if s.token != token {
		s.unexpected(source.Quote(token))
	}
	s.take()
}

// text takes a string, if one is next.
func (s *scanner) text() string {
	if !strings.HasPrefix(s.token, `"`) {
		return ""
	}
	quoted := s.take()
	return strings.ReplaceAll(strings.ReplaceAll(quoted[1:len(quoted)-1], `\"`, `"`), `\\`, `\`)
}

func (s *scanner) number() float64 {
	if s.token == "" {
		if s.err == nil {
			s.unexpected("a number")
		}
		return 0
	}
	n, err := source.Number(s.token)
	s.check(err)
	s.take()
	return n
}

// whole takes a whole number within a range. After an error it gives the least.
func (s *scanner) whole(what string, least, most int) int {
	line, n := s.line, s.number()
	if n != float64(int(n)) || n < float64(least) || n > float64(most) {
		s.fail(line, fmt.Sprintf("%s must be a whole number from %d to the limit of %d, not %.12g", what, least, most, n))
		return least
	}
	return int(n)
}

// point takes "(x y z)".
func (s *scanner) point() geom.Vec3 {
	s.expect("(")
	defer s.expect(")")
	return geom.YUp(s.number(), s.number(), s.number())
}
