package cli

import (
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/parallel"
	"github.com/hence/hence/parser"
)

func parseCommand() *cli.Command {
	return &cli.Command{
		Name:      "parse",
		Usage:     "find the relations in text, JSON Lines, CoNLL-U or a dataset",
		ArgsUsage: "[INPUT...]",
		Flags: slices.Concat([]cli.Flag{modelFlag(), outputFlag(), formatFlag()}, labelFlags(), filterFlags(), inputFlags(), []cli.Flag{
			&cli.BoolFlag{Name: "keep-going", Usage: "report bad input, carry on, and exit with status 1 at the end"},
			splitFlag(), threadsFlag(),
		}),
		Action: runParse,
	}
}

func runParse(c *cli.Context) error {
	in, err := newInputs(c)
	if err != nil {
		return err
	}
	format, err := chooseFormat(c)
	if err != nil {
		return err
	}
	p, err := newParser(c, c.String("model"))
	if err != nil {
		return err
	}
	if c.NArg() == 0 && isTerminal(c.App.Reader) {
		notef(c, "reading standard input: type a text, then Ctrl-D")
	}
	job := &job{c: c, parser: p, step: p.Parse, keepGoing: c.Bool("keep-going"), prompt: slices.Contains(in.paths, "-")}
	docs := inPart(c, evaluationPart, func(part selection) documents { return part.of("the input", distinct(c, in.all())) })
	err = format.write(c, func(w io.Writer, format outputFormat) error { return job.run(docs, w, format) })
	if err == nil && job.failures > 0 {
		return errSomeFailed
	}
	return err
}

// job takes documents through one step of a parser, on all cores and in order.
type job struct {
	c         *cli.Context
	parser    *parser.Parser
	step      func(*data.Document) error
	keepGoing bool
	prompt    bool // flush after each document, for a program that waits for its answer

	failures  int
	announced sync.Once
}

func (j *job) run(docs documents, w io.Writer, format outputFormat) error {
	out := format.open(j.c, w)
	for doc, err := range parallel.Map(docs, j.process) {
		if err != nil {
			if !j.keepGoing {
				return err
			}
			notef(j.c, "%v", err)
			j.failures++
			continue
		}
		if doc.Masked() {
			if noteMasked(j.c, doc); !format.keepsMasked {
				continue
			}
		}
		if err := out.Add(doc); err != nil {
			return err
		}
		if buffered, ok := w.(interface{ Flush() error }); ok && j.prompt {
			if err := buffered.Flush(); err != nil {
				return err
			}
		}
	}
	return out.Close()
}

func (j *job) process(doc *data.Document) (*data.Document, error) {
	if doc.Masked() {
		doc.Relations = nil
		return doc, nil
	}
	if j.parser.ConventionsFor(doc) == parser.PDTB2 && strings.EqualFold(j.c.String("conventions"), string(parser.Auto)) {
		j.announced.Do(func() {
			notef(j.c, "the input has Stanford dependencies, so it is taken for shared-task data: following --conventions pdtb2")
		})
	}
	return doc, j.step(doc)
}
