package parser_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conll"
	"github.com/hence/hence/parser"
)

func Example() {
	model, err := parser.Builtin()
	if err != nil {
		log.Fatal(err)
	}
	relations, err := model.Parse("We left because it rained.")
	if err != nil {
		log.Fatal(err)
	}
	for _, r := range relations {
		fmt.Printf("[%s] %s [%s]: %s\n", r.Arg1.Text, r.Connective.Text, r.Arg2.Text, r.Sense())
	}
	// Output: [We left] because [it rained]: Contingency.Cause.Reason
}

func ExampleModel_NewParser() {
	model, err := parser.Builtin()
	if err != nil {
		log.Fatal(err)
	}
	p, err := model.NewParser(parser.Options{Senses: data.PDTB3, Types: []data.Type{data.Explicit}})
	if err != nil {
		log.Fatal(err)
	}
	doc := &data.Document{ID: "note", Text: "If it rains, we will stay at home. The walk can wait."}
	if err := p.Parse(doc); err != nil {
		log.Fatal(err)
	}
	for _, r := range doc.Relations {
		fmt.Println(r.Sense(), r.Connective.Chars, r.Arg1.Chars)
	}
	// Output: Contingency.Condition.Arg2-as-cond [{0 2}] [{13 33}]
}

func ExampleTrain() {
	dataset, err := conll.Open("../examples/dataset")
	if err != nil {
		log.Fatal(err)
	}
	gold, err := dataset.RelationsPath()
	if err != nil {
		log.Fatal(err)
	}
	var docs []*data.Document
	for doc, err := range dataset.Annotated(gold) {
		if err != nil {
			log.Fatal(err)
		}
		docs = append(docs, doc)
	}
	model, err := parser.Train(docs, parser.TrainOptions{Preset: parser.Minimalist})
	if err != nil {
		log.Fatal(err)
	}

	path := filepath.Join(os.TempDir(), fmt.Sprintf("example-%d.hence", os.Getpid()))
	defer os.Remove(path)
	if err := model.Save(path); err != nil {
		log.Fatal(err)
	}
	if model, err = parser.Load(path); err != nil {
		log.Fatal(err)
	}
	relations, err := model.Parse("The lights failed, so we went home.")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(model.Manifest().Relations, relations[0].Sense())
	// Output: 21 Contingency.Cause.Result
}
