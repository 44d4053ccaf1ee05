package neural

import (
	"context"
	"math"
	"runtime"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/ml/kernel"
	"github.com/hence/hence/internal/proposal"
)

// Calibrate fits the model to annotated documents that it has not learned from. It
// sets the temperatures of the senses, in its adapters too, and returns the decisions.
// The model must not be in use meanwhile.
func (m *Model) Calibrate(ctx context.Context, docs []*data.Document) (proposal.Decisions, error) {
	if !slices.ContainsFunc(docs, func(doc *data.Document) bool { return len(doc.Relations) > 0 }) {
		return evenOdds(), nil
	}
	inventory := proposal.InventoryOf(docs)
	proposals := make([][]proposal.Proposal, len(docs))
	var answers [2][]answer
	m.labels.Temperatures = [2]float32{1, 1}
	for i, doc := range docs {
		gold, _ := proposal.GoldOf(doc, inventory)
		frames := make([]proposal.Frame, len(gold))
		for j := range gold {
			frames[j] = gold[j].Frame
		}
		reading := m.Read(doc, runtime.GOMAXPROCS(0))
		classified, err := reading.Classify(ctx, frames)
		if err == nil {
			proposals[i], err = reading.Propose(ctx, proposal.Likely())
		}
		if err != nil {
			return proposal.Decisions{}, err
		}
		for j, p := range classified {
			if p.Classes != nil {
				which := count(!p.Kind.Signalled())
				answers[which] = appendAnswer(answers[which], &p, gold[j].Senses, inventory)
			}
		}
	}
	m.labels.Temperatures = [2]float32{bestTemperature(answers[0]), bestTemperature(answers[1])}
	for i := range proposals {
		for _, p := range proposals[i] {
			soften(p.Senses, m.labels.Temperatures[count(!p.Kind.Signalled())])
		}
		// A relation that the documents' inventory cannot hold is not wrong for being absent.
		proposals[i] = slices.DeleteFunc(proposals[i], func(p proposal.Proposal) bool {
			_, _, possible := p.Likeliest(inventory)
			return !possible
		})
	}
	return proposal.Judge(docs, proposals).Fit(), nil
}

// evenOdds keeps the sites that are likelier than not.
func evenOdds() proposal.Decisions {
	decisions := proposal.Undecided()
	for kind := range decisions {
		decisions[kind].MinSite = 0.5
	}
	return decisions
}

// answer is the probabilities of the classes, and which of them are right.
type answer struct {
	probabilities []float32
	right         []int
}

func appendAnswer(answers []answer, p *proposal.Proposal, gold []data.Sense, inventory data.Inventory) []answer {
	a := answer{probabilities: p.Senses}
	for class, s := range p.Classes.Senses {
		if mapped, ok := s.In(inventory); ok && slices.Contains(gold, mapped) {
			a.right = append(a.right, class)
		}
	}
	if len(a.right) == 0 {
		return answers
	}
	return append(answers, a)
}

// bestTemperature maximises the likelihood of the right classes.
func bestTemperature(answers []answer) float32 {
	const step, highest = 0.05, 4
	best, greatest := float32(1), math.Inf(-1)
	for temperature := float32(1); temperature <= highest; temperature += step {
		var likelihood float64
		for _, a := range answers {
			softened := slices.Clone(a.probabilities)
			soften(softened, temperature)
			var right float32
			for _, class := range a.right {
				right += softened[class]
			}
			likelihood += math.Log(float64(right))
		}
		if likelihood > greatest {
			best, greatest = temperature, likelihood
		}
	}
	return best
}

// soften gives probabilities that were taken at temperature 1 another.
func soften(probabilities []float32, temperature float32) {
	for i, p := range probabilities {
		probabilities[i] = float32(math.Log(float64(p)))
	}
	kernel.Softmax(probabilities, 1/temperature)
}
