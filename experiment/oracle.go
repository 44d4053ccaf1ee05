package experiment

import (
	"context"
	"fmt"
	"slices"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/pipeline"
	"github.com/hence/hence/internal/proposal"
)

// goldSteps are those that gold can replace.
var goldSteps = []Step{pipeline.Connectives, pipeline.Arguments, Postprocessor, pipeline.ExplicitSenses, pipeline.Sites, pipeline.ImplicitSenses}

// parse returns what a configuration finds in a document.
func (c *Configuration) parse(trained *pipeline.Stages, source *data.Document) []data.Relation {
	stages := *trained
	for kind := range proposal.Kinds {
		finder := pipeline.Sites
		if kind.Signalled() {
			finder = pipeline.Connectives
		}
		if slices.Contains(c.Off, Thresholds) || slices.Contains(c.Gold, finder) {
			stages.Decisions[kind].MinSite, stages.Decisions[kind].MinConfidence = 0, 0
		}
	}
	p := pipeline.New(&stages)
	if len(c.Gold) > 0 {
		o := &oracle{steps: c.Gold, learned: *p}
		p.FindConnectives, p.FindSites, p.Choose, p.Finish = o.findConnectives, o.findSites, o.choose, o.finish
	}
	parsed := *source
	system := proposal.System{Model: p, Decisions: stages.Decisions}
	output := proposal.Output{Senses: data.CoNLL, Untrimmed: slices.Contains(c.Off, Postprocessor)}
	// An oracle follows one window at a time, and only the context could make the stages fail.
	parsed.Relations, _ = system.Parse(context.Background(), source, output, 1)
	c.giveSenses(parsed.Relations, source.Relations)
	parsed.Locate()
	return parsed.Relations
}

// oracle stands in for the steps of a pipeline, and answers some from gold.
type oracle struct {
	steps   []Step
	learned pipeline.Pipeline

	waiting map[place][]analysis.Link // gold links of the window that no site has met yet
	met     *analysis.Link            // by the site in progress, if any
}

type place struct {
	at        int
	signalled bool
}

func (o *oracle) replaces(step Step) bool { return slices.Contains(o.steps, step) }

// findConnectives is the first step in each window.
func (o *oracle) findConnectives(doc *analysis.Doc) []analysis.Site {
	o.waiting = map[place][]analysis.Link{}
	gold, _ := pipeline.GoldOf(doc, data.CoNLL)
	for _, g := range gold {
		key := place{g.At, g.Signalled()}
		o.waiting[key] = append(o.waiting[key], g.Link)
	}
	if !o.replaces(pipeline.Connectives) {
		return o.learned.FindConnectives(doc)
	}
	sites := goldSites(gold, true)
	for _, site := range sites {
		for i := range site.Connective.All() {
			doc.Tokens[i].Signal = 1
		}
	}
	return sites
}

func (o *oracle) findSites(doc *analysis.Doc, explicit []analysis.Link, request proposal.Request) []analysis.Site {
	if !o.replaces(pipeline.Sites) {
		return o.learned.FindSites(doc, explicit, request)
	}
	gold, _ := pipeline.GoldOf(doc, data.CoNLL)
	return goldSites(gold, false)
}

func goldSites(gold []analysis.Gold, signalled bool) (sites []analysis.Site) {
	for _, g := range gold {
		if g.Signalled() == signalled {
			g.Probability = 1
			sites = append(sites, g.Site)
		}
	}
	return sites
}

// choose leaves a site that gold lacks to the model.
func (o *oracle) choose(doc *analysis.Doc, site analysis.Site) (analysis.Link, bool) {
	o.met = nil
	if key := (place{site.At, site.Signalled()}); len(o.waiting[key]) > 0 {
		o.met, o.waiting[key] = &o.waiting[key][0], o.waiting[key][1:]
	}
	if o.met == nil || !o.replaces(pipeline.Arguments) {
		return o.learned.Choose(doc, site)
	}
	return analysis.Link{Site: site, Arg1: o.met.Arg1, Arg2: o.met.Arg2, Fit: 1}, true
}

// finish, as the best post-processor there could be, cuts an argument to the gold one if it holds all of that.
func (o *oracle) finish(doc *analysis.Doc, link *analysis.Link) bool {
	if o.met != nil && o.replaces(pipeline.Arguments) {
		return true
	}
	chosen := *link
	ok := o.learned.Finish(doc, link)
	if o.met != nil && o.replaces(Postprocessor) {
		if len(o.met.Arg1.Without(chosen.Arg1)) == 0 {
			link.Arg1 = o.met.Arg1
		}
		if len(o.met.Arg2.Without(chosen.Arg2)) == 0 {
			link.Arg2 = o.met.Arg2
		}
	}
	return ok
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
