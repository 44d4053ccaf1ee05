package experiment

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/internal/pipeline"
)

// export offers one net of a cell as NAME.train and NAME.eval, with its classes in NAME.labels.
func (r *stageRun) export(problem *pipeline.Problem, cell, net int, train, test *linear.Set) error {
	c := &r.configurations[cell]
	if r.Export == nil || c.unexported {
		return nil
	}
	name := fileName(c.Name)
	if net > 0 {
		name += fmt.Sprintf(".%d", net+1)
	}
	cutoff := 0
	if r.stage == pipeline.ImplicitSenses {
		cutoff = r.recipes[cell][0].Cutoff
	}
	return cmp.Or(
		r.Export(name+".train", func(w io.Writer) error { return train.WriteLIBSVM(w, train, cutoff) }),
		r.Export(name+".eval", func(w io.Writer) error { return test.WriteLIBSVM(w, train, cutoff) }),
		r.Export(name+".labels", func(w io.Writer) error {
			_, err := fmt.Fprintln(w, strings.Join(problem.Classes, "\n"))
			return err
		}))
}

// fileName joins the letters and digits of a name with hyphens.
func fileName(name string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "-")
}
