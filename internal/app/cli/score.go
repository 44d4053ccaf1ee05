package cli

import (
	"runtime/debug"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/formats"
	"github.com/hence/hence/internal/files"
	"github.com/hence/hence/scorer"
)

const goldDescription = "GOLD is a relations file, a dataset folder or a PDTB corpus. " +
	"All may be DISRPT files instead: .rels, .conllu or .tok."

func scoreCommand() *cli.Command {
	return &cli.Command{
		Name:        "score",
		Usage:       "measure a system's relations against gold, as the shared tasks do",
		ArgsUsage:   "GOLD SYSTEM",
		Description: goldDescription,
		Flags: slices.Concat(measureFlags(), []cli.Flag{
			&cli.BoolFlag{Name: "confusion", Usage: "add the confusion matrix"},
			&cli.StringSliceFlag{Name: "by", Usage: "add a breakdown by `KEY`: connective, document or group"},
			&cli.StringFlag{Name: "group", Value: scorer.GenreOrSection, DefaultText: "GUM genre or WSJ section", Usage: "group documents by what `REGEXP` captures in the DocID"},
			&cli.BoolFlag{Name: "errors", Usage: "list each error with its kind and text"},
			&cli.StringFlag{Name: "prototext", Usage: "also write TIRA's evaluation.prototext to `FILE`"},
		}, figureOutputFlags()),
		Action: runScore,
	}
}

func measureFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "rules", Value: string(scorer.Rules2015), Usage: "the shared task's `YEAR`: 2015 or 2016"},
		&cli.StringFlag{Name: "match", Value: string(scorer.Exact), Usage: "`HOW` spans match: exact, partial (2016 rules) or chars (for another tokenisation)"},
		&cli.Float64Flag{Name: "cutoff", Value: scorer.DefaultCutoff, Usage: "the token `F1` that a partial match needs"},
		&cli.BoolFlag{Name: "senses-only", Usage: "the sense-only task: match relations by ID"},
		&cli.StringFlag{Name: "senses", DefaultText: "the finest that both sides have", Usage: "score in these `SENSES`: conll, pdtb3, pdtb2, level2 or level1"},
		&cli.StringFlag{Name: "relations", Usage: "take gold from this `FILE` of the dataset folder"},
		splitFlag(),
	}
}

func measureOptions(c *cli.Context) (scorer.Options, error) {
	warned := map[string]bool{}
	options := scorer.Options{
		Rules:  scorer.Rules(c.String("rules")),
		Match:  scorer.Match(strings.ToLower(c.String("match"))),
		Cutoff: c.Float64("cutoff"),
		Senses: data.Inventory(strings.ToLower(c.String("senses"))),
		Warn: func(message string) {
			if !warned[message] {
				notef(c, "%s", message)
			}
			warned[message] = true
		},
	}
	switch {
	case options.Cutoff == 0:
		return options, usagef("--cutoff 0: use a number above 0 and up to 1")
	case c.IsSet("cutoff") && options.Match != scorer.Partial:
		return options, usagef("--cutoff needs --match partial")
	case c.Bool("senses-only") && options.Match != scorer.Exact:
		return options, usagef("--senses-only matches relations by ID: leave out --match %s", options.Match)
	case c.Bool("senses-only"):
		options.Match = scorer.ByID
	case options.Match == scorer.Partial && c.IsSet("rules") && options.Rules == scorer.Rules2015:
		notef(c, "the 2015 task had no partial match: the 2016 rules apply")
	}
	return options, nil
}

// scoredFiles is the arguments of score, compare and view: GOLD, then the systems.
func scoredFiles(c *cli.Context) scorer.Files {
	return scorer.Files{Reader: reader(c), Gold: c.Args().First(), Relations: c.String("relations"), Systems: c.Args().Tail()}
}

func loadTask(c *cli.Context) (*scorer.Task, error) {
	options, err := measureOptions(c)
	if err != nil {
		return nil, err
	}
	debug.SetGCPercent(400) // nearly all that is read stays in use, so collections free little
	return scoredFiles(c).Load(options)
}

func checkDISRPTFlags(c *cli.Context) error {
	for _, flag := range c.LocalFlagNames() {
		if !slices.Contains(strings.Fields("json format output o confusion samples seed all-pairs"), flag) {
			return usagef("--%s does not apply to DISRPT files", flag)
		}
	}
	return nil
}

func runScore(c *cli.Context) error {
	if err := wantArgs(c, 2, 2); err != nil {
		return err
	}
	details, err := scoreDetails(c)
	if err != nil {
		return err
	}
	if !formats.IsDISRPT(c.Args().First()) {
		return writeFigures(c, func() (*scorer.Analysis, error) { return scoreSystem(c, details) })
	}
	if err := checkDISRPTFlags(c); err != nil {
		return err
	}
	return writeFigures(c, func() (*scorer.DISRPT, error) { return scoredFiles(c).ScoreDISRPT(details) })
}

func scoreDetails(c *cli.Context) (details scorer.Details, err error) {
	details = scorer.Details{Confusion: c.Bool("confusion"), Errors: c.Bool("errors")}
	byGroup := c.IsSet("group")
	keys := map[string]*bool{"connective": &details.ByConnective, "document": &details.ByDocument, "group": &byGroup}
	for _, key := range c.StringSlice("by") {
		wanted := keys[strings.ToLower(key)]
		if wanted == nil {
			return details, usagef("--by %q: use one of connective, document, group", key)
		}
		*wanted = true
	}
	if byGroup {
		details.ByGroup, err = scorer.Grouping(c.String("group"))
	}
	return details, err
}

// scoreSystem also writes --prototext.
func scoreSystem(c *cli.Context, details scorer.Details) (*scorer.Analysis, error) {
	task, err := loadTask(c)
	if err != nil {
		return nil, err
	}
	analysis, err := task.Analyze(task.Systems[0], details)
	if err != nil || !c.IsSet("prototext") {
		return analysis, err
	}
	text, err := scorer.Prototext(task.Gold.Relations, task.Systems[0].Relations, task.Options)
	if err != nil {
		return nil, err
	}
	return analysis, files.WriteBytes(c.String("prototext"), []byte(text))
}
