package pipeline

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hence/hence/argid"
	"github.com/hence/hence/data"
	"github.com/hence/hence/explicit"
	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/internal/sense"
)

// Recipe says how to train a pipeline. A stage without a plan is left to its rules.
type Recipe struct {
	Plans  map[Stage]linear.Plan
	Folds  int
	Cutoff int // of the implicit senses' word pairs

	Lexicon                    explicit.Trainer
	Finisher                   *argid.Finisher // nil to learn it
	ExplicitTask, ImplicitTask sense.Task
	Thresholds                 bool // drop the relations that would lower F1
}

// RecipeFor returns a preset with changes to its features, as SetFeatures takes them.
func RecipeFor(preset string, seed uint64, cutoff int, features []string) (Recipe, error) {
	var recipe Recipe
	switch {
	case cutoff < 0:
		return recipe, fmt.Errorf("cutoff %d: use 0 or more", cutoff)
	case preset == "minimalist":
		recipe = Minimalist(seed, cutoff)
	case preset != "best":
		return recipe, fmt.Errorf("unknown preset %q: use best or minimalist", preset)
	case cutoff != 0:
		return recipe, errors.New("a cutoff applies to the minimalist preset only")
	default:
		recipe = Best(seed)
	}
	return recipe, recipe.SetFeatures(features)
}

// Minimalist is the parser of Chiarcos and Schenk (2015).
func Minimalist(seed uint64, cutoff int) Recipe {
	return Recipe{
		Plans: map[Stage]linear.Plan{
			ExplicitSenses: {Groups: []string{"connective"}, Learner: linear.SVM{Seed: seed}},
			ImplicitSenses: {Groups: []string{"cluster-pairs", "vectors"}, Learner: linear.SVM{Cutoff: cutoff, Seed: seed}},
		},
		ExplicitTask: sense.Task{Types: []data.Type{data.Explicit}, Signalled: true, LeastShare: 0.05},
		ImplicitTask: sense.Task{Types: []data.Type{data.Implicit}, Commonest: 6},
		Folds:        3,
		Cutoff:       cutoff,
		Lexicon:      explicit.Trainer{LeastShare: 0.05},
		Finisher:     &argid.Finisher{Gaps: true, Attribution: true},
	}
}

// Best is the most accurate recipe. Its figures were chosen by cross-validation.
func Best(seed uint64) Recipe {
	plan := func(epochs, minDocuments, maxFeatures int, groups string) linear.Plan {
		return linear.Plan{Groups: strings.Fields(groups), Learner: linear.Descent{
			Epochs: epochs, LearningRate: 0.07, Damping: 5, Dropout: 0.25,
			MinDocuments: minDocuments, MaxFeatures: maxFeatures, Seed: seed,
		}}
	}
	return Recipe{
		Plans: map[Stage]linear.Plan{
			Boundaries:     plan(3, 3, 60_000, "words tree"),
			Connectives:    plan(5, 1, 60_000, "words tree boundary rivals"),
			Arguments:      plan(5, 3, 40_000, "shape edges tree pair sentences"),
			ExplicitSenses: plan(6, 1, 50_000, "connective usage layout openings clauses words overlap"),
			Sites:          plan(4, 3, 40_000, "signals seam context layout openings clauses words overlap"),
			ImplicitSenses: plan(6, 3, 80_000,
				"word-pairs cluster-pairs vectors votes layout openings clauses words overlap context"),
		},
		ExplicitTask: sense.Task{Types: []data.Type{data.Explicit, data.AltLex}, Signalled: true},
		ImplicitTask: sense.Task{Types: []data.Type{data.Implicit, data.EntRel, data.AltLex, data.Hypophora}},
		Folds:        4,
		Lexicon:      explicit.Trainer{AltLex: true, LeastShare: 0.02, StandIns: true},
		Thresholds:   true,
	}
}

// Taught is Best for training data with much model-labelled text. It has no word
// pairs, which would take most of the time and memory.
func Taught(seed uint64) Recipe {
	plan := func(hidden, epochs int, dropout float32, maxFeatures int, groups string) linear.Plan {
		const rate = 0.07
		descent := linear.Descent{
			Hidden: hidden, Epochs: epochs, LearningRate: rate, Damping: 5, Dropout: dropout,
			MinDocuments: 4, MaxFeatures: maxFeatures, Seed: seed,
		}
		teaching := linear.Teaching{Descent: descent, AnnotatedEpochs: 2, AnnotatedRate: rate}
		return linear.Plan{Groups: strings.Fields(groups), Teaching: teaching}
	}
	recipe := Best(seed)
	recipe.Plans = map[Stage]linear.Plan{
		Boundaries:     plan(0, 3, 0.15, 70_000, "words tree"),
		Connectives:    plan(16, 4, 0.25, 40_000, "words tree boundary rivals"),
		Arguments:      plan(16, 4, 0.25, 35_000, "shape edges tree pair sentences"),
		ExplicitSenses: plan(0, 5, 0.25, 50_000, "connective usage vectors layout openings clauses words overlap"),
		Sites:          plan(16, 3, 0.15, 30_000, "signals seam context layout openings clauses overlap"),
		ImplicitSenses: plan(0, 4, 0.1, 80_000, "bigrams vectors votes layout openings clauses words overlap context"),
	}
	return recipe
}

// UsesDependencies reports whether any feature of the recipe reads the tree.
func (r *Recipe) UsesDependencies() bool {
	if r.UsesVotes() {
		return true
	}
	for stage, plan := range r.Plans {
		if stage != ExplicitSenses && stage != ImplicitSenses || slices.ContainsFunc(plan.Groups, sense.ReadsTree) {
			return true
		}
	}
	return false
}

// UsesVotes reports whether the recipe needs a table of votes.
func (r *Recipe) UsesVotes() bool { return slices.Contains(r.Plans[ImplicitSenses].Groups, "votes") }

// SetFeatures changes feature groups. An item is GROUP or STAGE:GROUP, and the
// stage is the implicit sense classifier unless named. Plain items replace a
// stage's groups; +GROUP adds one and -GROUP removes one.
func (r *Recipe) SetFeatures(items []string) error {
	replaced := map[Stage]bool{}
	for _, item := range items {
		item = strings.ToLower(strings.TrimSpace(item))
		name := strings.TrimLeft(item, "+-")
		stage, group := ImplicitSenses, name
		if before, after, named := strings.Cut(name, ":"); named {
			stage, group = Stage(before), after
		}
		plan, trained := r.Plans[stage]
		switch {
		case !slices.Contains(AllStages, stage):
			return fmt.Errorf("unknown stage %q: use one of %v", stage, AllStages)
		case !trained:
			return fmt.Errorf("stage %q has no features in this preset: it is made of rules", stage)
		case !slices.Contains(stage.Groups(), group):
			return fmt.Errorf("unknown feature group %q: stage %s has %s", group, stage, strings.Join(stage.Groups(), ", "))
		case name == item && !replaced[stage]:
			plan.Groups, replaced[stage] = nil, true
		}
		plan.Groups = slices.DeleteFunc(slices.Clone(plan.Groups), func(g string) bool { return g == group })
		if !strings.HasPrefix(item, "-") {
			plan.Groups = append(plan.Groups, group)
		}
		r.Plans[stage] = plan
	}
	for _, stage := range AllStages {
		if plan, trained := r.Plans[stage]; trained && len(plan.Groups) == 0 {
			return fmt.Errorf("stage %s is left without a feature group", stage)
		}
	}
	return nil
}
