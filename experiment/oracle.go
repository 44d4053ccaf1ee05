package experiment

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/hence/hence/argid"
	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/pipeline"
	"github.com/hence/hence/internal/proposal"
	"github.com/hence/hence/internal/stage"
)

// goldSteps are those that gold can replace.
var goldSteps = []Step{
	pipeline.Connectives, pipeline.Arguments, Postprocessor,
	pipeline.ExplicitSenses, pipeline.Sites, pipeline.ImplicitSenses,
}

// parse returns what a configuration finds in a document.
func (c *Configuration) parse(trained *pipeline.Training, source *data.Document) ([]data.Relation, error) {
	system := proposal.System{Model: c.withOracles(trained.Final()), Decisions: trained.Decisions}
	for kind := range proposal.Kinds {
		finder := pipeline.Sites
		if kind.Signalled() {
			finder = pipeline.Connectives
		}
		if slices.Contains(c.Off, Thresholds) || slices.Contains(c.Gold, finder) {
			system.Decisions[kind].MinSite, system.Decisions[kind].MinConfidence = 0, 0
		}
	}
	output := proposal.Output{Senses: data.CoNLL, Untrimmed: slices.Contains(c.Off, Postprocessor)}
	found, err := system.Parse(context.Background(), source, output, 1)
	c.giveSenses(found, source.Relations)
	parsed := *source
	parsed.Relations = found
	parsed.Locate()
	return parsed.Relations, err
}

// withOracles returns a pipeline in which gold stands in for some stages.
func (c *Configuration) withOracles(learned *pipeline.Pipeline) *pipeline.Pipeline {
	stages := maps.Clone(learned.Stages)
	for _, finder := range []Step{pipeline.Connectives, pipeline.Sites} {
		if slices.Contains(c.Gold, finder) {
			stages[finder] = goldSites{stages[finder], finder == pipeline.Connectives}
		}
	}
	if whole := slices.Contains(c.Gold, pipeline.Arguments); whole || slices.Contains(c.Gold, Postprocessor) {
		stages[pipeline.Arguments] = goldArguments{stages[pipeline.Arguments], learned.Finisher, whole}
	}
	return &pipeline.Pipeline{Given: learned.Given, Stages: stages}
}

// goldSites stands in for the stage that finds the sites with a signal, or those without.
type goldSites struct {
	stage.Stage
	signalled bool
}

func (o goldSites) Run(doc *analysis.Doc, _ proposal.Request) {
	gold, _ := pipeline.GoldOf(doc, data.CoNLL)
	for _, g := range gold {
		if g.Signalled() != o.signalled {
			continue
		}
		doc.Sites = append(doc.Sites, g.Site)
		for i := range g.Connective.All() {
			doc.Tokens[i].Signal = 1
		}
	}
}

// goldArguments stands in for the stage of arguments, or else for its
// post-processor alone. It leaves a site that gold lacks to the model.
type goldArguments struct {
	stage.Stage
	finisher argid.Finisher
	whole    bool
}

func (o goldArguments) Run(doc *analysis.Doc, request proposal.Request) {
	type place struct {
		at        int
		signalled bool
	}
	waiting := map[place][]analysis.Link{} // gold links that no site has met yet
	gold, _ := pipeline.GoldOf(doc, data.CoNLL)
	for _, g := range gold {
		key := place{g.At, g.Signalled()}
		waiting[key] = append(waiting[key], g.Link)
	}
	for _, site := range doc.Sites {
		key := place{site.At, site.Signalled()}
		doc.Sites = []analysis.Site{site}
		if len(waiting[key]) == 0 {
			o.Stage.Run(doc, request)
			continue
		}
		right := waiting[key][0]
		waiting[key] = waiting[key][1:]
		if o.whole {
			doc.Links = append(doc.Links, analysis.Link{Site: site, Arg1: right.Arg1, Arg2: right.Arg2, Fit: 1})
		} else {
			o.trimTo(doc, &right, request.Untrimmed)
		}
	}
	doc.Sites = nil
}

// trimTo, as the best post-processor there could be, cuts the model's argument
// at the waiting site to the gold one if it holds all of that.
func (o goldArguments) trimTo(doc *analysis.Doc, right *analysis.Link, otherwiseUntrimmed bool) {
	before := len(doc.Links)
	o.Stage.Run(doc, proposal.Request{Untrimmed: true})
	if len(doc.Links) == before {
		return
	}
	link := &doc.Links[before]
	chosen := *link
	if !otherwiseUntrimmed && !o.finisher.Finish(doc, link) {
		doc.Links = doc.Links[:before]
		return
	}
	if len(right.Arg1.Without(chosen.Arg1)) == 0 {
		link.Arg1 = right.Arg1
	}
	if len(right.Arg2.Without(chosen.Arg2)) == 0 {
		link.Arg2 = right.Arg2
	}
}

// giveSenses gives the gold sense to each relation whose arguments are right, if gold replaces its classifier.
func (c *Configuration) giveSenses(found, gold []data.Relation) {
	keyOf := func(r *data.Relation) string {
		return fmt.Sprint(r.Type == data.Explicit, r.Arg1.Tokens, r.Arg2.Tokens)
	}
	byArguments := map[string][]*data.Relation{}
	for i := range gold {
		byArguments[keyOf(&gold[i])] = append(byArguments[keyOf(&gold[i])], &gold[i])
	}
	for i := range found {
		r, classifier := &found[i], pipeline.ImplicitSenses
		if len(r.Connective.Tokens) > 0 {
			classifier = pipeline.ExplicitSenses
		}
		same := byArguments[keyOf(r)]
		if len(same) == 0 || !slices.Contains(c.Gold, classifier) {
			continue
		}
		own := slices.IndexFunc(same, func(g *data.Relation) bool { return g.Connective.Tokens.Equal(r.Connective.Tokens) })
		if sense, ok := same[max(own, 0)].Sense().In(data.CoNLL); ok {
			r.Senses = []data.Sense{sense}
		}
	}
}
