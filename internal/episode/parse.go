package episode

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"cellblock/internal/content/prison"
	"cellblock/internal/plaintext"
	"cellblock/level/format/tomlfile"
	"cellblock/level/source"
)

// FileName is the file that makes a folder or a zip an episode.
const FileName = "episode.toml"

const (
	version   = 1
	maxLevels = 1000
	maxName   = 100  // bytes, and of the author
	maxStory  = 4000 // bytes, and of the ending
)

// cleanPath accepts the separator of Windows.
func cleanPath(levelFile string) string { return path.Clean(strings.ReplaceAll(levelFile, `\`, "/")) }

func levelName(levelFile string) string {
	return strings.TrimSuffix(cleanPath(levelFile), path.Ext(cleanPath(levelFile)))
}

// Parse reads the text of an episode. open is called once for each level with its path inside the
// episode, and should check that the file is there but put off reading it. The caller sets ID and
// Files. The error is all that is wrong, each a *source.Error.
func Parse(file source.File, open func(path string) (Loader, error)) (*Episode, error) {
	document, err := tomlfile.Parse(file)
	if err != nil {
		return nil, err
	}
	if err := document.Version("episode", version); err != nil {
		return nil, err
	}
	r := reader{document, open, &Episode{Cast: prison.Cast()}}
	for _, v := range r.Root.Items {
		r.readKey(v)
	}
	if r.Len() == 0 && r.episode.Name == "" {
		r.Fail(r.Root, `it needs a name, such as name = "The Mine"`)
	}
	if r.Len() == 0 && len(r.episode.Levels) == 0 {
		r.Fail(r.Root, `it needs levels, such as levels = ["one.toml", "two.toml"]`)
	}
	Chain(r.episode.Levels)
	r.addSecrets(r.Fields(r.Root.Get("secret")))
	if r.Len() > 0 {
		return nil, r.Err()
	}
	return r.episode, nil
}

type reader struct {
	*tomlfile.Document
	open    func(path string) (Loader, error)
	episode *Episode
}

func (r *reader) readKey(v *tomlfile.Value) {
	switch e := r.episode; v.Name() {
	case "version", "secret":
	case "name":
		e.Name = r.Prose(v, maxName)
	case "author":
		e.Author = r.Prose(v, maxName)
	case "story":
		e.Story = r.Paragraphs(v, maxStory)
	case "ending":
		e.Ending = r.Paragraphs(v, maxStory)
	case "carry":
		e.Carry = [...]Carry{CarryAll, CarryGear, CarryNothing}[r.Choice(v, "carry", "all", "gear", "nothing")]
	case "levels":
		for _, levelFile := range v.List() {
			r.add(levelFile)
		}
	default:
		r.Unknown(v, "key", v.Key, strings.Fields("version name author story ending carry levels secret"))
	}
}

// add reports whether the level could be added.
func (r *reader) add(v *tomlfile.Value) bool {
	levelFile := r.Text(v)
	name := levelName(levelFile)
	switch {
	case len(r.episode.Levels) == maxLevels:
		r.Fail(r.Root, fmt.Sprintf("more than the limit of %d levels", maxLevels))
	case !fs.ValidPath(cleanPath(levelFile)) || name == "":
		r.Fail(v, source.Quote(levelFile)+" is not a file inside the episode")
	case r.episode.index(name) >= 0:
		r.Fail(v, "two levels are called "+source.Quote(name))
	default:
		load, err := r.open(cleanPath(levelFile))
		if err != nil {
			r.Fail(v, err.Error())
		}
		r.episode.Levels = append(r.episode.Levels, Level{Name: name, Title: plaintext.Visible(path.Base(name)), Load: load})
		return true
	}
	return false
}

// addSecrets links the secret exits. A level that only a secret exit reaches leads on to where the
// ordinary exit went, and may have a secret exit of its own.
func (r *reader) addSecrets(exits []*tomlfile.Value) {
	e, waiting := r.episode, map[string]*tomlfile.Value{}
	for _, exit := range exits {
		from := strings.ToLower(levelName(exit.Key))
		if waiting[from] != nil {
			r.Fail(exit, source.Quote(exit.Key)+" has two secret exits")
		}
		if exit.Kind == tomlfile.Table { // TOML takes the dot of one.toml for a table's
			r.Fail(exit, `a file's name needs quotes here, as in "one.toml" = "hidden.toml"`)
		}
		waiting[from] = exit
	}
	for i := 0; i < len(e.Levels); i++ { // the list grows as it is walked
		from := strings.ToLower(e.Levels[i].Name)
		exit := waiting[from]
		if exit == nil {
			continue
		}
		delete(waiting, from)
		to := levelName(r.Text(exit))
		if e.index(to) < 0 {
			if !r.add(exit) {
				continue
			}
			e.Levels[len(e.Levels)-1].Next = e.Levels[i].Next
		}
		e.Levels[i].Secret = e.Levels[e.index(to)].Name
	}
	for _, exit := range exits {
		if waiting[strings.ToLower(levelName(exit.Key))] != nil {
			r.Fail(exit, source.Quote(exit.Key)+" is not one of the levels")
		}
	}
}
