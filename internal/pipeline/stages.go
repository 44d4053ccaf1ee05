// Package pipeline runs the feature stages over a parsed document, and trains
// them. The presets differ only in which stages have a trained net.
package pipeline

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hence/hence/argid"
	"github.com/hence/hence/explicit"
	"github.com/hence/hence/implicit"
	"github.com/hence/hence/implicit/crossarg"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/internal/proposal"
	"github.com/hence/hence/internal/sense"
	"github.com/hence/hence/internal/stage"
	"github.com/hence/hence/lexical"
)

// Stage names a step that learns. A model has a part of this kind for each.
type Stage string

// The stages.
const (
	Boundaries     Stage = "boundaries"
	Connectives    Stage = "connectives"
	Arguments      Stage = "arguments"
	ExplicitSenses Stage = "explicit"
	Sites          Stage = "sites"
	ImplicitSenses Stage = "implicit"
)

// flow is the way of a document through the stages, in training and in parsing.
// Arguments comes twice, as both Connectives and Sites leave sites waiting.
var flow = []Stage{Boundaries, Connectives, Arguments, ExplicitSenses, Sites, Arguments, ImplicitSenses}

// AllStages lists each stage once, in the order of training.
var AllStages = func() (stages []Stage) {
	for _, s := range flow {
		if !slices.Contains(stages, s) {
			stages = append(stages, s)
		}
	}
	return stages
}()

// trainer returns what makes a stage under a recipe.
func (r *Recipe) trainer(name Stage, given *Given) stage.Trainer {
	implicitSenses := sense.Trainer{Task: r.ImplicitTask, Known: implicit.SenseGroups}
	if given.Votes != nil {
		implicitSenses.Voter = given.Votes
	}
	explicitSenses := sense.Trainer{Task: r.ExplicitTask, Known: explicit.SenseGroups}
	explicitSenses.Signalled = true
	return map[Stage]stage.Trainer{
		Boundaries:     argid.BoundaryTrainer{},
		Connectives:    r.Lexicon,
		Arguments:      argid.Trainer{Finisher: given.Finisher},
		ExplicitSenses: explicitSenses,
		Sites:          implicit.Trainer{},
		ImplicitSenses: implicitSenses,
	}[name]
}

// marks reports whether a stage leaves marks on the tokens, which any later feature may read.
func (s Stage) marks() bool { return s == Boundaries || s == Connectives }

// reads reports whether what a stage learns depends on an earlier one.
func (s Stage) reads(earlier Stage) bool {
	return earlier.marks() || earlier == Arguments && s == Sites
}

// Groups lists every feature group that a stage can use.
func (s Stage) Groups() []string { return new(Recipe).trainer(s, new(Given)).Groups() }

// Given is what the stages use beside their own parts.
type Given struct {
	Words    *lexical.Words
	Votes    *crossarg.Table // nil for none
	Finisher argid.Finisher  // NewTraining sets it
}

// Pipeline is trained stages, and a proposal.Model. A study may copy one to put other stages in.
type Pipeline struct {
	Given
	Stages map[Stage]stage.Stage
}

// Load opens the parts that Part gave, by the names of their stages. It uses them in place.
func Load(parts map[string][]byte, given Given) (*Pipeline, error) {
	p := &Pipeline{given, map[Stage]stage.Stage{}}
	for _, name := range AllStages {
		s, err := new(Recipe).trainer(name, &given).Read(parts[string(name)])
		if err != nil {
			return nil, fmt.Errorf("part %s.bin: %w", name, err)
		}
		p.Stages[name] = s
	}
	return p, nil
}

// Part returns one stage as bytes, or nil if it has nothing to store.
func (p *Pipeline) Part(name Stage) []byte {
	var w blob.Writer
	p.Stages[name].Write(&w)
	return w.Bytes()
}

// guarded runs some work of a stage, which fails if the model's parts do not belong together.
func guarded(name Stage, work func()) error {
	if err := linear.Catch(work); err != nil {
		return fmt.Errorf("stage %s does not fit the model's vectors, votes or feature groups: %w", name, err)
	}
	return nil
}

func (p *Pipeline) run(name Stage, doc *analysis.Doc, request proposal.Request) error {
	return guarded(name, func() { p.Stages[name].Run(doc, request) })
}

// proposalsOf returns the links that were given senses, in the order of the text.
func proposalsOf(doc *analysis.Doc) []proposal.Proposal {
	proposals := make([]proposal.Proposal, 0, len(doc.Links))
	for i := range doc.Links {
		if link := &doc.Links[i]; link.Classes != nil {
			proposals = append(proposals, doc.ProposalOf(link))
		}
	}
	slices.SortStableFunc(proposals, func(a, b proposal.Proposal) int { return cmp.Compare(a.Anchor, b.Anchor) })
	return proposals
}
