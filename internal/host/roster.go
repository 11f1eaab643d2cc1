package host

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"cellblock/internal/match"
	"cellblock/internal/plaintext"
	"cellblock/internal/profile"
	"cellblock/internal/server"
)

// Marks that nobody can put in a name of their own. Neither means anything to a shell inside a word.
const (
	guestMark = "~" // ann~ has no key
	keyMark   = "#" // ann#Xy3 has another key than ann's
)

// A player is one player who is connected.
type player struct {
	server.Visitor
	name       string // as others see it; nobody else has the same
	claims     string // the name that they may earn; empty if it is somebody else's
	since      time.Time
	disconnect context.CancelCauseFunc
}

// A roster is who is playing. It is safe for concurrent use.
type roster struct {
	mu      sync.Mutex
	present []*player
	mutes   []profile.Ban // from chat only
}

// enter gives a visitor a name. owner tells to which key a name belongs. A guest has no key to be known
// by, so one from the same address is taken to be a guest who is away, come back.
func (r *roster) enter(v server.Visitor, disconnect context.CancelCauseFunc, owner func(name string) string, away []string) *player {
	unmarked := strings.NewReplacer(guestMark, "", keyMark, "", " ", "_").Replace(plaintext.Line(v.Name, 2*match.MaxName))
	wanted := cmp.Or(plaintext.Line(unmarked, match.MaxName), "player")
	belongsTo := owner(wanted)

	r.mu.Lock()
	defer r.mu.Unlock()
	taken := func(name string) bool {
		return slices.ContainsFunc(r.present, func(other *player) bool {
			same := other.Identity == v.Identity && (v.Identity != profile.Guest || other.Address == v.Address && slices.Contains(away, name))
			return profile.SameName(other.name, name) && !same
		})
	}
	p := &player{Visitor: v, name: wanted, since: time.Now(), disconnect: disconnect}
	if v.Identity != profile.Guest && (belongsTo == v.Identity || belongsTo == profile.Guest && !taken(wanted)) {
		p.claims = wanted
	} else {
		for try := 1; try == 1 || taken(p.name); try++ {
			suffix := mark(v.Identity, try)
			p.name = plaintext.Line(wanted, match.MaxName-len(suffix)) + suffix
		}
	}
	r.present = append(r.present, p)
	return p
}

// mark ends the name of somebody who may not have it plain. Each try gives another.
func mark(identity string, try int) string {
	text := guestMark
	if identity != profile.Guest {
		text = keyMark + profile.Tag(identity, 3)
	}
	if try > 1 {
		text += fmt.Sprint(try)
	}
	return text
}

func (r *roster) leave(p *player) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.present = slices.DeleteFunc(r.present, func(other *player) bool { return other == p })
}

// all lists the players, longest here first.
func (r *roster) all() []*player {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.present)
}

// named is the connections of one player.
func (r *roster) named(name string) ([]*player, error) {
	found := slices.DeleteFunc(r.all(), func(p *player) bool { return !profile.SameName(p.name, name) })
	if len(found) == 0 {
		return nil, fmt.Errorf("nobody here is called %s; see who", name)
	}
	return found, nil
}

func (r *roster) mute(mute profile.Ban) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.mutes = append(slices.DeleteFunc(r.mutes, func(old profile.Ban) bool { return time.Now().After(old.Until) }), mute)
}

// unmute reports whether a name was muted.
func (r *roster) unmute(name string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	before := len(r.mutes)
	r.mutes = slices.DeleteFunc(r.mutes, func(mute profile.Ban) bool { return profile.SameName(mute.Name, name) })
	return len(r.mutes) < before
}

func (r *roster) isMuted(v server.Visitor) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.ContainsFunc(r.mutes, func(mute profile.Ban) bool { return covers(mute, v) && time.Now().Before(mute.Until) })
}
