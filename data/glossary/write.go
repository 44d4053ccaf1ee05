package glossary

import (
	"fmt"
	"strings"

	"github.com/hence/hence/data"
)

const marks = "In the examples, [1 ...] is Arg1 and [2 ...] is Arg2."

// Text explains the parts of a relation, the types and an inventory's senses, for a terminal.
func Text(inventory data.Inventory) string {
	var b strings.Builder
	entry := func(name string, lines ...string) {
		fmt.Fprintf(&b, "%s\n  %s\n\n", name, strings.TrimSpace(strings.Join(lines, "\n  ")))
	}
	fmt.Fprintf(&b, "%s\n%s\n\nPARTS\n\n", Scope, marks)
	for _, term := range Parts() {
		entry(term.Name, term.Meaning, term.Example)
	}
	b.WriteString("TYPES\n\n")
	for _, term := range Types() {
		entry(term.Name, term.Meaning, term.Example)
	}
	fmt.Fprintf(&b, "SENSES (%s)\n\n", inventory)
	for _, d := range Of(inventory) {
		entry(string(d.Sense), d.Meaning, "Arg1: "+d.Arg1+". Arg2: "+d.Arg2+".", d.Example)
	}
	return strings.TrimSuffix(b.String(), "\n")
}

// Markdown is the manual's page, which has every inventory.
func Markdown() string {
	var b strings.Builder
	fmt.Fprintf(&b, "# Senses\n\n%s\n\n%s `hence senses` prints the same definitions, and\n", Scope, marks)
	b.WriteString("`hence senses --format markdown` writes this page from `data/glossary`.\n")
	terms := func(title string, terms []Term) {
		fmt.Fprintf(&b, "\n## %s\n\n| Name | Meaning | Example |\n|---|---|---|\n", title)
		for _, term := range terms {
			fmt.Fprintf(&b, "| %s | %s | %s |\n", term.Name, term.Meaning, term.Example)
		}
	}
	terms("Parts of a relation", Parts())
	terms("Types", Types())
	for _, section := range []struct {
		inventory    data.Inventory
		title, intro string
	}{
		{data.CoNLL, "CoNLL senses", "These are the default. Bold marks what fills a table's `cause` column."},
		{data.PDTB3, "PDTB-3 senses", "`--senses pdtb3` gives these. `level2` and `level1` cut them short at a dot."},
		{data.PDTB2, "PDTB-2 senses", "`--senses pdtb2` gives these, with a model that learned them."},
	} {
		fmt.Fprintf(&b, "\n## %s\n\n%s\n\n", section.title, section.intro)
		b.WriteString("| Sense | Meaning | Arg1 | Arg2 | Example |\n|---|---|---|---|---|\n")
		for _, d := range Of(section.inventory) {
			roles := [3]string{1: d.Arg1, 2: d.Arg2}
			roles[d.Cause] = "**" + roles[d.Cause] + "**"
			fmt.Fprintf(&b, "| %s | %s | %s | %s | %s |\n", d.Sense, d.Meaning, roles[1], roles[2], d.Example)
		}
	}
	return b.String()
}
