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

// FineTuning makes Train learn adapters on a pretrained encoder, in place of the feature stages.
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

	Units map[string][]data.Unit // RST units by document, which are learned alongside

	// Checkpoint is a file where the run is saved every two minutes, and when the
	// context ends. The same run resumes from it, with the same result.
	Checkpoint string
	Progress   func(step, steps int, left time.Duration)
}

// trainEncoder returns the parts of a fine-tuned model, and what is particular to it of the manifest.
func trainEncoder(ctx context.Context, docs []*data.Document, o *TrainOptions) (Manifest, parts, error) {
	content, err := frontEndParts(o.Syntax)
	if err != nil {
		return Manifest{}, nil, err
	}
	if err := readyForEncoder(slices.Concat(docs, o.Dev), len(docs), o); err != nil {
		return Manifest{}, nil, err
	}
	encoder, identity, err := loadEncoder(o.FineTuning.Encoder)
	if err != nil {
		return Manifest{}, nil, err
	}
	manifest := Manifest{Preset: FineTuned, Scheme: data.UD, Senses: proposal.InventoryOf(docs), Encoder: &identity}
	manifest.Skipped = skippedIn(docs, manifest.Senses)
	options, err := o.FineTuning.neuralOptions(&manifest)
	if err != nil {
		return Manifest{}, nil, err
	}
	options.Seed = o.Seed
	learning, heldOut := holdOut(docs, o.Dev)
	adapters, err := neural.Train(ctx, encoder, learning, options)
	if err != nil {
		return Manifest{}, nil, err
	}
	if content[encoderKind], err = encoder.Merge(adapters); err != nil {
		return Manifest{}, nil, err
	}
	model, err := neural.Open(content[encoderKind], adapters)
	if err != nil {
		return Manifest{}, nil, err
	}
	decisions, err := model.Calibrate(ctx, heldOut)
	manifest.Tuning.setDecisions(decisions)
	signalled, unsignalled := model.Senses()
	manifest.Labels = map[string][]data.Sense{
		string(pipeline.ExplicitSenses): signalled,
		string(pipeline.ImplicitSenses): unsignalled,
	}
	content[adaptersKind] = adapters.Bytes()
	return manifest, content, err
}

// frontEndParts returns what a model with an encoder takes over from the built-in one. frontEnd may be nil.
func frontEndParts(frontEnd *syntax.Model) (parts, error) {
	builtin, err := Builtin()
	if err != nil {
		return nil, err
	}
	content := maps.Clone(builtin.parts)
	maps.DeleteFunc(content, func(kind string, _ []byte) bool { return slices.Contains(Stages(), kind) })
	if frontEnd != nil {
		content[syntaxKind] = frontEnd.Bytes()
	}
	return content, nil
}

// readyForEncoder checks the documents, of which the first so many are for training, and gives them sentences.
func readyForEncoder(docs []*data.Document, training int, o *TrainOptions) error {
	builtin, err := Builtin()
	err = cmp.Or(err, pipeline.CheckTrainingData(docs[:training]), pipeline.CheckTrainingData(docs[training:]))
	if err != nil {
		return err
	}
	return parallel.Try(runtime.GOMAXPROCS(0), len(docs), func(i int) error {
		if i < training {
			if err := docs[i].CheckUnits(o.FineTuning.Units[docs[i].ID]); err != nil {
				return err
			}
		}
		return frontend.Supply(docs[i], data.NoScheme, cmp.Or(o.Syntax, builtin.syntax), 1)
	})
}

func skippedIn(docs []*data.Document, inventory data.Inventory) map[string]int {
	skipped := map[string]int{}
	for _, doc := range docs {
		_, reasons := proposal.GoldOf(doc, inventory)
		for _, reason := range reasons {
			skipped[reason]++
		}
	}
	return skipped
}

// neuralOptions also credits, in the manifest, the sources of the model that training starts from.
func (f *FineTuning) neuralOptions(manifest *Manifest) (options neural.Options, err error) {
	options = neural.Options{
		Epochs: f.Epochs, LearningRate: f.LearningRate, Units: f.Units, Checkpoint: f.Checkpoint, Progress: f.Progress,
	}
	manifest.Sources = []Source{{Use: "encoder", Name: manifest.Encoder.Name, Licence: manifest.Encoder.licence()}}
	adapters := accurateKit.adapters
	start, err := readManifest(accurateKit.manifest)
	switch {
	case err != nil:
		return options, err
	case f.Start != nil:
		start, adapters = f.Start.manifest, f.Start.parts[adaptersKind]
		if start.Encoder == nil {
			return options, errors.New("the model to start from has no encoder, and so no adapters")
		}
		if start.Encoder.SHA256 != manifest.Encoder.SHA256 {
			return options, fmt.Errorf("the model to start from has other weights in its encoder: train on its own, %s",
				start.Encoder.Name)
		}
	case f.FromScratch || start.Encoder.SHA256 != manifest.Encoder.SHA256:
		return options, nil
	}
	for _, source := range start.Sources {
		if source.Use == "relations" || source.Use == "adapters" {
			source.Use = "adapters"
			manifest.Sources = append(slices.DeleteFunc(manifest.Sources, func(s Source) bool { return s == source }), source)
		}
	}
	options.Start, err = neural.ReadAdapters(adapters)
	return options, err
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
