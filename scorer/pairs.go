package scorer

import (
	"cmp"
	"slices"

	"github.com/hence/hence/data"
)

// Fault is a kind of error.
type Fault string

// The kinds of error. A pair may have several of the first four.
const (
	WrongConnective Fault = "connective" // or explicit on one side only
	WrongArg1       Fault = "arg1"
	WrongArg2       Fault = "arg2"
	WrongSense      Fault = "sense"
	Missed          Fault = "missed"   // no system relation resembles the gold one
	Spurious        Fault = "spurious" // no gold relation resembles the system one
)

// Faults lists every kind.
var Faults = [...]Fault{WrongConnective, WrongArg1, WrongArg2, WrongSense, Missed, Spurious}

// Pair is a gold relation and the system's attempt at it, with senses as they
// were scored. Gold is nil when the pair is Spurious, and System when it is Missed.
type Pair struct {
	Gold, System *data.Relation
	Faults       []Fault // none when the system is right
}

// Either returns the gold relation, or else the system's.
func (p Pair) Either() *data.Relation { return cmp.Or(p.Gold, p.System) }

// Pairs explains the errors. It puts every relation in one pair, by document
// and then by position. Unlike the official links, pairs are one to one and
// also join relations that only resemble each other.
func (r *Result) Pairs() ([]Pair, error) {
	var pairs []Pair
	for _, d := range r.documents {
		links, err := r.resembling(d)
		if err != nil {
			return nil, err
		}
		slices.SortStableFunc(links, func(a, b link) int { return cmp.Compare(a.position(), b.position()) })
		for _, l := range links {
			pairs = append(pairs, Pair{l.gold.asScored(), l.system.asScored(), r.faults(l)})
		}
	}
	return pairs, nil
}

func (m Measure) resembling(d document) ([]link, error) {
	if m.Match == ByID {
		return d.linkEqual(idKey), nil
	}
	return d.align(m.resemblance, arg2Of, connectiveOf)
}

// resemblance is above 0 for two relations that share a connective or most of
// their arguments. A right answer outweighs any rearrangement of near ones.
func (m Measure) resemblance(gold, system *item) float64 {
	arg1, arg2 := tokenF1(gold.arg1, system.arg1), tokenF1(gold.arg2, system.arg2)
	sameConnective := gold.explicit && system.explicit && tokenF1(gold.connective, system.connective) > 0
	if !sameConnective && (arg1+arg2 < 1 || (gold.explicit || system.explicit) && min(arg1, arg2) < 0.5) {
		return 0
	}
	faults := len(m.faults(link{gold, system}))
	return 1 + arg1 + arg2 + float64(2*one(sameConnective)+20*one(faults == 0)) - float64(faults)/8
}

func (m Measure) faults(l link) []Fault {
	gold, system := l.gold, l.system
	switch {
	case system == nil:
		return []Fault{Missed}
	case gold == nil:
		return []Fault{Spurious}
	}
	sameArgument, sameSense := data.Span.Equal, gold.accepts(system)
	if m.Match == Partial {
		sameArgument = func(a, b data.Span) bool { return tokenF1(a, b) >= m.Cutoff }
		sameSense = gold.sense() == system.sense()
	}
	sameConnective := gold.explicit == system.explicit && (!gold.explicit || gold.connective.Equal(system.connective) ||
		m.Rules == Rules2016 && gold.acceptsConnective(gold.head(), system))
	var faults []Fault
	for i, same := range [...]bool{sameConnective, sameArgument(gold.arg1, system.arg1), sameArgument(gold.arg2, system.arg2), sameSense} {
		if !same {
			faults = append(faults, Faults[i])
		}
	}
	return faults
}

// position is where a reader meets the relation: at its connective, or else at Arg2.
func (l link) position() int {
	it := cmp.Or(l.gold, l.system)
	for _, span := range [...]data.Span{it.connective, it.arg2} {
		if len(span) > 0 {
			return span.First()
		}
	}
	return 0
}

func (it *item) asScored() *data.Relation {
	if it == nil {
		return nil
	}
	r := *it.relation
	r.Senses = it.senses
	return &r
}

// ConnectiveGroup counts the pairs of one connective.
type ConnectiveGroup struct {
	Name   string        `json:"name"`
	Parser Counts        `json:"parser"` // a pair without faults is right
	Faults map[Fault]int `json:"faults"`
}

// ByConnective groups pairs under the head of their gold connective, or of the
// system's when gold has no relation. Non-explicit ones go under their type, in
// brackets. The largest group comes first.
func ByConnective(pairs []Pair) []ConnectiveGroup {
	var groups []ConnectiveGroup
	index := map[string]int{}
	for _, p := range pairs {
		name := "(" + string(cmp.Or(p.Either().Type, "no type")) + ")"
		if p.Either().Type == data.Explicit {
			name = cmp.Or(data.HeadOfAnnotated(p.Either().Connective.Text).Text, "(no text)")
		}
		if _, ok := index[name]; !ok {
			index[name] = len(groups)
			groups = append(groups, ConnectiveGroup{Name: name, Faults: map[Fault]int{}})
		}
		group := &groups[index[name]]
		group.Parser.add(Counts{Right: one(len(p.Faults) == 0), System: one(p.System != nil), Gold: one(p.Gold != nil)})
		for _, fault := range p.Faults {
			group.Faults[fault]++
		}
	}
	slices.SortFunc(groups, func(a, b ConnectiveGroup) int {
		return cmp.Or(b.Parser.Gold-a.Parser.Gold, b.Parser.System-a.Parser.System, cmp.Compare(a.Name, b.Name))
	})
	return groups
}
