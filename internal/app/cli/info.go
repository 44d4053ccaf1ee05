package cli

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/internal/table"
	"github.com/hence/hence/parser"
)

func infoCommand() *cli.Command {
	return &cli.Command{
		Name:      "info",
		Usage:     "show what a model holds",
		ArgsUsage: "[MODEL]",
		Flags:     []cli.Flag{modelFlag(), &cli.BoolFlag{Name: "json", Usage: "print the whole manifest as JSON"}},
		Action:    runInfo,
	}
}

func runInfo(c *cli.Context) error {
	if err := wantArgs(c, 0, 1); err != nil {
		return err
	}
	model, err := loadModel(cmp.Or(c.Args().First(), c.String("model")))
	if err != nil {
		return err
	}
	if c.Bool("json") {
		return writeJSON(c.App.Writer, model.Manifest())
	}
	return writeManifest(c.App.Writer, model.Manifest())
}

func describeScores(s *parser.DevScores) string {
	return fmt.Sprintf("connectives %.1f, arguments %.1f, parser %.1f", 100*s.Connective, 100*s.Arguments, 100*s.Parser)
}

func writeManifest(w io.Writer, m parser.Manifest) error {
	out := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	row := func(name, format string, values ...any) {
		fmt.Fprintf(out, "%s\t%s\n", name, table.OneLine(fmt.Sprintf(format, values...)))
	}
	row("Preset", "%s (format %d, seed %d)", m.Preset, m.Format, m.Seed)
	row("Dependencies", "%s", cmp.Or(string(m.Scheme), "not used"))
	row("Senses", "%s: %d explicit, %d non-explicit", m.Senses, len(m.Labels["explicit"]), len(m.Labels["implicit"]))
	row("Trained on", "%d relations in %d documents", m.Relations, m.Documents)
	if m.ModelLabelledRelations > 0 {
		row("Taught by", "%d model-labelled relations", m.ModelLabelledRelations)
	}
	if m.Dev != nil {
		row("Dev F1", "%s", describeScores(m.Dev))
	}
	for _, stage := range parser.Stages() {
		row("Features", "%s: %s", stage, cmp.Or(strings.Join(m.Features[stage], ", "), "none (rules)"))
	}
	for _, source := range m.Sources {
		row("Source", "%s: %s; licence: %s", source.Use, source.Name, cmp.Or(source.Licence, "not stated"))
	}
	for _, part := range m.Parts {
		row("Part", "%s, %.1f MB, version %d", part.Name, float64(part.Bytes)/1e6, part.Version)
	}
	return out.Flush()
}
