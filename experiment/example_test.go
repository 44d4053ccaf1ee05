package experiment_test

import (
	"fmt"
	"log"

	"github.com/hence/hence/experiment"
	"github.com/hence/hence/parser"
)

func ExamplePipeline() {
	train, eval := corpus("train", 12), corpus("dev", 4) // annotated documents
	setup, err := experiment.NewSetup(train, eval, experiment.Options{TrainOptions: parser.TrainOptions{Preset: parser.Minimalist}})
	if err != nil {
		log.Fatal(err)
	}
	report, err := experiment.Pipeline(setup, []experiment.Configuration{
		{Name: "token pairs", Features: []string{"word-pairs"}},
		{Name: "explicit only", Off: []experiment.Step{"implicit"}},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, cell := range report.Cells {
		fmt.Println(cell.Name+":", cell.Score)
	}
	// Output:
	// unchanged: 100.00
	// token pairs: 100.00
	// explicit only: 66.67
}
