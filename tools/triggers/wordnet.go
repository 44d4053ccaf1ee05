package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/hence/hence/internal/files"
)

// synset is one meaning: its words, and the offsets of its narrower meanings.
type synset struct{ words, hyponyms []string }

// partOfSpeech is one of WordNet's parts of speech, as wndb(5) lays them out.
type partOfSpeech struct {
	synsets   map[string]synset   // by offset
	meanings  map[string][]string // a word's offsets, the commonest first
	irregular map[string][]string // a word's irregular forms
}

func readPartOfSpeech(folder, name string) (*partOfSpeech, error) {
	p := &partOfSpeech{map[string]synset{}, map[string][]string{}, map[string][]string{}}
	for file, add := range map[string]func([]string) bool{"data." + name: p.addSynset, "index." + name: p.addWord, name + ".exc": p.addForm} {
		path := filepath.Join(folder, file)
		text, err := files.ReadText(path)
		if err != nil {
			return nil, err
		}
		for i, line := range strings.Split(strings.ToLower(text), "\n") {
			// The licence at the top is indented.
			if fields := strings.Fields(line); len(fields) > 0 && line[0] != ' ' && !add(fields) {
				return nil, fmt.Errorf("%s:%d: not a line of WordNet 3", path, i+1)
			}
		}
	}
	return p, nil
}

func spaced(word string) string { return strings.ReplaceAll(word, "_", " ") }

func (p *partOfSpeech) addSynset(fields []string) bool {
	if len(fields) < 4 {
		return false
	}
	count, err := strconv.ParseUint(fields[3], 16, 8)
	pointers := 4 + 2*int(count)
	if err != nil || len(fields) < pointers {
		return false
	}
	var s synset
	for i := 4; i < pointers; i += 2 {
		s.words = append(s.words, spaced(fields[i]))
	}
	for i := pointers; i+1 < len(fields) && fields[i] != "|"; i++ {
		if fields[i] == "~" {
			s.hyponyms = append(s.hyponyms, fields[i+1])
		}
	}
	p.synsets[fields[0]] = s
	return true
}

func (p *partOfSpeech) addWord(fields []string) bool {
	if len(fields) < 3 {
		return false
	}
	count, err := strconv.Atoi(fields[2])
	if err != nil || count < 1 || count > len(fields) {
		return false
	}
	p.meanings[spaced(fields[0])] = fields[len(fields)-count:]
	return true
}

func (p *partOfSpeech) addForm(fields []string) bool {
	for _, base := range fields[1:] {
		p.irregular[base] = append(p.irregular[base], fields[0])
	}
	return len(fields) > 1
}

// widen returns the synonyms and direct hyponyms of some seeds. A seed's meaning
// counts if it is its only one or another seed has it too, and a word is taken
// only in its commonest meaning: otherwise "make" would bring in half the language.
func (p *partOfSpeech) widen(seeds []string) []string {
	var found []string
	for _, seed := range seeds {
		for _, offset := range p.meanings[seed] {
			meaning := p.synsets[offset]
			isOtherSeed := func(word string) bool { return word != seed && slices.Contains(seeds, word) }
			if len(p.meanings[seed]) > 1 && !slices.ContainsFunc(meaning.words, isOtherSeed) {
				continue
			}
			for _, related := range append([]string{offset}, meaning.hyponyms...) {
				for _, word := range p.synsets[related].words {
					// The tokeniser splits words with hyphens and apostrophes.
					if slices.Index(p.meanings[word], related) == 0 && !strings.ContainsAny(word, "-'.") {
						found = append(found, word)
					}
				}
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// inflect returns the forms of a verb. A regular form that the verb lacks does no harm.
func (p *partOfSpeech) inflect(verb string) []string {
	third, past, gerund := verb+"s", verb+"ed", verb+"ing"
	switch stem := verb[:len(verb)-1]; {
	case strings.HasSuffix(verb, "e"):
		past, gerund = stem+"ed", stem+"ing"
	case strings.HasSuffix(verb, "y") && strings.TrimRight(stem, "aeiou") == stem:
		third, past = stem+"ies", stem+"ied"
	case strings.TrimRight(verb, "hosxz") != verb:
		third = verb + "es"
	}
	return slices.Compact(slices.Sorted(slices.Values(append([]string{verb, third, past, gerund}, p.irregular[verb]...))))
}
