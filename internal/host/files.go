package host

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"cellblock/internal/plaintext"
	"cellblock/internal/server"
)

// A message of the day must fit a menu at 80x24.
const messageLines, messageCells = 12, 600

// readFiles reads the maps and the message. What cannot be read stays as it was. Games under way keep
// the levels that they have.
func (h *Host) readFiles(ctx context.Context) error {
	offered, mapsErr := loadCatalog(ctx, &h.config, h.log.Logger)
	if mapsErr == nil {
		h.catalog.Store(offered)
		h.lobby.SetArenas(offered.rotation)
	}
	message, messageErr := readMessage(h.config.MessageFile)
	if messageErr == nil {
		h.message.Store(&message)
	}
	return errors.Join(mapsErr, messageErr)
}

// Reload reads the keys, the maps and the message again, and logs the outcome.
func (h *Host) Reload(ctx context.Context) {
	defer func() {
		if cause := recover(); cause != nil { // a fault in reading a map must not end everybody's game
			h.log.Error("reloaded in part", "panic", cause, "stack", string(debug.Stack()))
		}
	}()
	if err := errors.Join(h.disconnectUnlisted(), h.readFiles(ctx)); err != nil {
		h.log.Error("reloaded in part", "error", err)
		return
	}
	h.log.Info("reloaded")
}

func readMessage(path string) (string, error) {
	if path == "" {
		return "", nil
	}
	saved, err := os.ReadFile(path)
	if err != nil {
		return "", fmt.Errorf("--motd: %w", err)
	}
	var lines []string
	for line := range strings.Lines(strings.TrimSpace(plaintext.Decode(saved))) {
		lines = append(lines, plaintext.Line(line, messageCells+1))
	}
	message := strings.Join(lines, "\n")
	if len(lines) > messageLines || len([]rune(message)) > messageCells {
		return "", fmt.Errorf("--motd: %s is too long for a small window; the most is %d lines and %d characters", path, messageLines, messageCells)
	}
	return message, nil
}

// listed reads a file of keys afresh, so that a change to it needs no signal. A key that either
// of the host's files revokes is in neither.
func (h *Host) listed(path, identity string) bool {
	keys, err := h.keysIn(path)
	if err != nil {
		h.log.Error("taking a file of keys as empty", "error", err)
	}
	return slices.Contains(keys, identity)
}

func (h *Host) keysIn(path string) ([]string, error) {
	others := slices.DeleteFunc([]string{h.config.Keys, h.config.Admins}, func(other string) bool { return other == "" || other == path })
	return server.AuthorizedKeys(path, others...)
}

func (h *Host) isAdmin(identity string) bool {
	return h.config.Admins != "" && h.listed(h.config.Admins, identity)
}

// disconnectUnlisted ends the games of those whom a private server would no longer admit. A file that
// cannot be read puts nobody out.
func (h *Host) disconnectUnlisted() error {
	if h.config.Keys == "" {
		return nil
	}
	keys, err := h.keysIn(h.config.Keys)
	if err != nil {
		return fmt.Errorf("--authorized-keys: %w", err)
	}
	for _, p := range h.roster.all() {
		if !slices.Contains(keys, p.Identity) && !h.isAdmin(p.Identity) {
			p.disconnect(errors.New("your key is no longer admitted here"))
		}
	}
	return nil
}
