package conventions

import (
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/outline"
)

// mark is a bracket or a quotation mark.
type mark struct {
	quote, opens bool
}

func (r *reading) markAt(i int) (m mark, ok bool) {
	if !r.doc.IsMark(i) {
		return m, false
	}
	switch token := &r.doc.Tokens[i]; token.Word {
	case "(", "[", "{":
		return mark{opens: true}, true
	case ")", "]", "}":
		return mark{}, true
	case "“", "‘", "«", "``", "`":
		return mark{quote: true, opens: true}, true
	case "”", "’", "»", "''":
		return mark{quote: true}, true
	case `"`, "'":
		opens := token.Tag == "``"
		if i > 0 && i+1 < len(r.doc.Tokens) {
			if left, right := r.doc.Tokens[i-1].Touches(token), token.Touches(&r.doc.Tokens[i+1]); left != right {
				opens = right
			}
		}
		return mark{quote: true, opens: opens}, true
	}
	return m, false
}

// nesting is 1 at an opening bracket, -1 at a closing one, and otherwise 0.
func (r *reading) nesting(i int) int {
	switch m, ok := r.markAt(i); {
	case !ok || m.quote:
		return 0
	case m.opens:
		return 1
	}
	return -1
}

// balanced returns an argument in which every bracket and quotation mark has its partner.
// It takes the partner in where little lies between, and otherwise leaves the lone mark out.
func (t *trimmer) balanced(arg, other, connective data.Span) data.Span {
	if len(arg) == 0 {
		return arg
	}
	isFree := func(r data.Range) bool { return !overlap(data.Span{r}, other) && !overlap(data.Span{r}, connective) }
	if aside := t.asideAfter(arg.Last()); aside.Len() > 0 && isFree(aside) {
		arg = slices.Clone(arg).Append(aside)
	}
	for _, lone := range t.loneMarks(arg) {
		m, _ := t.markAt(lone)
		if m.quote && !t.balancesQuotes() {
			continue
		}
		if rest := t.upToPartner(arg, lone, m); rest.Len() > 0 && isFree(rest) {
			arg = slices.Concat(arg, data.Span{rest}).Sorted()
		} else if without := arg.Without(data.SpanOf(lone)); len(without) > 0 {
			arg = without
		}
	}
	return arg
}

// balancesQuotes is false for shared-task data, whose arguments never end in a quotation mark.
func (t *trimmer) balancesQuotes() bool { return t.manual == PDTB3 || t.doc.FromText }

// asideAfter returns the brackets that follow a token, if they hold no clause: a citation, say.
func (t *trimmer) asideAfter(last int) data.Range {
	rest := outline.Between(last+1, t.doc.Sentence(last).End)
	if rest.Len() == 0 || t.nesting(rest.Start) <= 0 {
		return data.Range{}
	}
	aside := outline.Between(rest.Start, t.partner(rest.Start, mark{opens: true})+1)
	if outline.Any(aside, t.doc.IsFinite) {
		return data.Range{}
	}
	return aside
}

// loneMarks lists the marks of a span whose partners it lacks, those nearest the middle first.
func (t *trimmer) loneMarks(span data.Span) (lone []int) {
	var brackets, quotes []int // still open
	for i := range span.All() {
		m, ok := t.markAt(i)
		open := &brackets
		if m.quote {
			open = &quotes
		}
		switch {
		case !ok:
		case m.opens:
			*open = append(*open, i)
		case len(*open) > 0:
			*open = (*open)[:len(*open)-1]
		default:
			lone = append(lone, i)
		}
	}
	unclosed := append(brackets, quotes...)
	slices.Sort(unclosed)
	slices.Reverse(unclosed)
	return append(lone, unclosed...)
}

// partner returns the mark that matches one in its sentence, or None.
func (t *trimmer) partner(at int, m mark) int {
	step := -1
	if m.opens {
		step = 1
	}
	depth := 0
	for i, sentence := at, t.doc.Sentence(at); sentence.Contains(i); i += step {
		if found, ok := t.markAt(i); ok && found == m {
			depth++
		} else if ok && found.quote == m.quote {
			depth--
		}
		if depth == 0 {
			return i
		}
	}
	return outline.None
}

// upToPartner returns what an argument lacks from a lone mark to its partner, unless that holds a clause.
func (t *trimmer) upToPartner(arg data.Span, lone int, m mark) data.Range {
	partner := t.partner(lone, m)
	if partner == outline.None {
		return data.Range{}
	}
	lacking := data.Span{outline.Between(min(lone, partner), max(lone, partner)+1)}.Without(arg)
	if len(lacking) == 0 {
		return data.Range{}
	}
	rest := outline.Between(lacking.First(), lacking.Last()+1)
	if t.hasTense(lacking) {
		return data.Range{}
	}
	return rest
}
