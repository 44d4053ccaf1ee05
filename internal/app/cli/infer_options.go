package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data"
	"github.com/hence/hence/implicit/crossarg"
	"github.com/hence/hence/implicit/crossarg/searx"
	"github.com/hence/hence/parser"
)

func systemFlags() []cli.Flag {
	const category, own = "Steps of the method:", "the system's"
	count := func(name, usage string) cli.Flag {
		return &cli.IntFlag{Name: name, Usage: usage, Category: category, DefaultText: own}
	}
	step := func(name, usage string) cli.Flag {
		return &cli.BoolFlag{Name: name, Usage: usage, Category: category, DefaultText: own}
	}
	share := func(name, usage string) cli.Flag {
		return &cli.Float64Flag{Name: name, Usage: usage + ", from 0 to 1", Category: category, DefaultText: own}
	}
	filterUsage := fmt.Sprintf("treat pseudo-cues with `FILTER`: %v", crossarg.Filters)
	return []cli.Flag{
		&cli.IntFlag{Name: "system", Value: crossarg.Systems, Usage: "run system `N`: 1 to 4 are the paper's, 5 is ours"},
		count("results", "read at most `N` results of a query"),
		count("sparse", "drop a query that finds `N` pairs or fewer"),
		count("nearest", "let the `N` most similar pairs vote; 0 for all"),
		step("disambiguate", "resolve an ambiguous connective by clustering"),
		&cli.StringFlag{Name: "filter", Usage: filterUsage, Category: category, DefaultText: own},
		step("weigh", "weigh each vote by its pair's similarity"),
		step("by-vectors", "take that similarity from word vectors"),
		share("correction", "divide votes by the connective's frequency to the power `X`"),
		step("pool", "count the connectives of one sense together"),
		share("table-share", "give the model's table this `SHARE` of the votes"),
	}
}

// override replaces a setting with a flag's value, if the flag was given.
func override[T any](c *cli.Context, flag string, setting *T, value func(string) T) {
	if c.IsSet(flag) {
		*setting = value(flag)
	}
}

func chooseSystem(c *cli.Context) (crossarg.System, error) {
	s, err := crossarg.Numbered(c.Int("system"))
	if err != nil {
		return s, usagef("--system: %v", err)
	}
	override(c, "results", &s.Results, c.Int)
	override(c, "sparse", &s.Sparse, c.Int)
	override(c, "nearest", &s.Nearest, c.Int)
	override(c, "disambiguate", &s.Disambiguate, c.Bool)
	override(c, "weigh", &s.Weigh, c.Bool)
	override(c, "by-vectors", &s.ByVectors, c.Bool)
	override(c, "correction", &s.Correction, c.Float64)
	override(c, "pool", &s.Pool, c.Bool)
	override(c, "table-share", &s.TableShare, c.Float64)
	if err := s.Check(); err != nil {
		return s, usagef("--%v", err)
	}
	if c.IsSet("filter") {
		s.Filter, err = choice(c, "filter", crossarg.Filters...)
	}
	return s, err
}

func searchFlags() []cli.Flag {
	const category = "Web search:"
	return []cli.Flag{
		&cli.StringFlag{Name: "search", Category: category,
			Usage: "find pairs through the SearXNG server at `URL`, which is sent bigrams of the text"},
		&cli.IntFlag{Name: "queries", Category: category, Value: 10,
			Usage: "make at most `N` queries for a relation, the rarest bigrams first"},
		&cli.DurationFlag{Name: "interval", Category: category, Value: time.Second,
			Usage: "leave `TIME` between requests"},
		&cli.IntFlag{Name: "retries", Category: category, Value: 3,
			Usage: "try a failed request `N` more times"},
		&cli.DurationFlag{Name: "timeout", Category: category, Value: 30 * time.Second,
			Usage: "wait at most `TIME` for a reply"},
		&cli.StringFlag{Name: "cache", Category: category, DefaultText: "hence/search in the user's cache",
			Usage: "keep the results in `FOLDER`; '' keeps none"},
	}
}

func checkSourceFlags(c *cli.Context, system crossarg.System) error {
	local, web := c.String("index") != "", c.String("search") != ""
	switch {
	case local && web:
		return usagef("use --index or --search, not both")
	case !local && !web && (system.TableShare == 0 || c.Int("pairs") > 0 || c.Bool("tune")):
		return usagef("systems 1 to 4, --pairs and --tune need the text of explicit pairs: " +
			"give --index FILE (see 'hence index') or --search URL")
	case c.Duration("interval") < 0 || c.Duration("timeout") <= 0:
		return usagef("--interval %v, --timeout %v: use times like 500ms or 10s", c.Duration("interval"), c.Duration("timeout"))
	}
	for _, flag := range searchFlags()[1:] {
		if name := flag.Names()[0]; c.IsSet(name) && !web {
			return usagef("--%s applies only with --search", name)
		}
	}
	return nil
}

func webSource(c *cli.Context, model *parser.Model, docs []*data.Document) (*searx.Source, error) {
	options := searx.Options{
		URL: c.String("search"), Cache: c.String("cache"), Queries: c.Int("queries"), Counts: searx.Counts{},
		Interval: c.Duration("interval"), Retries: c.Int("retries"), Timeout: c.Duration("timeout"),
		Warn: func(message string) { notef(c, "%s", message) },
	}
	for _, doc := range docs {
		options.Counts.Add(doc.Tokens)
	}
	if !c.IsSet("cache") {
		base, err := os.UserCacheDir()
		if err != nil {
			return nil, fmt.Errorf("%w: name a folder with --cache", err)
		}
		options.Cache = filepath.Join(base, "hence", "search")
	}
	var err error
	if options.Mine, err = model.Miner(); err != nil {
		return nil, err
	}
	source, err := searx.New(options)
	if err != nil {
		return nil, usagef("--search: %v", err)
	}
	return source, nil
}
