package pdtb

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

const (
	wsjSections = 25
	folds       = 12
)

// Parts names the parts of a Split, in order.
var Parts = [...]string{"train", "dev", "test"}

// Sections is a set of WSJ sections.
type Sections [wsjSections]bool

// Split is the sections for training, development and testing.
type Split [len(Parts)]Sections

var namedSplits = map[string]string{"conll": "2-21/22/23", "lin": "2-21/22/23", "ji": "2-20/0-1/21-22"}

// ParseSplit reads conll, lin, ji, fold1 to fold12 (the section folds of Kim et
// al. 2020), or three lists of sections such as "2-22/0,1/23-24".
func ParseSplit(name string) (split Split, err error) {
	lists := strings.ToLower(name)
	if named, ok := namedSplits[lists]; ok {
		lists = named
	}
	if number, ok := strings.CutPrefix(lists, "fold"); ok {
		if n, _ := strconv.Atoi(number); 1 <= n && n <= folds {
			return fold(n), nil
		}
	}
	unknown := fmt.Errorf("unknown split %q: use conll, ji, lin, fold1 to fold%d, or sections such as 2-22/0-1/23-24", name, folds)
	if strings.Count(lists, "/") != len(Parts)-1 {
		return split, unknown
	}
	var used Sections
	for part, list := range strings.Split(lists, "/") {
		for item := range strings.SplitSeq(list, ",") {
			from, to, isRange := strings.Cut(item, "-")
			if !isRange {
				to = from
			}
			first, badFirst := strconv.Atoi(from)
			last, badLast := strconv.Atoi(to)
			if badFirst != nil || badLast != nil || last < first || last >= wsjSections {
				return split, unknown
			}
			for section := first; section <= last; section++ {
				if used[section] {
					return split, fmt.Errorf("split %q uses section %d twice: give each section to one part", name, section)
				}
				split[part][section], used[section] = true, true
			}
		}
	}
	return split, nil
}

// fold goes round the sections: two for development, 21 for training, two for testing.
func fold(n int) (split Split) {
	const train, dev, test = 0, 1, 2
	for i := range wsjSections {
		part := train
		if i < 2 {
			part = dev
		} else if i >= wsjSections-2 {
			part = test
		}
		split[part][(2*(n-1)+i)%wsjSections] = true
	}
	return split
}

var wsjName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)^wsj_([01]\d|2[0-4])\d\d`) })

// Section returns the section of a document named like wsj_2300.
func Section(docID string) (section int, isWSJ bool) {
	match := wsjName().FindStringSubmatch(docID)
	if match == nil {
		return 0, false
	}
	section, _ = strconv.Atoi(match[1])
	return section, true
}

// Holds reports whether a document lies in one of the sections.
func (s Sections) Holds(docID string) bool {
	section, isWSJ := Section(docID)
	return isWSJ && s[section]
}
