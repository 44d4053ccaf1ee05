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

// FitTemperatures fits the probabilities of the senses to annotated documents that
// the adapters have not learned from. encoder is the result of merging them.
func (a *Adapters) FitTemperatures(ctx context.Context, encoder []byte, docs []*data.Document) error {
	a.labels.Temperatures = [2]float32{1, 1}
	m, err := Open(encoder, a)
	if err != nil {
		return err
	}
	inventory := proposal.InventoryOf(docs)
	var answers [2][]answer
	for _, doc := range docs {
		gold, _ := proposal.GoldOf(doc, inventory)
		frames := make([]proposal.Frame, len(gold))
		for j := range gold {
			frames[j] = gold[j].Frame
		}
		classified, err := m.Read(doc, runtime.GOMAXPROCS(0)).Classify(ctx, frames)
		if err != nil {
			return err
		}
		for j, p := range classified {
			if p.Classes != nil {
				which := count(!p.Kind.Signalled())
				answers[which] = appendAnswer(answers[which], &p, gold[j].Senses, inventory)
			}
		}
	}
	a.labels.Temperatures = [2]float32{bestTemperature(answers[0]), bestTemperature(answers[1])}
	return nil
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
