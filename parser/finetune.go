package parser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"time"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/frontend"
	"github.com/hence/hence/internal/parallel"
	"github.com/hence/hence/internal/pipeline"
	"github.com/hence/hence/internal/proposal"
	"github.com/hence/hence/neural"
	"github.com/hence/hence/syntax"
)

// FineTuned is the Preset in the manifest of a model that has an encoder.
const FineTuned Preset = "encoder"

// What FineTuning takes in place of 0.
const (
	DefaultEpochs       = neural.DefaultEpochs
	DefaultLearningRate = neural.DefaultLearningRate
)

// FineTuning makes Train learn adapters on a pretrained encoder too. The encoder and the feature stages then vote.
type FineTuning struct {
	// Encoder is a BERT or RoBERTa model: a Hugging Face folder, or the name of
	// one in the hub's cache. Training never uses the network; see FetchEncoder.
	Encoder string

	Epochs       int
	LearningRate float64 // at its peak

	// Start is a model on the same encoder, whose adapters training goes on from. If it is
	// nil they are those of the accurate model where they fit, unless FromScratch is set.
	Start       *Model
	FromScratch bool

	// KeepAdapters takes those adapters as they are. Only the stages, the confidence and the thresholds are learned.
	KeepAdapters bool
	// Stages is a model whose feature stages are taken as they are, with its front end
	// and word resources. If it is nil they are learned from the documents.
	Stages *Model

	Units map[string][]data.Unit // RST units by document, which are learned alongside

	// Checkpoint is a file where the run is saved every two minutes, and when the
	// context ends. The same run resumes from it, with the same result.
	Checkpoint string
	Progress   func(step, steps int, left time.Duration)
}

// trainEncoder returns the parts of a model with an encoder, and what is particular to it of the manifest.
func trainEncoder(ctx context.Context, docs []*data.Document, o *TrainOptions) (Manifest, parts, error) {
	if err := cmp.Or(pipeline.CheckTrainingData(docs), pipeline.CheckTrainingData(o.Dev)); err != nil {
		return Manifest{}, nil, err
	}
	encoder, identity, err := loadEncoder(o.FineTuning.Encoder)
	if err != nil {
		return Manifest{}, nil, err
	}
	start, sources, err := o.FineTuning.start(identity, proposal.InventoryOf(docs))
	if err != nil {
		return Manifest{}, nil, err
	}
	learning, heldOut := holdOut(docs, o.Dev)
	var manifest Manifest
	var content parts
	if given := o.FineTuning.Stages; given != nil {
		manifest, content, err = given.lendStages(proposal.InventoryOf(docs))
	} else {
		manifest, content, err = trainStages(learning, o.besideEncoder(docs, heldOut))
	}
	if err != nil {
		return Manifest{}, nil, err
	}
	manifest.Preset, manifest.Encoder, manifest.Sources = FineTuned, &identity, append(manifest.Sources, sources...)
	if err := supplySyntax(ctx, heldOut, manifest, content); err != nil {
		return Manifest{}, nil, err
	}
	if err := o.fineTune(ctx, encoder, start, learning, heldOut, content); err != nil {
		return Manifest{}, nil, err
	}
	m, err := assemble(manifest, content)
	if err != nil {
		return Manifest{}, nil, err
	}
	decisions, err := proposal.FitModel(ctx, m.learned.Model, heldOut)
	manifest.Tuning.setDecisions(decisions)
	return manifest, content, err
}

// lendStages returns what trainStages would, from a model that has them already.
func (m *Model) lendStages(senses data.Inventory) (Manifest, parts, error) {
	manifest := m.Manifest()
	switch {
	case manifest.Preset == Minimalist || m.syntax == nil:
		return Manifest{}, nil, errors.New("only stages of the best preset that read any input go with an encoder")
	case manifest.Senses != senses:
		return Manifest{}, nil, fmt.Errorf("the given stages have %s senses, but the training data has %s", manifest.Senses, senses)
	}
	manifest.Documents, manifest.Relations, manifest.Dev = 0, 0, nil
	manifest.Sources = slices.DeleteFunc(manifest.Sources, func(s Source) bool { return s.Use == "encoder" || s.Use == "adapters" })
	return manifest, maps.Clone(m.parts), nil
}

// besideEncoder returns the options of the feature stages. They must read any input, as the encoder does.
func (o TrainOptions) besideEncoder(docs, heldOut []*data.Document) *TrainOptions {
	o.Reparse = o.Reparse || slices.ContainsFunc(docs, func(doc *data.Document) bool { return doc.Scheme == data.Stanford })
	if len(o.Dev) == 0 {
		o.Parses = slices.DeleteFunc(slices.Clone(o.Parses), func(parse *data.Document) bool {
			return slices.ContainsFunc(heldOut, func(doc *data.Document) bool { return doc.ID == parse.ID })
		})
	}
	return &o
}

// supplySyntax gives documents what a model in training would give them.
func supplySyntax(ctx context.Context, docs []*data.Document, manifest Manifest, content parts) error {
	frontEnd, err := syntax.Load(content[syntaxKind])
	if err != nil {
		return err
	}
	return parallel.Try(runtime.GOMAXPROCS(0), len(docs), func(i int) error {
		return frontend.SupplyContext(ctx, docs[i], manifest.Scheme, frontEnd, 1)
	})
}

// fineTune adds the encoder and its adapters to a model's parts. start may be nil.
func (o *TrainOptions) fineTune(ctx context.Context, encoder *neural.Encoder, start *neural.Adapters,
	learning, heldOut []*data.Document, content parts) (err error) {
	f, adapters := o.FineTuning, start
	if !f.KeepAdapters {
		adapters, err = neural.Train(ctx, encoder, learning, neural.Options{
			Epochs: f.Epochs, LearningRate: f.LearningRate, Seed: o.Seed, Start: start, Units: f.Units,
			Checkpoint: f.Checkpoint, Progress: f.Progress,
		})
		if err != nil {
			return err
		}
	}
	if content[encoderKind], err = encoder.Merge(adapters); err != nil {
		return err
	}
	if !f.KeepAdapters {
		err = adapters.FitTemperatures(ctx, content[encoderKind], heldOut)
	}
	content[adaptersKind] = adapters.Bytes()
	return err
}

// start returns the adapters that training goes on from, if any, and the credits of those and of the encoder.
func (f *FineTuning) start(encoder Encoder, senses data.Inventory) (*neural.Adapters, []Source, error) {
	sources := []Source{{Use: "encoder", Name: encoder.Name, Licence: encoder.licence()}}
	part := accurateKit.adapters
	start, err := readManifest(accurateKit.manifest)
	if f.Start != nil {
		start, part = f.Start.manifest, f.Start.parts[adaptersKind]
	}
	fits := start.Encoder != nil && start.Encoder.SHA256 == encoder.SHA256
	switch {
	case err != nil:
		return nil, nil, err
	case start.Encoder == nil:
		return nil, nil, errors.New("the model to start from has no encoder, and so no adapters")
	case f.Start != nil && !fits:
		return nil, nil, fmt.Errorf("the model to start from has other weights in its encoder: train on its own, %s",
			start.Encoder.Name)
	case f.KeepAdapters && (f.FromScratch || !fits || start.Senses != senses):
		return nil, nil, fmt.Errorf("there are no adapters to keep for %s and %s senses: train for 1 or more epochs",
			encoder.Name, senses)
	case f.FromScratch || !fits:
		return nil, sources, nil
	}
	for _, source := range start.Sources {
		if source.Use == "relations" || source.Use == "adapters" {
			sources = append(sources, Source{"adapters", source.Name, source.Licence})
		}
	}
	adapters, err := neural.ReadAdapters(part)
	return adapters, sources, err
}

// holdOut returns the documents to learn from, and those that confidence and thresholds are fitted to.
func holdOut(docs, dev []*data.Document) (learning, heldOut []*data.Document) {
	if len(dev) > 0 {
		return docs, dev
	}
	const every, first = 10, 4 // fewer than five documents are all needed for learning
	for i, doc := range docs {
		if i%every == first {
			heldOut = append(heldOut, doc)
		} else {
			learning = append(learning, doc)
		}
	}
	return learning, heldOut
}

func (m *Model) openEncoder() (proposal.Model, error) {
	adapters, err := neural.ReadAdapters(m.parts[adaptersKind])
	if err != nil {
		return nil, partError(adaptersKind, err)
	}
	model, err := neural.Open(m.parts[encoderKind], adapters)
	if err != nil {
		return nil, partError(encoderKind, err)
	}
	return model, nil
}
