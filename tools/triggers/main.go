// Triggers writes the list of latent connectives that package crossarg embeds:
// those of Hong et al. (2012), widened with WordNet 3.
//
//	go run ./tools/triggers /usr/share/wordnet > implicit/crossarg/triggers.tsv
package main

import (
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
)

const header = `# Written by tools/triggers from Table 9 of Hong et al. (2012), the connectives of PDTB-2,
# and WordNet 3.0 (Copyright 2006 by Princeton University, WordNet 3.0 licence).
# Kind, sense, source, trigger, and for a verb its forms.
`

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: triggers WORDNET_FOLDER")
	}
	list, err := build(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(list)
}

func split(list string) (items []string) {
	for item := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' }) {
		items = append(items, strings.TrimSpace(item))
	}
	return items
}

func build(folder string) (string, error) {
	verbs, err := readPartOfSpeech(folder, "verb")
	if err != nil {
		return "", err
	}
	adverbs, err := readPartOfSpeech(folder, "adv")
	if err != nil {
		return "", err
	}
	adjectives, err := readPartOfSpeech(folder, "adj")
	if err != nil {
		return "", err
	}
	// "True" and "plain" are seldom the adverbs that WordNet knows.
	isAdjective := func(word string) bool { return adjectives.meanings[word] != nil }
	list, seen := header, map[string]bool{}
	add := func(kind string, seeds seedList, source string, triggers []string, areVerbs bool) {
		for _, trigger := range triggers {
			if seen[trigger] {
				continue
			}
			seen[trigger] = true
			fields := []string{kind, string(seeds.sense), source, trigger}
			if areVerbs {
				fields = append(fields, verbs.inflect(strings.Fields(trigger)[0])...)
			}
			list += strings.Join(fields, "\t") + "\n"
		}
	}
	for _, seeds := range seedLists {
		add("CT", seeds, "pdtb", split(seeds.adverbials), false)
		add("CT", seeds, "paper", split(seeds.joiners), false)
		add("FT", seeds, "paper", split(seeds.verbs), true)
		add("FT", seeds, "paper", split(seeds.others), false)
	}
	for _, seeds := range seedLists {
		add("FT", seeds, "wordnet", verbs.widen(split(seeds.verbs)), true)
		add("FT", seeds, "wordnet", slices.DeleteFunc(adverbs.widen(split(seeds.others)), isAdjective), false)
	}
	return list, nil
}
