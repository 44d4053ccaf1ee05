package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/formats"
	"github.com/hence/hence/parser"
)

func parseCommand() *cli.Command {
	return &cli.Command{
		Name:      "parse",
		Usage:     "find the relations in text, a table, JSON, CoNLL-U or a dataset",
		ArgsUsage: "[INPUT...]",
		Flags:     parseFlags(formatFlag()),
		Action:    runParse,
	}
}

func parseFlags(format cli.Flag) []cli.Flag {
	return slices.Concat([]cli.Flag{modelFlag(), outputFlag(), format}, labelFlags(), filterFlags(), inputFlags(), []cli.Flag{
		&cli.BoolFlag{Name: "keep-going", Usage: "report bad input, carry on, and exit with status 1 at the end"},
		splitFlag(), threadsFlag(),
	})
}

func runParse(c *cli.Context) error {
	format, err := chooseFormat(c)
	if err != nil {
		return err
	}
	return parseInto(c, format)
}

func parseInto(c *cli.Context, format formats.Output) error {
	p, err := newParser(c, c.String("model"))
	if err != nil {
		return err
	}
	if c.NArg() == 0 && isTerminal(c.App.Reader) {
		notef(c, "reading standard input: type a text, then Ctrl-D")
	}
	in := reader(c)
	docs := in.Read(inputPaths(c)...)
	if !format.PerDocument {
		docs = in.Distinct(docs)
	}
	docs, failures := parsed(c, p, docs), 0
	if c.Bool("keep-going") {
		docs = keepGoing(c, docs, &failures)
	}
	err = writeDocuments(c, format, docs)
	if err == nil && failures > 0 {
		return errors.New("some of the input could not be parsed: see above")
	}
	return err
}

func parsed(c *cli.Context, p *parser.Parser, docs formats.Documents) formats.Documents {
	return p.ParseAll(c.Context, announced(c, p, docs))
}

// keepGoing reports and counts errors in place of yielding them. Errors alone are no result to write.
func keepGoing(c *cli.Context, docs formats.Documents, failures *int) formats.Documents {
	return func(yield func(*data.Document, error) bool) {
		anyRead := false
		for doc, err := range docs {
			if err != nil {
				notef(c, "%v", err)
				*failures++
				continue
			}
			anyRead = true
			if !yield(doc, nil) {
				return
			}
		}
		if *failures > 0 && !anyRead {
			yield(nil, errors.New("none of the input could be parsed: see above"))
		}
	}
}

// announced says, once, when a document makes the parser choose other conventions.
func announced(c *cli.Context, p *parser.Parser, docs formats.Documents) formats.Documents {
	due := strings.EqualFold(c.String("conventions"), string(parser.Auto))
	return func(yield func(*data.Document, error) bool) {
		for doc, err := range docs {
			if due && err == nil && p.ConventionsFor(doc) == parser.PDTB2 && !doc.Masked() {
				due = false
				notef(c, "the input has Stanford dependencies, so it is taken for shared-task data: following --conventions pdtb2")
			}
			if !yield(doc, err) {
				return
			}
		}
	}
}
