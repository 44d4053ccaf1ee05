package parser

import (
	"cmp"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/pipeline"
)

// Stages lists the feature stages in the order of training, by the names that
// TrainOptions.Features, TrainOptions.Progress and a Manifest use.
func Stages() (names []string) {
	for _, stage := range pipeline.AllStages {
		names = append(names, string(stage))
	}
	return names
}

// trainStages returns the parts of a model of feature stages, and what is particular to it of the manifest.
func trainStages(docs []*data.Document, o *TrainOptions) (Manifest, parts, error) {
	recipe, err := o.recipe()
	if err != nil {
		return Manifest{}, nil, err
	}
	p, err := pipeline.Prepare(docs, pipeline.Options{
		Recipe: recipe, Reparse: o.Reparse, Parses: o.Parses, ModelLabelled: o.ModelLabelled,
		Clusters: o.Clusters, Vectors: o.Vectors, Syntax: o.Syntax, Votes: o.Index,
	})
	if err != nil {
		return Manifest{}, nil, err
	}
	training, err := pipeline.NewTraining(recipe, p.Examples, p.Given)
	if err != nil {
		return Manifest{}, nil, err
	}
	training.ModelLabelled = p.ModelLabelled
	if err := training.Run(func(stage pipeline.Stage) { o.progress(string(stage)) }); err != nil {
		return Manifest{}, nil, err
	}
	manifest := describeStages(training)
	manifest.Preset, manifest.Skipped = cmp.Or(o.Preset, Best), p.Skipped
	manifest.Scheme, manifest.Senses = p.Scheme, p.Inventory
	for _, doc := range o.ModelLabelled {
		manifest.ModelLabelledRelations += len(doc.Relations)
	}

	content := parts{wordsKind: p.Given.Words.Bytes()}
	// A model that is just the paper's has no table of votes.
	if manifest.Preset == Best || o.Index != nil || recipe.UsesVotes() {
		content[votesKind] = p.Given.Votes.Bytes()
	}
	if p.Scheme != data.Stanford {
		content[syntaxKind] = p.FrontEnd.Bytes()
	}
	for _, stage := range pipeline.AllStages {
		content[string(stage)] = training.Final().Part(stage)
	}
	return manifest, content, nil
}

func describeStages(t *pipeline.Training) Manifest {
	manifest := Manifest{Labels: map[string][]data.Sense{}, Features: map[string][]string{}}
	manifest.Tuning.Postprocessor = Postprocessor(t.Final().Finisher)
	manifest.Tuning.setDecisions(t.Decisions)
	for stage, plan := range t.Plans {
		manifest.Features[string(stage)] = plan.Groups
		if senses := t.Senses(stage); len(senses) > 0 {
			manifest.Labels[string(stage)] = senses
		}
	}
	return manifest
}
