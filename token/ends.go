package token

import (
	"slices"
	"strings"
	"unicode"

	"github.com/hence/hence/data"
)

// The scores that stand for certainty.
const (
	certain    float32 = 1000
	impossible float32 = -1000
)

// SettleEnds corrects a splitter where punctuation leaves no doubt. scores has
// one for each token of a passage, which is positive where a sentence ends.
func SettleEnds(tokens []data.Token, scores []float32) {
	p := passage{tokens: tokens, scores: scores}
	edited := p.isEdited()
	for i := 0; i < len(tokens); i++ {
		if isStop(tokens[i].Word) || isAbbreviation(tokens[i].Word) {
			i = p.settle(i)
		} else if scores[i] > 0 && i > p.start && isLower(p.word(i+1)) && strings.Contains(tokens[i].Word, ".") {
			scores[i] = impossible // an address or a dotted name
		} else if scores[i] > 0 && edited && p.runsOn(i) {
			scores[i] = impossible
		}
		if scores[i] > 0 {
			p.start = i + 1
		}
	}
	p.settleLists()
}

type passage struct {
	tokens []data.Token
	scores []float32
	start  int // of the current sentence
}

// word is empty outside the passage.
func (p *passage) word(i int) string {
	if i < 0 || i >= len(p.tokens) {
		return ""
	}
	return p.tokens[i].Word
}

// attached reports whether no space lies before a token.
func (p *passage) attached(i int) bool {
	return i > 0 && i < len(p.tokens) && p.tokens[i-1].Touches(&p.tokens[i])
}

// isEdited reports whether the passage is written with care: it opens with a capital and closes with a stop.
func (p *passage) isEdited() bool {
	const trailing = 3 // closing quotes and brackets
	ending := p.tokens[max(0, len(p.tokens)-trailing):]
	return !isLower(p.word(0)) && slices.ContainsFunc(ending, func(t data.Token) bool { return strings.HasSuffix(t.Word, ".") })
}

// runsOn reports whether a token without end punctuation cannot end a sentence: "Table 1", "2 mM", "[35S]methionine".
func (p *passage) runsOn(i int) bool {
	next := firstRune(p.word(i + 1))
	return p.attached(i+1) || !data.IsPunctuation(p.word(i)) && (isDigit(next) || unicode.IsLower(next))
}

func isStop(word string) bool {
	return word != "" && span(word, func(r rune) bool { return r == '.' || r == '?' || r == '!' || r == '…' }) == len(word)
}

func isAbbreviation(word string) bool {
	return strings.HasSuffix(word, ".") && unicode.IsLetter(firstRune(word))
}

// ending is a mark that may end a sentence, with what trails it.
type ending struct {
	mark, last   int
	dots         int // full stops that are tokens of their own
	closed, note bool
}

func (p *passage) endingAt(mark int) ending {
	e := ending{mark: mark, last: mark}
	if p.word(mark) == "." {
		e.dots++
	}
	for {
		switch next := e.last + 1; {
		case isStop(p.word(next)):
			e.last, e.dots = next, e.dots+1
		case p.closes(next):
			e.last, e.closed = next, true
		default:
			if end := p.noteEnd(e); end > e.last {
				e.last, e.note = end, true
				continue
			}
			return e
		}
	}
}

func (p *passage) closes(i int) bool {
	switch p.word(i) {
	case ")", "]", "”":
		return true
	case `"`, "'", "’", "''", "»":
		opens := p.attached(i+1) && unicode.IsLetter(firstRune(p.word(i+1)))
		return p.attached(i) && !opens
	}
	return false
}

// noteEnd returns the last token of a footnote's mark after an ending, such as 12, 3–5 or [4], or else 0.
func (p *passage) noteEnd(e ending) int {
	isNumber := func(i int) bool {
		word := p.word(i)
		return word != "" && (len(word) <= 3 && span(word, isDigit) == len(word) || isSuperscript(firstRune(word)))
	}
	i := e.last + 1
	bracketed := p.word(i) == "["
	isLabel := isAbbreviation(p.word(e.last)) && !abbreviations.has(strings.TrimSuffix(p.word(e.last), ".")) // "Fig.3"
	if !p.attached(i) || isLabel && !bracketed {
		return 0
	}
	if bracketed {
		i++
	}
	if !isNumber(i) {
		return 0
	}
	for slices.Contains([]string{",", "-", "–"}, p.word(i+1)) && isNumber(i+2) && (bracketed || p.attached(i+2)) {
		i += 2
	}
	if bracketed && p.word(i+1) != "]" {
		return 0
	}
	if bracketed {
		i++
	}
	return i
}

// settle scores the ending that begins at a token, and returns its last token.
func (p *passage) settle(mark int) int {
	e := p.endingAt(mark)
	score := p.verdict(e, slices.Max(p.scores[e.mark:e.last+1]))
	for i := e.mark; i <= e.last; i++ {
		p.scores[i] = impossible
	}
	// In "over. . . . Then", the first stop ends the sentence and the ellipsis opens the next.
	if e.dots == 4 && !e.closed && p.attached(mark) && !p.attached(mark+1) && score > 0 && e.last+1 < len(p.tokens) {
		p.scores[mark], p.start = score, mark+1
	} else {
		p.scores[e.last] = score
	}
	return e.last
}

// verdict returns the splitter's own score where there is doubt.
func (p *passage) verdict(e ending, own float32) float32 {
	next := e.last + 1
	switch word := p.word(next); {
	case word == "":
		return own
	case word == "," || word == ";" || word == ":" && !p.attached(next+1):
		return impossible
	case isLower(word):
		if p.goesOnInLowerCase(e) {
			return impossible
		}
		return own
	case e.mark == e.last && isAbbreviation(p.word(e.mark)):
		return p.afterAbbreviation(e.mark, own)
	case p.isSpeechTag(e), p.isExclaimedName(e):
		return impossible
	case p.word(e.mark-2) == "N" && p.word(e.mark-1) == "°": // the numero sign
		return impossible
	case e.dots == 3 && !e.closed && (word == "I" || !isOpener(word)):
		return impossible
	case !isCapitalised(word) || p.attached(next):
		return own
	case e.note, e.dots == 4:
		return certain
	}
	return own
}

// goesOnInLowerCase reports whether a word in lower case, after an ending, rules a new sentence out.
// Careless writers begin sentences so, but then mostly with a pronoun or the like.
func (p *passage) goesOnInLowerCase(e ending) bool {
	mark, next := p.word(e.mark), p.word(e.last+1)
	first := p.start
	for first < e.mark && !isAlphanumeric(firstRune(p.word(first))) {
		first++
	}
	switch {
	case e.closed, e.dots >= 3, isAbbreviation(mark):
		return next != "i"
	case !isCapitalised(p.word(first)) || clauseOpeners.has(next):
		return false
	case mark == "?" && e.mark-1 == first:
		return false
	case mark == "!" || mark == "?":
		return isCapitalised(p.word(e.mark - 1))
	}
	const longestAbbreviation = 6
	return mark == "." && e.dots == 1 && len(p.word(e.mark-1)) <= longestAbbreviation
}

func (p *passage) afterAbbreviation(i int, own float32) float32 {
	word, next := p.word(i), p.word(i+1)
	isInitial := len(word) == len("A.") && isCapitalised(word)
	isTitle := leading.has(next) || honorifics.has(next)
	const longestAdverbial = 4 // as in "At 5 a.m. Mr. Lee left"
	switch {
	case leading.has(word):
		return impossible
	case isOpener(next) && i > p.start && next != "I", p.isOpeningAdverb(i + 1):
		return certain
	case isTitle && units.has(strings.TrimSuffix(word, ".")):
		if i-p.start < longestAdverbial {
			return impossible
		}
		return certain
	case !isCapitalised(next), next == "I":
		return own
	case honorifics.has(word) && isCapitalised(word) && !isCapitalised(p.word(i-1)):
		return impossible
	case isInitial && (i == p.start || isAbbreviation(next) || isCapitalised(p.word(i-1)) && !numbered.has(p.word(i-1))):
		return impossible
	}
	return own
}

// isOpeningAdverb recognises "Sadly,".
func (p *passage) isOpeningAdverb(i int) bool {
	word := p.word(i)
	isAdverb := slices.ContainsFunc([]string{"ally", "ently", "antly", "ingly", "edly", "ously", "tely", "fully", "adly"},
		func(suffix string) bool { return strings.HasSuffix(word, suffix) && len(word) > len(suffix)+1 })
	return isAdverb && isCapitalised(word) && p.word(i+1) == ","
}

// isSpeechTag recognises the name and verb in `"Is it far?" Tom asked`.
func (p *passage) isSpeechTag(e ending) bool {
	const longestName = 3
	if !e.closed || e.note || !strings.ContainsAny(p.word(e.mark), "?!") || p.word(e.last) == ")" {
		return false
	}
	for i := e.last + 1; i <= e.last+longestName && isCapitalised(p.word(i)); i++ {
		if isOpener(p.word(i)) && p.word(i) != "I" {
			return false
		}
		if speechVerbs.has(p.word(i + 1)) {
			return true
		}
	}
	return false
}

func (p *passage) isExclaimedName(e ending) bool {
	name := p.word(e.mark - 1)
	return e.mark == e.last && p.word(e.mark) == "!" && isCapitalised(name) && exclaimed.has(name) && !isOpener(p.word(e.last+1))
}
