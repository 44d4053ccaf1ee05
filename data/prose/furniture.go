package prose

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const (
	furnitureLines  = 2 // on each side of a page break
	widestFurniture = 100
)

var pageNumber = pattern(`(?i)^[-–—\[ ]*(?:page |p\. ?)?\d{1,4}(?: ?(?:of|/) ?\d{1,4})?[-–—\] ]*$`)

// withoutFurniture drops page numbers, and the headers and footers beside page breaks.
func withoutFurniture(lines []line) []line {
	lines = drop(lines, pageNumberTest(lines))
	if !slices.ContainsFunc(lines, func(l line) bool { return l.above == pageBreak }) {
		return lines
	}
	for range furnitureLines {
		atEdges := map[string]int{}
		for i := range lines {
			if i == 0 || i == len(lines)-1 || mayBeFurniture(lines, i) {
				atEdges[withoutNumbers(lines[i].text)]++
			}
		}
		lines = drop(lines, func(i int) bool {
			return mayBeFurniture(lines, i) && (atEdges[withoutNumbers(lines[i].text)] > 1 || interrupts(lines, i))
		})
	}
	return lines
}

// drop leaves a page break in the place of each line that it drops.
func drop(lines []line, unwanted func(i int) bool) []line {
	var dropped []int
	for i := range lines {
		if unwanted(i) {
			dropped = append(dropped, i)
		}
	}
	for _, i := range dropped {
		lines[i].text = ""
		if i+1 < len(lines) {
			lines[i+1].above = max(lines[i+1].above, lines[i].above, pageBreak)
		}
	}
	return slices.DeleteFunc(lines, func(l line) bool { return l.text == "" })
}

func atPageEdge(lines []line, i int) bool {
	return lines[i].above == pageBreak || i+1 < len(lines) && lines[i+1].above == pageBreak
}

func standsAlone(lines []line, i int) bool {
	return lines[i].apart() && (i+1 == len(lines) || lines[i+1].apart())
}

// pageNumberTest tells page numbers from years and other figures that stand as titles.
func pageNumberTest(lines []line) func(int) bool {
	const widest, mostPages = len("— Page 1000 of 1000 —"), 1000
	mayBeOne := func(i int) bool {
		l := &lines[i]
		placed := i > 0 && l.above < blockEdge && (atPageEdge(lines, i) || standsAlone(lines, i))
		return placed && len(l.text) <= widest && pageNumber().MatchString(l.text)
	}
	seen := map[string]bool{}
	for i := range lines {
		if mayBeOne(i) {
			seen[lines[i].text] = true
		}
	}
	return func(i int) bool {
		if !seen[lines[i].text] || !mayBeOne(i) {
			return false
		}
		number, err := strconv.Atoi(lines[i].text)
		isDecorated := err != nil && !strings.HasPrefix(lines[i].text, "[")
		inSeries := seen[strconv.Itoa(number-1)] || seen[strconv.Itoa(number+1)]
		inSentence := !endsSentence(lines[i-1].text) && lines[i-1].width() > narrowestWrap
		return isDecorated || atPageEdge(lines, i) || interrupts(lines, i) || number < mostPages && (inSeries || inSentence)
	}
}

func mayBeFurniture(lines []line, i int) bool {
	l := &lines[i]
	if !atPageEdge(lines, i) || l.width() > widestFurniture || endsSentence(l.text) || l.dangles() {
		return false
	}
	return !unicode.IsLower(firstRune(l.text)) && (standsAlone(lines, i) || l.width() <= longestTitle*2/3)
}

// interrupts reports whether a short line stands alone in the middle of a sentence.
func interrupts(lines []line, i int) bool {
	if i == 0 || i+1 == len(lines) || !standsAlone(lines, i) || lines[i].width() > longestTitle {
		return false
	}
	above := &lines[i-1]
	return !endsSentence(above.text) && above.width() > lines[i].width() && isLowerWord(lines[i+1].firstWord())
}

func withoutNumbers(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) }), " ")
}
