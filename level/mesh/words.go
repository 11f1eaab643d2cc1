package mesh

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"cellblock/level/geom"
	"cellblock/level/source"
)

// Words is what remains of a statement in OBJ or a format like it: words parted by white space,
// up to any comment.
type Words struct {
	whole, rest string
	wavefront   bool
	Err         error // the first number that was absent or bad, as a cause without a place
}

// Statements calls read for each line of a file that has a first word. In a wavefront file (OBJ or
// MTL) a backslash at the end of a line carries it on, and a comma is a decimal point. An error that
// has no place yet is given that of its line.
func Statements(file source.File, wavefront bool, read func(line int, first string, rest *Words) error) error {
	var (
		words   Words
		carried strings.Builder
		number  int
		start   = 1
	)
	for text := range strings.SplitSeq(file.Text, "\n") {
		number++
		if wavefront {
			body, goesOn := strings.CutSuffix(strings.TrimRight(text, " \t"), `\`)
			// A comment that ends in a Windows folder does not go on.
			if goesOn && !strings.HasPrefix(strings.TrimSpace(body), "#") {
				carried.WriteString(body)
				carried.WriteByte(' ')
				continue
			}
			if carried.Len() > 0 {
				text = carried.String() + body
				carried.Reset()
			}
		}
		words = Words{whole: text, rest: text, wavefront: wavefront}
		if first := words.Next(); first != "" {
			if err := read(start, first, &words); err != nil || words.Err != nil {
				return placed(file, start, cmp.Or(words.Err, err))
			}
		}
		start = number + 1
	}
	if carried.Len() > 0 {
		return file.At(start, "the file ends in the middle of a line that a backslash carries on")
	}
	return nil
}

func placed(file source.File, line int, err error) error {
	if _, hasPlace := errors.AsType[*source.Error](err); hasPlace {
		return err
	}
	return file.At(line, err.Error())
}

// More reports whether there is another word.
func (w *Words) More() bool {
	for w.rest != "" && w.rest[0] <= ' ' {
		w.rest = w.rest[1:]
	}
	return w.rest != "" && w.rest[0] != '#'
}

// Next takes a word, or "" at the end.
func (w *Words) Next() string {
	if !w.More() {
		return ""
	}
	end := 1
	for end < len(w.rest) && w.rest[end] > ' ' {
		end++
	}
	word := w.rest[:end]
	w.rest = w.rest[end:]
	return word
}

// Name is all that remains, for names that may have spaces and any signs in them.
func (w *Words) Name() string { return strings.TrimSpace(w.rest) }

// Number takes a number. If there is none it gives 0 and sets Err.
func (w *Words) Number() float64 {
	word, _, commented := strings.Cut(w.Next(), "#")
	if commented && !strings.HasSuffix(word, ".") {
		w.rest = ""
	} else if commented {
		word += "#" // how Windows writes NaN and infinity
	}
	if w.wavefront && strings.Count(word, ",") == 1 {
		word = strings.Replace(word, ",", ".", 1)
	}
	n, err := source.Number(word)
	if word == "" {
		err = errors.New("a number is missing")
	}
	if w.Err == nil {
		w.Err = err
	}
	return n
}

// NumberOr takes a number that may be left out.
func (w *Words) NumberOr(otherwise float64) float64 {
	if w.More() {
		return w.Number()
	}
	return otherwise
}

// Point takes three numbers, with y up.
func (w *Words) Point() geom.Vec3 { return geom.YUp(w.Number(), w.Number(), w.Number()) }

// normal is Point, but zero if it is no numbers: old exporters write NaN for a face with no area.
func (w *Words) normal() geom.Vec3 {
	var xyz [3]float64
	sound := true
	for i := range xyz {
		if !w.More() {
			w.Number() // notes that one is missing
		}
		one := Words{rest: w.Next(), wavefront: w.wavefront}
		xyz[i] = one.Number()
		sound = sound && one.Err == nil
	}
	if !sound {
		return geom.Vec3{}
	}
	return geom.YUp(xyz[0], xyz[1], xyz[2])
}

// Index converts a reference that counts from 1, or back from the latest of those read so far.
func Index(reference float64, read int) (int32, error) {
	index := int(reference) - 1
	if reference < 0 {
		index += read + 1
	}
	if reference != float64(int(reference)) || index < 0 {
		return 0, fmt.Errorf("%.12g refers to nothing: count from 1, or back from -1 among the %d so far", reference, read)
	}
	return int32(index), nil
}
