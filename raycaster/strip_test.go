package raycaster

import (
	"fmt"
	"strings"
	"testing"

	"cellblock/level/texture"
)

func TestAPanicInAWorkerReachesTheCaller(t *testing.T) {
	r := Renderer{Workers: 2}
	r.Render(texture.NewImage(400, 200), new(Scene), Camera{})
	defer func() {
		if got := fmt.Sprint(recover()); !strings.HasPrefix(got, "in a worker") {
			t.Errorf("recovered %s", got)
		}
	}()
	r.strips.each(func(s *strip) {
		if s.first > 0 {
			panic("in a worker")
		}
	})
}
