package doom

import (
	"regexp"
	"strconv"
	"strings"

	"cellblock/internal/game"
)

var scriptWord = regexp.MustCompile(`^([A-Z\[\\\]]+)(\d*)(\*?)(!?)(?:/([A-Z]))?$`)

// script makes steps from words such as "EF8*!/A". Each letter is a pose of the sprite, shown for that
// many tics, or for ever if there is no number. The rest is optional: * is bright, ! does the next of
// the actions as each of the word's poses begins, and /A is the pose of a weapon's flash.
func script(sprite string, doing game.Activity, text string, actions ...game.Action) (steps game.Sequence) {
	for word := range strings.FieldsSeq(text) {
		parts := scriptWord.FindStringSubmatch(word)
		if parts == nil {
			panic("doom: " + sprite + " has a bad script: " + text)
		}
		step := game.Step{Frame: game.Frame{Sprite: sprite, Bright: parts[3] != ""}, Flash: game.Frame{Pose: parts[5]}, Doing: doing, Seconds: game.Forever}
		if tics, err := strconv.Atoi(parts[2]); err == nil {
			step.Seconds = float64(tics) * tic
		}
		if parts[4] != "" {
			step.Do, actions = actions[0], actions[1:]
		}
		for pose := range strings.SplitSeq(parts[1], "") {
			step.Pose = pose
			steps = append(steps, step)
		}
	}
	return steps
}

// frames is a script for something that only has to be seen.
func frames(sprite, text string) game.Sequence { return script(sprite, "", text) }

// looped makes the last step lead to a sequence.
func looped(to game.Label, steps game.Sequence) game.Sequence {
	steps[len(steps)-1].Next = to
	return steps
}

func sound(name string) game.Action {
	return func(g *game.Game, self game.Ref) { g.Sound(self, name) }
}
