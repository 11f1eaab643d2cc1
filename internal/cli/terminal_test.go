package cli

import (
	"os"
	"testing"

	"github.com/spf13/cobra"

	"cellblock/term"
)

func TestTheUsersEnvironmentIsKeptFromTcell(t *testing.T) {
	for name := range term.NeutralEnv() {
		t.Setenv(name, "theirs")
	}
	given := settleEnvironment()
	for name, neutral := range term.NeutralEnv() {
		if given[name] != "theirs" || os.Getenv(name) != neutral {
			t.Errorf("%s was read as %q and left as %q", name, given[name], os.Getenv(name))
		}
	}
}

func TestWindowsNamesTheUserAndStartsOnADoubleClick(t *testing.T) {
	t.Setenv("USER", "")
	t.Setenv("USERNAME", "ann")
	command("--version")
	if userName() != "ann" || cobra.MousetrapHelpText != "" {
		t.Errorf("the user is %q, and a double click says %q", userName(), cobra.MousetrapHelpText)
	}
}
