package neural

import (
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/ml/nn"
	"github.com/hence/hence/internal/proposal"
)

// example is an annotated document.
type example struct {
	*text
	gold  []gold
	units []data.Unit // may be nil
}

type gold struct {
	proposal.Gold
	inserted string
	shares   []data.SenseProbability // a teacher's probabilities, where a model made the label
}

func newExample(t *text, inventory data.Inventory, units []data.Unit) *example {
	e, one := &example{text: t, units: units}, *t.Document
	for i := range t.Relations {
		one.Relations = t.Relations[i : i+1]
		if usable, _ := proposal.GoldOf(&one, inventory); len(usable) > 0 {
			e.gold = append(e.gold, gold{usable[0], insertedOf(&t.Relations[i]), t.Relations[i].Probabilities})
		}
	}
	return e
}

// How much each decision counts. The sum is scaled to about that of one relation in a batch.
const (
	lossScale      = 1.0 / 40
	siteWeight     = lossScale
	moveWeight     = 0.7 * lossScale
	senseWeight    = lossScale
	insertedWeight = 0.3 * lossScale
	unitWeight     = 0.5 * lossScale
)

// lesson is one window of an example, on its way through the network.
type lesson struct {
	*network
	window
	g    *nn.Graph
	gold []gold
}

// takeLosses readies g for its backward pass over one window.
func (n *network) takeLosses(g *nn.Graph, e *example, w window) {
	l := lesson{network: n, window: w, g: g}
	for _, relation := range e.gold {
		if w.owns(relation.Anchor) {
			l.gold = append(l.gold, relation)
		}
	}
	words := n.read(g, &w)
	context, units := inContext(g, words), unitsIn(&w, e.units)
	l.learnSites(context, units, e.units != nil)
	l.learnMoves(n.pointers.targets(g, words, context), units)
	l.learnSenses(words, units)
}

func (l *lesson) learn(scores *nn.Tensor, choice nn.Choice, weight float32, right int) {
	l.g.CrossEntropy(scores, choice, weight, nn.Target{Option: right, Share: 1})
}

// targetOf returns no target for a label that is not among those learned.
func targetOf[Label comparable](labels []Label, right Label, share float32) []nn.Target {
	if option := slices.Index(labels, right); option >= 0 && share > 0 && share <= 1 {
		return []nn.Target{{Option: option, Share: share}}
	}
	return nil
}

// senseTargets follows the teacher's probabilities, or else shares equally among the senses.
func (g *gold) senseTargets(senses []data.Sense) (targets []nn.Target) {
	for _, s := range g.shares {
		targets = append(targets, targetOf(senses, s.Sense, float32(s.Probability))...)
	}
	if targets != nil {
		return targets
	}
	for _, s := range g.Senses {
		targets = append(targets, targetOf(senses, s, 1/float32(len(g.Senses)))...)
	}
	return targets
}

func (l *lesson) learnSites(context *nn.Tensor, units []unit, hasUnits bool) {
	type asked struct {
		question
		token int
	}
	answers := map[asked]int{}
	for _, relation := range l.gold {
		q, answer := questionOf(relation.Kind)
		answers[asked{q, relation.Anchor}] = answer
	}
	for _, u := range units {
		answers[asked{unitQuestion, u.Anchor}] = 1
	}
	scores := l.sites.forward(l.g, context)
	for token := l.core; token < l.End; token++ {
		for _, kind := range []proposal.Kind{proposal.AtConnective, proposal.AtSentence, proposal.AtClause} {
			if q, _ := questionOf(kind); l.canHold(kind, token) {
				l.learn(scores, q.at(l.row(token)), siteWeight, answers[asked{q, token}])
			}
		}
		if hasUnits {
			l.learn(scores, unitQuestion.at(l.row(token)), unitWeight, answers[asked{unitQuestion, token}])
		}
	}
}

func (l *lesson) learnMoves(t targets, units []unit) {
	var pointings []pointing
	var right []int
	for _, relation := range l.gold {
		if !l.canHold(relation.Kind, relation.Anchor) {
			continue
		}
		for d := newDraft(relation.Kind, relation.Anchor, l.labels); d.part < finished; {
			now := d
			p, move := now.pointing(&l.window), now.towards(&relation.Frame, &l.window)
			option := slices.Index(p.options, move)
			if option < 0 {
				break // the rest lies outside the window, or has too many gaps
			}
			pointings, right = append(pointings, p), append(right, option)
			d = now.after(move)
		}
	}
	moves := len(pointings)
	for _, u := range units {
		if l.owns(u.Anchor) {
			p, option := u.attachment(units)
			pointings, right = append(pointings, p), append(right, option)
		}
	}
	if len(pointings) == 0 {
		return
	}
	scores, choices := l.pointers.forward(l.g, &l.window, t, pointings)
	for i, choice := range choices {
		weight := float32(moveWeight)
		if i >= moves {
			weight = unitWeight
		}
		l.learn(scores, choice, weight, right[i])
	}
}

func (l *lesson) learnSenses(words *nn.Tensor, units []unit) {
	var frames []proposal.Frame
	for _, relation := range l.gold {
		frames = append(frames, relation.Frame)
	}
	units = slices.DeleteFunc(slices.Clone(units), func(u unit) bool { return !l.owns(u.Anchor) })
	for _, u := range units {
		frames = append(frames, u.Frame)
	}
	if len(frames) == 0 {
		return
	}
	pairs := l.senses.forward(l.g, &l.window, words, frames)
	label := func(layer *nn.Linear, row int, weight float32, targets []nn.Target) {
		if targets != nil {
			scores := layer.Forward(l.g, l.g.Gather(pairs, []int{row}))
			l.g.CrossEntropy(scores, wholeRow(scores, 0), weight, targets...)
		}
	}
	for i, relation := range l.gold {
		layer, senses := l.senses.unsignalled, l.labels.Unsignalled
		if relation.Kind.Signalled() {
			layer, senses = l.senses.signalled, l.labels.Signalled
		}
		label(layer, i, senseWeight, relation.senseTargets(senses))
		label(l.senses.inserted, i, insertedWeight, targetOf(l.labels.insertedWords(), relation.inserted, 1))
	}
	for i, u := range units {
		label(l.senses.units, len(l.gold)+i, unitWeight, targetOf(l.labels.UnitRelations, u.relation, 1))
	}
}
