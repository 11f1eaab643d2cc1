package host

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"cellblock/internal/plaintext"
	"cellblock/internal/profile"
	"cellblock/level/source"
)

const day = 24 * time.Hour

// parseSpan reads a length of time as Go writes it, or in days.
func parseSpan(text string) (time.Duration, error) {
	const mostDays = 36_500
	span, err := time.ParseDuration(text)
	if number, inDays := strings.CutSuffix(text, "d"); inDays {
		var days uint64
		days, err = strconv.ParseUint(number, 10, 64)
		span = time.Duration(min(days, mostDays)) * day
	}
	if err != nil || span <= 0 {
		return 0, fmt.Errorf("%s is not a time such as 30m, 12h or 7d", source.Quote(text))
	}
	return span, nil
}

// until is when the time that follows a name ends, or otherwise if none is given.
func (c *call) until(otherwise time.Time) (time.Time, error) {
	if len(c.words) < 2 {
		return otherwise, nil
	}
	span, err := parseSpan(c.words[1])
	return time.Now().Add(span), err
}

func (c *call) kick() error {
	found, err := c.roster.named(c.words[0])
	for _, p := range found {
		p.disconnect(errors.New("the host has ended your game"))
		c.println("Kicked " + p.name + " at " + p.Address)
	}
	return err
}

// bansOf are those that would keep out the player of a name, who need not be here if they own it.
func (c *call) bansOf(name string) (bans []profile.Ban, err error) {
	found, err := c.roster.named(name)
	if owner := c.store.Owner(name); err != nil && owner != profile.Guest {
		return []profile.Ban{{Name: name, Identity: owner}}, nil
	}
	for _, p := range found {
		ban := profile.Ban{Name: p.name, Identity: p.Identity, Address: p.Address}
		if p.Loopback && p.Identity != profile.Guest {
			ban.Address = "" // it is that of everybody who comes through a tunnel
		}
		if !slices.Contains(bans, ban) {
			bans = append(bans, ban)
		}
	}
	return bans, err
}

func (c *call) printBan(verb string, ban profile.Ban) {
	c.println(verb+ban.Name, cmp.Or(ban.Identity, "no key"), cmp.Or(ban.Address, "no address"), banLasts(ban))
}

func (c *call) ban() error {
	if len(c.words) == 0 {
		for _, ban := range c.store.Bans() {
			c.printBan("", ban)
		}
		return nil
	}
	until, err := c.until(time.Time{})
	if err != nil {
		return err
	}
	bans, err := c.bansOf(c.words[0])
	if err != nil {
		return err
	}
	if c.isAdmin(bans[0].Identity) {
		return errors.New("an admin cannot be banned; take their key out of the file of --admins first")
	}
	for _, ban := range bans {
		ban.Until = until
		c.store.Ban(ban)
		c.printBan("Banned ", ban)
	}
	for _, p := range c.roster.all() {
		if err := c.banned(p.Visitor); err != nil {
			p.disconnect(err)
		}
	}
	return c.kept()
}

func (c *call) kept() error {
	if err := c.store.Flush(c.ctx); err != nil {
		return fmt.Errorf("that holds only until the server stops: %w", err)
	}
	return nil
}

func (c *call) unban() error {
	named := c.words[0]
	bans := slices.DeleteFunc(c.store.Bans(), func(ban profile.Ban) bool {
		return !profile.SameName(ban.Name, named) && ban.Identity != named && ban.Address != named
	})
	if len(bans) == 0 {
		return fmt.Errorf("%s is not banned; ban alone lists those who are", named)
	}
	for _, ban := range bans {
		c.store.Unban(ban)
		c.printBan("No longer banned: ", ban)
	}
	return c.kept()
}

// mute holds to what a ban would, so that coming back without the key does not lift it.
func (c *call) mute() error {
	until, err := c.until(time.Now().Add(day))
	if err != nil {
		return err
	}
	mutes, err := c.bansOf(c.words[0])
	if err != nil {
		return err
	}
	c.roster.unmute(c.words[0]) // the new time may be shorter
	for _, mute := range mutes {
		mute.Until = until
		c.roster.mute(mute)
		c.printBan("Muted ", mute)
	}
	return nil
}

func (c *call) unmute() error {
	if !c.roster.unmute(c.words[0]) {
		return fmt.Errorf("%s is not muted", c.words[0])
	}
	c.println("No longer muted: " + c.words[0])
	return nil
}

func (c *call) say() error {
	const longest = 200 // cells
	c.announced.Store(&announcement{"Host: " + plaintext.Line(strings.Join(c.words, " "), longest), time.Now()})
	c.println(fmt.Sprint("Players told: ", c.Players()))
	return nil
}

func (c *call) changeArena() error {
	words, room := strings.Fields(strings.ToLower(strings.Join(c.words, " "))), ""
	if n := len(words); n > 2 && words[n-2] == "in" {
		words, room = words[:n-2], words[n-1]
	}
	arenas, err := c.catalog.Load().findArenas(words)
	if err != nil {
		return err
	}
	changed := c.lobby.ChangeArena(room, arenas[0])
	if changed == 0 {
		return errors.New("no such deathmatch is being played; see who")
	}
	c.println(fmt.Sprintf("Rooms moving to %s: %d", plaintext.Line(arenas[0].Title(), 40), changed))
	return nil
}

func (c *call) prune() error {
	span, err := parseSpan(c.words[0])
	everybody := len(c.words) > 1
	switch {
	case err != nil:
		return err
	case everybody && c.words[1] != "all":
		return errors.New("only the word all may follow the time")
	}
	pruned, err := c.store.Prune(c.ctx, time.Now().Add(-span), everybody)
	if err == nil {
		left := c.store.Usage()
		c.println(fmt.Sprintf("Keys forgotten: %d. Left: %d, in %.1f MB.", pruned, left.Players, float64(left.Bytes)/1e6))
	}
	return err
}

func (c *call) backup() error {
	if c.OnTerminal {
		return errors.New("a terminal would garble the copy; leave out -t: ssh HOST backup > cellblock.db")
	}
	return c.store.Backup(c.ctx, c.Output)
}
