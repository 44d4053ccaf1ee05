package syntax_test

import (
	"fmt"
	"log"
	"os"

	"github.com/hence/hence/data"
	"github.com/hence/hence/syntax"
)

func ExampleModel_Analyze() {
	part, err := os.ReadFile("../parser/builtin/syntax.bin")
	if err != nil {
		log.Fatal(err)
	}
	model, err := syntax.Load(part)
	if err != nil {
		log.Fatal(err)
	}
	doc := &data.Document{Text: "We left because it rained."}
	model.Analyze(doc, 1)
	for _, t := range doc.Tokens {
		fmt.Println(t.Word, t.Tag, t.Label, t.Head)
	}
	// Output:
	// We PRP nsubj 2
	// left VBD root 0
	// because IN mark 5
	// it PRP nsubj 5
	// rained VBD advcl 2
	// . . punct 2
}
