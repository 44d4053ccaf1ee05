package proposal

import (
	"context"
	"math"
	"slices"

	"github.com/hence/hence/data"
)

// Vote is a model that mixes the probabilities of two. The encoder and the feature
// stages err in different places, as only the stages read the tree.
type Vote struct {
	Lead   Model // gives the sites, the classes and the inferred connectives
	Second Model
}

// The second model's share in each decision. These were chosen on GDTB's dev set.
const (
	siteShare      = 0.4
	argumentsShare = 0.5
	senseShare     = 0.3

	// leadTemperature softens the lead, because an encoder learns its training data by heart.
	leadTemperature = 1 / 0.6

	// leastSite is where either model's doubt leaves the mix below every threshold.
	leastSite = 0.03
)

type voting struct{ lead, second Reading }

// Read implements Model.
func (v Vote) Read(doc *data.Document, threads int) Reading {
	return voting{v.Lead.Read(doc, threads), v.Second.Read(doc, threads)}
}

func (v voting) Close() {
	v.lead.Close()
	v.second.Close()
}

func (v voting) Propose(ctx context.Context, request Request) ([]Proposal, error) {
	widened := request
	widened.Rivals = true
	for kind, least := range request.MinSite {
		if least != Never {
			widened.MinSite[kind] = min(least, leastSite)
		}
	}
	proposals, err := v.lead.Propose(ctx, widened)
	if err != nil {
		return nil, err
	}
	seconds, err := v.second.Propose(ctx, widened)
	if err != nil {
		return nil, err
	}
	type site struct {
		kind   Kind
		anchor int
	}
	secondAt := make(map[site]Proposal, len(seconds))
	for _, p := range seconds {
		secondAt[site{p.Kind, p.Anchor}] = p
	}
	for i := range proposals {
		p := &proposals[i]
		second := secondAt[site{p.Kind, p.Anchor}] // if there is none, all its probabilities are 0
		p.Site = mix(float32(logistic(float64(LogOdds(p.Site))/leadTemperature)), second.Site, siteShare)
		p.mixFrames(&second)
		p.mixSenses(&second)
	}
	return slices.DeleteFunc(proposals, func(p Proposal) bool { return p.Site < request.MinSite[p.Kind] }), nil
}

func (v voting) Classify(ctx context.Context, frames []Frame) ([]Proposal, error) {
	proposals, err := v.lead.Classify(ctx, frames)
	if err != nil {
		return nil, err
	}
	seconds, err := v.second.Classify(ctx, frames)
	for i := range seconds {
		proposals[i].mixSenses(&seconds[i])
	}
	return proposals, err
}

func mix(lead, second, share float32) float32 { return (1-share)*lead + share*second }

// frames returns the proposal's own frame and its rivals.
func (p *Proposal) frames() []Rival {
	if len(p.Arg1) == 0 {
		return nil
	}
	return append([]Rival{{p.Frame, p.Arguments}}, p.Rivals...)
}

// mixFrames takes the frame that is likeliest by both models together.
func (p *Proposal) mixFrames(second *Proposal) {
	var all []Rival
	add := func(frames []Rival, share float32) {
		for _, f := range frames {
			i := slices.IndexFunc(all, func(other Rival) bool { return other.sameSpans(&f.Frame) })
			if i < 0 {
				i, all = len(all), append(all, Rival{Frame: f.Frame})
			}
			all[i].Arguments += share * f.Arguments
		}
	}
	add(softened(p.frames()), 1-argumentsShare)
	add(second.frames(), argumentsShare)
	best := all[0]
	for _, f := range all {
		if f.Arguments > best.Arguments {
			best = f
		}
	}
	p.Frame, p.Arguments, p.Rivals = best.Frame, best.Arguments, nil
}

func (f *Frame) sameSpans(other *Frame) bool {
	return f.Connective.Equal(other.Connective) && f.Arg1.Equal(other.Arg1) && f.Arg2.Equal(other.Arg2)
}

// softened applies leadTemperature to some frames, and to the probability that they leave over.
func softened(frames []Rival) []Rival {
	const leftOverWeight = 1.5 // it is spread over several frames, and each gains
	soften := func(p float32) float32 { return float32(math.Pow(float64(max(p, 1e-9)), 1/leadTemperature)) }
	var total, listed float32
	for i := range frames {
		listed += frames[i].Arguments
		frames[i].Arguments = soften(frames[i].Arguments)
		total += frames[i].Arguments
	}
	total += leftOverWeight * soften(1-listed)
	for i := range frames {
		frames[i].Arguments /= total
	}
	return frames
}

// mixSenses passes over the second model's classes that the lead lacks.
func (p *Proposal) mixSenses(second *Proposal) {
	if p.Classes == nil || second.Classes == nil {
		return
	}
	var total float32
	for i, s := range p.Classes.Senses {
		var other float32
		if class := second.Classes.Index(s); class >= 0 {
			other = second.Senses[class]
		}
		p.Senses[i] = mix(p.Senses[i], other, senseShare)
		total += p.Senses[i]
	}
	for i := range p.Senses {
		p.Senses[i] /= total
	}
}
