package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"cellblock/level/format"
	"cellblock/level/mesh"
	"cellblock/level/source"
	"cellblock/maps"
)

func mapsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "maps",
		Short: "List the built-in levels",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			for i, name := range maps.Campaign() {
				fmt.Fprintf(table, "%s\t%s\tcampaign level %d\n", name, maps.Title(name), i+1)
			}
			for _, name := range maps.Arenas() {
				fmt.Fprintf(table, "%s\t%s\tdeathmatch arena\n", name, maps.Title(name))
			}
			return table.Flush()
		},
	}
}

func builtInNames() []string { return slices.Concat(maps.Campaign(), maps.Arenas()) }

func isBuiltIn(name string) bool { return slices.Contains(builtInNames(), strings.ToLower(name)) }

// completeLevels offers the built-in levels that match, and files when none does.
func completeLevels(_ *cobra.Command, args []string, typed string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	for _, name := range builtInNames() {
		if strings.HasPrefix(name, typed) {
			names = append(names, cobra.CompletionWithDesc(name, maps.Title(name)))
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}

// levelArgument is the optional MAP of a command line.
func levelArgument(args []string) string {
	if len(args) == 0 {
		return maps.Campaign()[0]
	}
	return args[0]
}

// loadMap reads a built-in level or a file.
func loadMap(name string) (*format.Map, error) {
	if isBuiltIn(name) {
		l, err := maps.Load(strings.ToLower(name))
		return &format.Map{Level: l}, err
	}
	if _, err := os.Stat(name); errors.Is(err, fs.ErrNotExist) {
		return nil, &source.Error{File: name, Cause: "no such file or built-in level; `cellblock maps` lists the levels"}
	}
	if mesh.IsModel(name) {
		return nil, &source.Error{File: name, Cause: "a model, not a map; `cellblock view` shows models"}
	}
	return format.Load(name)
}
