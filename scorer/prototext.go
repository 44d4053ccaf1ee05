package scorer

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/hence/hence/data"
)

// Prototext returns the evaluation.prototext that TIRA's evaluator writes under
// the options' rules. That of 2016 holds both exact and partial figures, except
// in the sense-only task.
func Prototext(gold, system []data.Relation, options Options) (string, error) {
	options, err := options.withDefaults()
	if err != nil {
		return "", err
	}
	if options.Match == Partial {
		options.Match = Exact
	}
	result, err := Score(gold, system, options)
	if err != nil {
		return "", err
	}
	var p prototext
	if options.Rules == Rules2015 {
		p.figures("", &result.All, true)
		p.measures("Sense", func(figure func(Counts) Ratio) Ratio { return macro(result.All.Senses, figure) })
		return p.String(), nil
	}
	prefixes := [...]string{"All ", "Explicit only ", "Non-explicit only "}
	for i, figures := range result.Subsets() {
		p.figures(prefixes[i], figures, true)
	}
	if options.Match == Exact {
		options.Match, options.Warn = Partial, nil
		if result, err = Score(gold, system, options); err != nil {
			return "", err
		}
		for i, figures := range result.Subsets() {
			p.figures(prefixes[i]+"(partial match) ", figures, false)
		}
	}
	return p.String(), nil
}

type prototext struct{ strings.Builder }

func (p *prototext) figures(prefix string, f *Figures, connective bool) {
	write := func(name string, counts Counts) {
		p.measures(prefix+name, func(figure func(Counts) Ratio) Ratio { return figure(counts) })
	}
	write("Parser", f.Parser)
	if connective {
		write("Explicit connective", f.Connective)
	}
	write("Arg1 extraction", f.Arg1)
	write("Arg2 extraction", f.Arg2)
	write("Arg 1 Arg2 extraction", f.Arguments)
}

func (p *prototext) measures(name string, value func(figure func(Counts) Ratio) Ratio) {
	for _, m := range metrics {
		number := strconv.FormatFloat(value(m.of).Rounded(), 'f', -1, 64)
		if !strings.Contains(number, ".") {
			number += ".0"
		}
		fmt.Fprintf(p, "measure {\n key: \"%s %s\" \n value: \"%s\"\n}\n", name, m.name, number)
	}
}
