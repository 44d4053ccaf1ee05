package cli

import (
	"io"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/lexical"
	"github.com/hence/hence/lexical/brown"
)

func clusterCommand() *cli.Command {
	return &cli.Command{
		Name:      "cluster",
		Usage:     "induce Brown-style word clusters from plain text",
		ArgsUsage: "INPUT...",
		Flags: append([]cli.Flag{
			&cli.IntFlag{Name: "classes", Value: 3200, Usage: "make `N` clusters"},
			&cli.IntFlag{Name: "min-count", Value: 5, Usage: "leave out words seen fewer than `N` times"},
			&cli.IntFlag{Name: "passes", Value: 12, Usage: "try to move each word at most `N` times"},
			outputFlag(), threadsFlag(),
		}, inputFlags()...),
		Action: runCluster,
	}
}

func runCluster(c *cli.Context) error {
	if err := wantArgs(c, 1, many); err != nil {
		return err
	}
	options := brown.Options{
		Classes: c.Int("classes"), MinCount: c.Int("min-count"), Passes: c.Int("passes"),
		Exchanged: progress(c, "moving words"), Merged: progress(c, "merging classes"),
	}
	if options.Classes < 2 || options.Classes > brown.MaxClasses {
		return usagef("--classes %d: use 2 to %d", options.Classes, brown.MaxClasses)
	}
	if err := atLeast(c, 1, "min-count", "passes"); err != nil {
		return err
	}
	in := reader(c)
	// The output is opened first, so that a bad path shows before the long work.
	return writeOutput(c, func(w io.Writer) error {
		var corpus brown.Corpus
		for doc, err := range in.Unmasked(in.Read(inputPaths(c)...)) {
			if err != nil {
				return err
			}
			corpus.AddDocument(doc)
		}
		members, err := brown.Induce(&corpus, options)
		if err != nil {
			return err
		}
		notef(c, "%d words in %d classes", len(members), min(len(members), options.Classes))
		return lexical.WriteMembers(w, members)
	})
}
