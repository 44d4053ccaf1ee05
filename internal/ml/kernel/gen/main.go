// Gen writes the assembly of package kernel: run "go generate" there. It is a
// module of its own, so that avo is no dependency of hence.
package main

import (
	"log"
	"os"

	. "github.com/mmcloughlin/avo/build"
)

func main() {
	ConstraintExpr("!purego")
	elementwise()
	activations()
	cell()
	shortRows()
	quantizing()
	transposing()
	floatTiles()
	int8Tiles()
	Generate()
	if err := os.WriteFile("../kernel_arm64.s", neonTiles(), 0o644); err != nil {
		log.Fatal(err)
	}
}
