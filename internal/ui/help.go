package ui

import (
	"cellblock/internal/game"
	"cellblock/internal/ui/controls"
)

// keyCaps are the bindings by the names on the player's own keys, for showing and not for matching.
func (s *Session) keyCaps() *controls.Bindings {
	if s.keyboard == 0 || s.keys.Layout() != 0 {
		return &s.keys
	}
	caps := controls.LayoutBindings(s.keyboard)
	return &caps
}

// openHelp lists the keys that work where the player is. On the title screen that is all of them.
func (s *Session) openHelp() {
	k := s.keyCaps()
	room, inRoom := s.page.(*multiplayer)
	_, alone := s.page.(*solo)
	watching := inRoom && room.watching
	pair := func(a, b controls.Action) string { return k.Labels(a) + ",  " + k.Labels(b) }
	m := &menu{title: "Help", table: true}
	for _, line := range []struct {
		works       bool
		label, keys string
	}{
		{!watching, "Walk", pair(controls.Forward, controls.Back)},
		{!watching, "Turn", pair(controls.TurnLeft, controls.TurnRight)},
		{!watching, "Step sideways", pair(controls.StrafeLeft, controls.StrafeRight)},
		{!watching, "Turn round", k.Labels(controls.TurnRound)},
		{!watching, "Fire", k.Labels(controls.Fire) + " or click"},
		{!watching, "Use", k.Labels(controls.Use)},
		{!watching, "Weapons", k.Label(controls.Weapon1) + " to " + k.Label(controls.Weapon9) + " or the wheel"},
		{watching, "Another player", k.Label(controls.Fire) + ",  " + k.Label(controls.TurnLeft) + " " + k.Label(controls.TurnRight)},
		{true, "Map, and its zoom", k.Label(controls.CycleMap) + ",  " + k.Label(controls.ZoomIn) + " " + k.Label(controls.ZoomOut)},
		{true, "Scores", k.Label(controls.ShowScores)},
		{!alone && !watching, "Chat", k.Label(controls.Chat)},
		{!inRoom, "Quick save, load", pair(controls.QuickSave, controls.QuickLoad)},
		{true, "Frame rate", k.Label(controls.ShowStats)},
		{true, "Menu, quit", "Esc,  Ctrl-C"},
	} {
		if line.works {
			m.items = append(m.items, item{label: line.label, value: fixed(line.keys)})
		}
	}
	goal := "Find the exit."
	if inRoom && room.snapshot.Rules.Mode == game.Deathmatch {
		goal = "The most kills wins."
	}
	if !watching {
		m.text = goal + " Tap a turn key to aim, hold it to turn, or use the mouse, whose right or middle button walks. Doors open as you walk into them."
	}
	s.open(m)
}
