package cli

import (
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data"
	"github.com/hence/hence/parser"
)

func modelFlag() cli.Flag {
	return &cli.StringFlag{Name: "model", Aliases: []string{"m"},
		Usage: "use the model in `FILE`, or \"accurate\" for the one that download makes", DefaultText: "built in", TakesFile: true}
}

// fileFlag names a file to read. What stands in for it is given in words.
func fileFlag(name, usage, otherwise string) cli.Flag {
	return &cli.StringFlag{Name: name, Usage: usage, DefaultText: otherwise, TakesFile: true}
}

// isAccurate tells the model's name from a path. A file of that name is ./accurate.
func isAccurate(model string) bool { return strings.EqualFold(model, "accurate") }

func loadModel(path string) (*parser.Model, error) {
	switch {
	case path == "":
		return parser.Builtin()
	case isAccurate(path):
		return parser.Accurate()
	}
	return parser.Load(path)
}

// labelFlags are the options of both parsing and classifying.
func labelFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "senses", Value: string(data.CoNLL),
			Usage: "label with `SENSES`: conll, pdtb3, pdtb2, level2 or level1"},
		&cli.BoolFlag{Name: "probabilities", Usage: "add the probability of every sense"},
		&cli.StringFlag{Name: "conventions", Value: string(parser.Auto),
			Usage: "follow `CONVENTIONS`: " + joinNames(parser.AllConventions())},
	}
}

// filterFlags are the options that choose which relations are found.
func filterFlags() []cli.Flag {
	return []cli.Flag{
		&cli.Float64Flag{Name: "min-confidence", Usage: "keep the relations whose confidence is at least `P`",
			DefaultText: "the thresholds that maximise F1"},
		&cli.StringSliceFlag{Name: "types", Usage: "keep only these `TYPES`: Explicit, Implicit, AltLex, EntRel, Hypophora"},
		&cli.BoolFlag{Name: "no-postprocess", Usage: "leave edge punctuation and attribution in the arguments"},
	}
}

// parserOptions reads labelFlags, and filterFlags if the command has them.
func parserOptions(c *cli.Context) (parser.Options, error) {
	options := parser.Options{
		Senses: data.Inventory(c.String("senses")), Conventions: parser.Conventions(c.String("conventions")),
		Probabilities: c.Bool("probabilities"), NoPostprocess: c.Bool("no-postprocess"),
	}
	if c.IsSet("min-confidence") {
		options.MinConfidence = new(c.Float64("min-confidence"))
	}
	for _, name := range c.StringSlice("types") {
		options.Types = append(options.Types, data.Type(name))
	}
	if err := options.Check(); err != nil {
		return options, usagef("--%v", err)
	}
	return options, nil
}

// newParser returns the parser that the flags describe, on the model at a path or the built-in one.
func newParser(c *cli.Context, modelPath string) (*parser.Parser, error) {
	options, err := parserOptions(c)
	if err != nil {
		return nil, err
	}
	model, err := loadModel(modelPath)
	if err != nil {
		return nil, err
	}
	if format, _ := chooseFormat(c); format.FinestSenses && !c.IsSet("senses") {
		options.Senses = model.Manifest().Senses
	}
	return model.NewParser(options)
}
