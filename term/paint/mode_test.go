package paint

import "testing"

func TestModesReadByName(t *testing.T) {
	var m Mode
	if m.Color.Set("256") != nil || m.Glyphs.Set("ASCII") != nil || m != (Mode{Color256, ASCII}) {
		t.Errorf("got %v", m)
	}
	if err := m.Color.Set("88"); err == nil || m.Color != Color256 {
		t.Errorf("a bad name gives %v, %v", m.Color, err)
	}
}
