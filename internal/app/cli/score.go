package cli

import (
	"io"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/files"
	"github.com/hence/hence/internal/table"
	"github.com/hence/hence/scorer"
)

// genreOrSection finds "news" in GUM_news_iodine and "22" in wsj_2200.
const genreOrSection = `^[^_]+_([^_]+)_|^wsj_(\d\d)`

func scoreCommand() *cli.Command {
	return &cli.Command{
		Name:        "score",
		Usage:       "measure a system's relations against gold, as the shared tasks do",
		ArgsUsage:   "GOLD SYSTEM",
		Description: "GOLD is a relations file, a dataset folder or a PDTB corpus folder. Both may be DISRPT files: .rels, .conllu or .tok.",
		Flags: slices.Concat(measureFlags(), []cli.Flag{
			&cli.BoolFlag{Name: "confusion", Usage: "add the confusion matrix"},
			&cli.StringSliceFlag{Name: "by", Usage: "add a breakdown by `KEY`: connective, document or group"},
			&cli.StringFlag{Name: "group", Value: genreOrSection, DefaultText: "GUM genre or WSJ section", Usage: "group documents by what `REGEXP` captures in the DocID"},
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

func figureOutputFlags() []cli.Flag {
	return []cli.Flag{
		&cli.BoolFlag{Name: "json", Usage: "write JSON instead of tables"},
		&cli.StringFlag{Name: "format", Value: string(table.Text), Usage: "the tables' `FORMAT`: text, markdown, csv or latex"},
		outputFlag(),
	}
}

func measureOptions(c *cli.Context) (options scorer.Options, err error) {
	warned := map[string]bool{}
	options.Warn = func(message string) {
		if !warned[message] {
			notef(c, "%s", message)
		}
		warned[message] = true
	}
	if options.Rules, err = choice(c, "rules", scorer.Rules2015, scorer.Rules2016); err != nil {
		return options, err
	}
	if options.Match, err = choice(c, "match", scorer.Exact, scorer.Partial, scorer.Chars); err != nil {
		return options, err
	}
	options.Cutoff = c.Float64("cutoff")
	switch {
	case !(options.Cutoff > 0 && options.Cutoff <= 1):
		return options, usagef("--cutoff %v: use a number above 0 and up to 1", options.Cutoff)
	case c.IsSet("cutoff") && options.Match != scorer.Partial:
		return options, usagef("--cutoff needs --match partial")
	case c.Bool("senses-only") && options.Match != scorer.Exact:
		return options, usagef("--senses-only matches relations by ID: leave out --match %s", options.Match)
	case c.Bool("senses-only"):
		options.Match = scorer.ByID
	case options.Match == scorer.Partial && c.IsSet("rules") && options.Rules == scorer.Rules2015:
		notef(c, "the 2015 task had no partial match: the 2016 rules apply")
	}
	if c.IsSet("senses") {
		options.Senses, err = choice(c, "senses", data.Inventories()...)
	}
	return options, err
}

// scoring is the input of score, compare and view: GOLD, then the systems.
type scoring struct {
	gold    *goldStandard
	systems [][]data.Relation
	options scorer.Options
}

// loadScoring reads the command's arguments. With needText, relations get their texts from the dataset.
func loadScoring(c *cli.Context, needText bool) (*scoring, error) {
	options, err := measureOptions(c)
	if err != nil {
		return nil, err
	}
	debug.SetGCPercent(400) // nearly all that is read stays in use, so collections free little
	s := &scoring{options: options}
	if s.gold, err = loadGold(c, c.Args().First()); err != nil {
		return nil, err
	}
	for _, path := range c.Args().Tail() {
		system, err := reader(c).Relations(path)
		if err != nil {
			return nil, err
		}
		s.systems = append(s.systems, system)
	}
	if needText || options.Match == scorer.Chars || s.gold.lacksConnectiveText() {
		err = s.gold.locate(append(s.systems, s.gold.relations)...)
	}
	if err == nil && options.Match == scorer.Chars {
		s.options.Documents, err = s.gold.documents()
	}
	return s, err
}

// analysis is the figures, and whatever the flags add to them.
type analysis struct {
	*scorer.Result
	ByConnective []scorer.ConnectiveGroup `json:"by_connective,omitzero"`
	ByDocument   []scorer.Group           `json:"by_document,omitzero"`
	ByGroup      []scorer.Group           `json:"by_group,omitzero"`
	Errors       []listedError            `json:"errors,omitzero"`
}

func runScore(c *cli.Context) error {
	if err := wantArgs(c, 2, 2); err != nil {
		return err
	}
	format, err := choice(c, "format", table.Formats...)
	if err != nil {
		return err
	}
	if isDISRPT(c.Args().First()) {
		return scoreDISRPT(c, format)
	}
	by, err := breakdowns(c)
	if err != nil {
		return err
	}
	groupOf, err := grouping(c.String("group"))
	if err != nil {
		return err
	}
	needPairs := c.Bool("errors") || by["connective"]
	s, err := loadScoring(c, needPairs)
	if err != nil {
		return err
	}
	var a analysis
	if a.Result, err = scorer.Score(s.gold.relations, s.systems[0], s.options); err != nil {
		return err
	}
	var pairs []scorer.Pair
	if needPairs {
		if pairs, err = a.Pairs(); err != nil {
			return err
		}
	}
	if by["connective"] {
		a.ByConnective = scorer.ByConnective(pairs)
	}
	if by["document"] {
		a.ByDocument = a.Documents
	}
	if by["group"] {
		a.ByGroup = a.GroupBy(groupOf)
	}
	if c.Bool("errors") {
		a.Errors = listErrors(pairs)
	}
	if c.IsSet("prototext") {
		if err := writePrototext(c.String("prototext"), s); err != nil {
			return err
		}
	}
	return writeOutput(c, func(w io.Writer) error {
		if c.Bool("json") {
			return writeJSON(w, a)
		}
		return a.write(w, format, c.Bool("confusion"))
	})
}

func writePrototext(path string, s *scoring) error {
	text, err := scorer.Prototext(s.gold.relations, s.systems[0], s.options)
	if err != nil {
		return err
	}
	return files.WriteBytes(path, []byte(text))
}

func breakdowns(c *cli.Context) (map[string]bool, error) {
	by := map[string]bool{"connective": false, "document": false, "group": c.IsSet("group")}
	for _, key := range c.StringSlice("by") {
		if _, ok := by[strings.ToLower(key)]; !ok {
			return nil, usagef("--by %q: use one of connective, document, group", key)
		}
		by[strings.ToLower(key)] = true
	}
	return by, nil
}

// grouping names a document by the pattern's first capture that is not empty, or else by its whole match.
func grouping(pattern string) (func(docID string) string, error) {
	compiled, err := regexp.Compile(pattern)
	if err != nil {
		return nil, usagef("--group: %v", err)
	}
	return func(docID string) string {
		match := compiled.FindStringSubmatch(docID)
		if match == nil {
			return "(other)"
		}
		return match[1+slices.IndexFunc(match[1:], func(capture string) bool { return capture != "" })]
	}, nil
}
