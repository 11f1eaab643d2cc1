package cli

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"cellblock/internal/episode"
	"cellblock/internal/plaintext"
)

func mapsCommand() *cobra.Command {
	var flags levelFlags
	cmd := &cobra.Command{
		Use:   "maps [FILE]",
		Short: "List the built-in levels, or those of an episode or a WAD",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			episodes := episode.BuiltIn()
			if len(args) > 0 {
				o, _, err := flags.choose(args)
				if err != nil {
					return err
				}
				episodes = []*episode.Episode{o.Episode}
			}
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			for _, e := range episodes {
				for _, at := range e.Positions() {
					fmt.Fprintf(table, "%s\t%s", plaintext.Visible(at.Level), plaintext.Visible(at.Title()))
					switch {
					case len(args) > 0:
						fmt.Fprintln(table)
					case e.Unlisted:
						fmt.Fprintln(table, "\tdeathmatch arena")
					default:
						fmt.Fprintf(table, "\t%s level %d\n", e.ID, at.Number())
					}
				}
			}
			return table.Flush()
		},
	}
	flags.addIWAD(cmd)
	return cmd
}

// completeLevels offers the built-in levels that match, and files when none does.
func completeLevels(_ *cobra.Command, args []string, typed string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	for _, e := range episode.BuiltIn() {
		for _, l := range e.Levels {
			if strings.HasPrefix(l.Name, typed) {
				names = append(names, cobra.CompletionWithDesc(l.Name, l.Title))
			}
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}
