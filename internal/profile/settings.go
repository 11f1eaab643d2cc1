package profile

import (
	"encoding/json"
	"maps"
	"slices"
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
	Bob              bool                `json:"bob"`
}

// DefaultSettings are those of a new player.
func DefaultSettings() Settings {
	return Settings{
		Color: "auto", Glyphs: "auto", Minimap: "auto",
		Brightness: 1, FieldOfView: 75, TurnSpeed: 1,
		Mouse: true, EnhancedKeyboard: true, Flashes: true, Bob: true,
	}
}

// UnmarshalJSON gives its default to any setting that is newer than the stored text.
func (s *Settings) UnmarshalJSON(text []byte) error {
	type plain Settings
	*s = DefaultSettings()
	return json.Unmarshal(text, (*plain)(s))
}

func (s Settings) clone() Settings {
	s.Bindings = maps.Clone(s.Bindings)
	for action, keys := range s.Bindings {
		s.Bindings[action] = slices.Clone(keys)
	}
	return s
}
