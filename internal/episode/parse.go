package episode

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"cellblock/internal/content/prison"
	"cellblock/level/source"
)

// FileName is the file that makes a folder or a zip an episode.
const FileName = "episode.toml"

const (
	version   = 1
	maxLevels = 1000
	maxBytes  = 256 << 10
)

// text is the form of episode.toml.
type text struct {
	Version int               `toml:"version"`
	Name    string            `toml:"name"`
	Author  string            `toml:"author"`
	Story   string            `toml:"story"`
	Ending  string            `toml:"ending"`
	Carry   string            `toml:"carry"`
	Levels  []string          `toml:"levels"`
	Secret  map[string]string `toml:"secret"` // where a level's secret exit leads
}

// Parse reads the text of an episode. open is called once for each level with its path inside the
// episode, and should check that the file is there but put off reading it. The caller sets ID and
// Files. The error is a *source.Error.
func Parse(file source.File, open func(path string) (Loader, error)) (*Episode, error) {
	t, err := decode(file)
	if err != nil {
		return nil, err
	}
	carry, known := map[string]Carry{"all": CarryAll, "gear": CarryGear, "nothing": CarryNothing}[cmp.Or(strings.ToLower(t.Carry), "all")]
	switch {
	case strings.TrimSpace(t.Name) == "":
		return nil, file.At(1, `it needs a name, such as name = "The Mine"`)
	case len(t.Levels) == 0:
		return nil, faultAt(file, "levels", `it needs levels, such as levels = ["one.toml", "two.toml"]`)
	case len(t.Levels)+len(t.Secret) > maxLevels:
		return nil, faultAt(file, "levels", fmt.Sprintf("more than the limit of %d levels", maxLevels))
	case !known:
		return nil, faultAt(file, "carry", `carry must be "all", "gear" or "nothing"`)
	}
	r := reader{file, open, &Episode{Cast: prison.Cast(), Name: t.Name, Story: strings.TrimSpace(t.Story), Ending: strings.TrimSpace(t.Ending), Carry: carry}}
	for _, levelFile := range t.Levels {
		if err := r.add(levelFile); err != nil {
			return nil, err
		}
	}
	Chain(r.episode.Levels)
	if err := r.addSecrets(t.Secret); err != nil {
		return nil, err
	}
	return r.episode, nil
}

func decode(file source.File) (t text, err error) {
	if len(file.Text) > maxBytes {
		return t, file.At(1, fmt.Sprintf("larger than the limit of %d KiB", maxBytes>>10))
	}
	err = toml.NewDecoder(strings.NewReader(file.Text)).DisallowUnknownFields().Decode(&t)
	unknown, hasUnknown := errors.AsType[*toml.StrictMissingError](err)
	malformed, isMalformed := errors.AsType[*toml.DecodeError](err)
	switch {
	case t.Version > version:
		return t, faultAt(file, "version", fmt.Sprintf("version %d needs a newer Cellblock", t.Version))
	case hasUnknown:
		line, column := unknown.Errors[0].Position()
		key := source.Quote(strings.Join(unknown.Errors[0].Key(), "."))
		return t, file.AtCell(line, column, "unknown key "+key+"; there are version, name, author, story, ending, carry, levels and secret")
	case isMalformed:
		line, column := malformed.Position()
		return t, file.AtCell(line, column, strings.TrimPrefix(malformed.Error(), "toml: "))
	case err != nil:
		return t, file.At(1, strings.TrimPrefix(err.Error(), "toml: "))
	case t.Version != version:
		return t, file.At(1, "it must begin with version = 1")
	}
	return t, nil
}

// faultAt places an error on the last line that has a word in it.
func faultAt(file source.File, word, cause string) *source.Error {
	before := file.Text[:max(strings.LastIndex(file.Text, word), 0)]
	return file.At(strings.Count(before, "\n")+1, cause)
}

type reader struct {
	file    source.File
	open    func(path string) (Loader, error)
	episode *Episode
}

// cleanPath accepts the separator of Windows.
func cleanPath(levelFile string) string { return path.Clean(strings.ReplaceAll(levelFile, `\`, "/")) }

func levelName(levelFile string) string {
	return strings.TrimSuffix(cleanPath(levelFile), path.Ext(cleanPath(levelFile)))
}

func (r *reader) add(levelFile string) error {
	name := levelName(levelFile)
	switch {
	case !fs.ValidPath(cleanPath(levelFile)) || name == "":
		return faultAt(r.file, levelFile, source.Quote(levelFile)+" is not a file inside the episode")
	case r.episode.index(name) >= 0:
		return faultAt(r.file, levelFile, "two levels are called "+source.Quote(name))
	}
	load, err := r.open(cleanPath(levelFile))
	if err != nil {
		return faultAt(r.file, levelFile, err.Error())
	}
	r.episode.Levels = append(r.episode.Levels, Level{Name: name, Title: path.Base(name), Load: load})
	return nil
}

// addSecrets links the secret exits. A level that only a secret exit reaches leads on to where the
// ordinary exit went, and may have a secret exit of its own.
func (r *reader) addSecrets(exits map[string]string) error {
	e, waiting := r.episode, map[string]string{}
	for _, from := range slices.Sorted(maps.Keys(exits)) {
		name := strings.ToLower(levelName(from))
		if _, twice := waiting[name]; twice {
			return faultAt(r.file, from, source.Quote(from)+" has two secret exits")
		}
		waiting[name] = from
	}
	for i := 0; i < len(e.Levels); i++ { // the list grows as it is walked
		name := strings.ToLower(e.Levels[i].Name)
		from, hasSecret := waiting[name]
		if !hasSecret {
			continue
		}
		delete(waiting, name)
		to := levelName(exits[from])
		if e.index(to) < 0 {
			if err := r.add(exits[from]); err != nil {
				return err
			}
			e.Levels[len(e.Levels)-1].Next = e.Levels[i].Next
		}
		e.Levels[i].Secret = e.Levels[e.index(to)].Name
	}
	if len(waiting) > 0 {
		from := slices.Min(slices.Collect(maps.Values(waiting)))
		return faultAt(r.file, from, source.Quote(from)+" is not one of the levels")
	}
	return nil
}
