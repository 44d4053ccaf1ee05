package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data/formats"
	"github.com/hence/hence/parser"
)

func tiraCommand() *cli.Command {
	return &cli.Command{
		Name:      "tira",
		Usage:     "parse as the shared task calls a system: write OUTPUT/output.json, with any model in RUN",
		ArgsUsage: "INPUT RUN OUTPUT",
		Flags: slices.Concat([]cli.Flag{&cli.BoolFlag{Name: "senses-only", Usage: "do the sense-only task"}},
			labelFlags(), filterFlags(), []cli.Flag{threadsFlag()}),
		Action: runTira,
	}
}

func runTira(c *cli.Context) error {
	if err := wantArgs(c, 3, 3); err != nil {
		return err
	}
	input, run, output := c.Args().Get(0), c.Args().Get(1), c.Args().Get(2)
	model, err := findModel(run)
	if err != nil {
		return err
	}
	if model == "" {
		notef(c, "%s holds no model: using the built-in one", run)
	}
	p, err := newParser(c, model)
	if err != nil {
		return err
	}
	path := filepath.Join(output, "output.json")
	if err := cmp.Or(os.MkdirAll(output, 0o777), formats.CheckOutput(path, input, model)); err != nil {
		return err
	}
	docs := parsed(c, p, reader(c).Dataset(input))
	if c.Bool("senses-only") {
		docs = classified(c, p, input)
	}
	return formats.JSON.WriteFile(path, docs, formats.WriteOptions{Note: noter(c)})
}

// findModel returns the one model in a run folder, or "" if there is none. TIRA
// passes a name such as "none" for a system without a run, so the folder need not exist.
func findModel(run string) (string, error) {
	if isAccurate(run) {
		return run, nil
	}
	info, err := os.Stat(run)
	if os.IsNotExist(err) {
		return "", nil
	}
	if err == nil && info.Mode().IsRegular() {
		return run, nil
	}
	if err != nil || !info.IsDir() {
		return "", err
	}
	entries, err := os.ReadDir(run)
	var models []string
	for _, entry := range entries {
		// Going by the name too keeps a damaged model from being passed over.
		name := strings.TrimSuffix(strings.ToLower(entry.Name()), ".gz")
		path := filepath.Join(run, entry.Name())
		if !entry.IsDir() && !strings.HasPrefix(name, ".") && (slices.Contains([]string{".hence", ".model"}, filepath.Ext("."+name)) || parser.IsModel(path)) {
			models = append(models, path)
		}
	}
	if len(models) > 1 {
		return "", fmt.Errorf("%s holds several models (%s): keep one, or give its path as RUN", run, strings.Join(models, ", "))
	}
	return strings.Join(models, ""), err
}
