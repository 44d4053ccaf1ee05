// Attribution learns the model that package attribution embeds, from the RST
// units of a dataset, and scores it on those of another.
//
//	go run ./tools/attribution $DATA/gdtb/train $DATA/gdtb/dev internal/attribution/attribution.bin
package main

import (
	"fmt"
	"log"
	"os"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conll"
	"github.com/hence/hence/data/formats"
	"github.com/hence/hence/internal/attribution"
	"github.com/hence/hence/parser"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 4 {
		log.Fatal("usage: attribution TRAIN DEV OUTPUT")
	}
	if err := run(os.Args[1], os.Args[2], os.Args[3]); err != nil {
		log.Fatal(err)
	}
}

func run(trainFolder, devFolder, output string) error {
	train, err := examples(trainFolder)
	if err != nil {
		return err
	}
	dev, err := examples(devFolder)
	if err != nil {
		return err
	}
	part := attribution.Train(train)
	model, err := attribution.Load(part)
	if err != nil {
		return err
	}
	score := attribution.Measure(dev, model.Find)
	fmt.Printf("F1 on %s: %.1f by phrase, %.1f by token\n", devFolder, 100*score.Exact, 100*score.Tokens)
	return os.WriteFile(output, part, 0o644)
}

// examples reads a dataset with the built-in syntax in place of its own, as the model will meet it.
func examples(folder string) (all []attribution.Example, err error) {
	units, err := conll.Units(folder)
	if err != nil {
		return nil, err
	}
	if len(units) == 0 {
		return nil, fmt.Errorf("%s has no units.json", folder)
	}
	model, err := parser.Builtin()
	if err != nil {
		return nil, err
	}
	p, err := model.NewParser(parser.Options{})
	if err != nil {
		return nil, err
	}
	for doc, err := range (formats.Reader{}).Dataset(folder) {
		if err != nil {
			return nil, err
		}
		doc.Scheme = data.NoScheme
		if err := p.Analyze(doc); err != nil {
			return nil, err
		}
		if err := doc.CheckUnits(units[doc.ID]); err != nil {
			return nil, err
		}
		all = append(all, attribution.ExampleOf(doc, units[doc.ID]))
	}
	return all, nil
}
