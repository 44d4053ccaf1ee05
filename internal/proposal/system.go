package proposal

import (
	"context"
	"fmt"
	"slices"

	"github.com/hence/hence/data"
)

// System is a model with the decisions that were fitted to its proposals.
type System struct {
	Model     Model
	Decisions Decisions
}

// Output says which relations are wanted, and how they are labelled.
type Output struct {
	Senses        data.Inventory
	Types         []data.Type // nil for all
	MinConfidence *float64    // nil for the system's thresholds
	Probabilities bool
	Untrimmed     bool // see Request
}

// Parse returns the relations of a document that has sentences and syntax, in
// the order of the text, with token indices alone.
func (s *System) Parse(ctx context.Context, doc *data.Document, out Output, threads int) ([]data.Relation, error) {
	reading := s.Model.Read(doc, threads)
	defer reading.Close()
	proposals, err := reading.Propose(ctx, s.request(&out))
	if err != nil {
		return nil, err
	}
	var relations []data.Relation
	for i := range proposals {
		p := &proposals[i]
		if decision := &s.Decisions[p.Kind]; out.wants(p, decision) {
			relations = append(relations, out.relation(p, decision.Placed(p)))
		}
	}
	return relations, nil
}

// request spares the model the sites that would not be kept.
func (s *System) request(out *Output) Request {
	request := Likely()
	request.Untrimmed = out.Untrimmed
	for kind := range Kinds {
		request.MinSite[kind] = max(request.MinSite[kind], float32(s.Decisions[kind].MinSite))
		possible := []data.Type{kind.Type(""), kind.Type(data.SenseEntRel), kind.Type(data.SenseHypophora)}
		if !slices.ContainsFunc(possible, out.wantsType) {
			request.MinSite[kind] = Never
		}
	}
	return request
}

// Classify gives each of a document's relations a type and a sense. It reads
// their token lists and nothing else of them, and changes none if it fails.
func (s *System) Classify(ctx context.Context, doc *data.Document, out Output, threads int) error {
	frames := make([]Frame, len(doc.Relations))
	for i, r := range doc.Relations {
		arg1, arg2 := r.Arg1.Tokens.Sorted(), r.Arg2.Tokens.Sorted()
		if len(arg1) == 0 || len(arg2) == 0 {
			return fmt.Errorf("relation %d of document %s has an argument without tokens", r.ID, doc.ID)
		}
		frames[i] = FrameOf(doc, r.Connective.Tokens.Sorted(), arg1, arg2)
	}
	reading := s.Model.Read(doc, threads)
	defer reading.Close()
	proposals, err := reading.Classify(ctx, frames)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(proposals, func(p Proposal) bool { return p.Classes == nil }); i >= 0 {
		return fmt.Errorf("relation %d of document %s: the model's training data had no relation of its kind",
			doc.Relations[i].ID, doc.ID)
	}
	_, hasHypophora := data.SenseHypophora.In(out.Senses)
	for i, given := range doc.Relations {
		p := &proposals[i]
		// The relation is known to exist, so it must have one of the wanted senses.
		if !hasHypophora {
			p.RuleOut(data.SenseHypophora)
		}
		p.Connective, p.Arg1, p.Arg2 = given.Connective.Tokens, given.Arg1.Tokens, given.Arg2.Tokens
		doc.Relations[i] = out.relation(p, 1)
		doc.Relations[i].ID = given.ID
	}
	return nil
}

func (out *Output) wantsType(t data.Type) bool {
	return out.Types == nil || slices.Contains(out.Types, t)
}

func (out *Output) wants(p *Proposal, decision *Decision) bool {
	sense, probability, ok := p.Likeliest(out.Senses)
	switch {
	case !ok || !out.wantsType(p.Kind.Type(sense)) || !decision.Admits(p):
		return false
	case out.MinConfidence != nil:
		return decision.Placed(p)*probability >= *out.MinConfidence
	}
	return decision.Keeps(p)
}

func (out *Output) relation(p *Proposal, placed float64) data.Relation {
	sense, probability, _ := p.Likeliest(out.Senses)
	r := data.Relation{Type: p.Kind.Type(sense), Senses: []data.Sense{sense}, Confidence: placed * probability}
	r.Finest = p.finest(sense, out.Senses)
	r.Connective.Tokens, r.Arg1.Tokens, r.Arg2.Tokens = p.Connective, p.Arg1, p.Arg2
	if r.Type == data.Implicit && p.Infer != nil {
		r.Connective.Text = p.Infer(sense)
	}
	if out.Probabilities {
		r.Probabilities = p.distribution(out.Senses)
	}
	return r
}
