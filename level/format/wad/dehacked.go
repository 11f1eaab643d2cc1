package wad

import (
	"fmt"
	"slices"
	"strings"

	"cellblock/internal/plaintext"
)

// A patch is what is of use in a file's DeHackEd patches.
type patch struct {
	strings map[string]string // by their names in upper case
	changes int               // entries that alter how the game behaves; they are not followed
}

// behaviourBlocks start the entries that change things, states, weapons and rules.
var behaviourBlocks = []string{"THING", "FRAME", "POINTER", "WEAPON", "AMMO", "MISC"}

func (f *File) patch() patch {
	p := patch{strings: map[string]string{}}
	for _, l := range f.lumps {
		if l.name != "DEHACKED" {
			continue
		}
		// The patch only lends names, so one that cannot be read is no reason to refuse the levels.
		if data, err := l.read(); err == nil {
			p.parse(plaintext.Decode(data))
		}
	}
	return p
}

func (p *patch) parse(text string) {
	section := ""
	for line := range strings.Lines(strings.ReplaceAll(text, "\\\n", "")) {
		line = strings.TrimSpace(line)
		key, value, assigns := strings.Cut(line, "=")
		word, _, _ := strings.Cut(strings.ToUpper(line), " ")
		switch {
		case strings.HasPrefix(line, "#"):
		case strings.HasPrefix(line, "["):
			section = word
		case !assigns && slices.Contains(behaviourBlocks, word):
			section = ""
			p.changes++
		case assigns && section == "[CODEPTR]":
			p.changes++
		case assigns && section == "[STRINGS]":
			p.strings[strings.ToUpper(strings.TrimSpace(key))] = strings.Join(strings.Fields(strings.ReplaceAll(value, `\n`, " ")), " ")
		}
	}
}

// Title is the level's name in its own file's patch, such as "Outer Prison", or else "".
func (m Map) Title() string {
	key := "HUSTR_" + m.Name
	if m.Episode == 0 {
		key = fmt.Sprintf("HUSTR_%d", m.Number)
	}
	title := m.file.patched().strings[key]
	if _, after, numbered := strings.Cut(title, ": "); numbered {
		title = after
	}
	return plaintext.Visible(title)
}

// Ending is the text that the level's own file shows once its episode is won, or else "".
func (m Map) Ending() string {
	key := fmt.Sprintf("E%dTEXT", m.Episode)
	if m.Episode == 0 {
		key = "C4TEXT"
	}
	return plaintext.Visible(m.file.patched().strings[key])
}
