// Priors writes the counts that package crossarg embeds: how often each explicit
// connective of a dataset is a Comparison, Contingency, Expansion and Temporal.
//
//	go run ./tools/priors $DATA/gdtb/train > priors.json && mv priors.json implicit/crossarg/
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/conll"
	"github.com/hence/hence/implicit/crossarg"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: priors DATASET")
	}
	text, err := count(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(text)
}

func count(folder string) (string, error) {
	dataset, err := conll.Open(folder)
	if err != nil {
		return "", err
	}
	path, err := dataset.RelationsPath()
	if err != nil {
		return "", err
	}
	var docs []*data.Document
	for doc, err := range dataset.Annotated(path) {
		if err != nil {
			return "", err
		}
		docs = append(docs, doc)
	}
	text, err := json.Marshal(crossarg.CountPriors(docs))
	return strings.ReplaceAll(string(text), "],", "],\n "), err
}
