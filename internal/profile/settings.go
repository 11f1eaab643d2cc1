package profile

import (
	"bytes"
	"encoding/json"
)

// Settings are a player's choices. Modes, actions and keys are kept by name, so that they outlast
// any renumbering; whoever uses a name that it does not know takes its default.
type Settings struct {
	Color  string `json:"color"`  // as --color
	Glyphs string `json:"glyphs"` // as --glyphs
	// Terminal is the TERM on which those two were chosen. They do not hold on any other.
	Terminal    string  `json:"terminal"`
	Brightness  float64 `json:"brightness"`    // 1 is normal
	FieldOfView float64 `json:"field_of_view"` // degrees
	TurnSpeed   float64 `json:"turn_speed"`    // 1 is normal
	Mouse       bool    `json:"mouse"`
	Minimap     string  `json:"minimap"`
	// Bindings gives an action's keys. An action that is absent has its usual keys.
	Bindings         map[string][]string `json:"bindings,omitempty"`
	EnhancedKeyboard bool                `json:"enhanced_keyboard"`
	Flashes          bool                `json:"flashes"`
	SoundMarks       bool                `json:"sound_marks"`
	Bob              bool                `json:"bob"`
	Volume           float64             `json:"volume"` // from 0 to 1
	// Met are the kinds of enemy whose tips have been shown.
	Met []string `json:"met,omitempty"`
}

// DefaultSettings are those of a new player.
func DefaultSettings() Settings {
	return Settings{
		Color: "auto", Glyphs: "auto", Minimap: "auto",
		Brightness: 1, FieldOfView: 75, TurnSpeed: 1, Volume: 0.7,
		Mouse: true, EnhancedKeyboard: true, Flashes: true, Bob: true, SoundMarks: true,
	}
}

// settingsOf gives its default to any setting that is not among the fields, or makes no sense.
func settingsOf(fields map[string]json.RawMessage) Settings {
	s := DefaultSettings()
	if text, err := json.Marshal(fields); err == nil {
		_ = json.Unmarshal(text, &s) // it passes over a field of the wrong type, and reads the rest
	}
	return s
}

// fields gives each setting as it is stored. One that is left out when empty is missing.
func (s Settings) fields() (fields map[string]json.RawMessage, err error) {
	text, err := json.Marshal(s)
	if err == nil {
		err = json.Unmarshal(text, &fields)
	}
	return fields, err
}

// changedFields is the fields of after that differ from before, with null for those that have gone.
func changedFields(before, after map[string]json.RawMessage) map[string]json.RawMessage {
	changed := map[string]json.RawMessage{}
	for name := range before {
		if after[name] == nil {
			changed[name] = json.RawMessage("null")
		}
	}
	for name, value := range after {
		if !bytes.Equal(value, before[name]) {
			changed[name] = value
		}
	}
	return changed
}
