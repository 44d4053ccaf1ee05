package experiment

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/parallel"
	"github.com/hence/hence/internal/pipeline"
	"github.com/hence/hence/lexical"
)

// Step is a part of the parser that a configuration can switch off or replace by gold.
type Step = pipeline.Stage

// The steps that are no stage of training.
const (
	Postprocessor Step = "postprocessor"
	Thresholds    Step = "thresholds"
)

// Configuration is a named set of changes to the parser that the options describe.
type Configuration struct {
	Name      string
	Features  []string // as parser.TrainOptions has them
	Cutoff    *int
	Off, Gold []Step
	Resources

	origin     string // "file:line: ", if it was read
	unexported bool   // left out of Options.Export
}

// blame names the configuration in an error.
func (c *Configuration) blame(err error) error {
	return fmt.Errorf("%sconfiguration %.60q: %w", c.origin, c.Name, err)
}

// Resources changes the word clusters.
type Resources struct {
	Clusters *lexical.Clusters // nil for those of the options
	Classes  int               // cut them to so many; 0 for all
}

// byResources groups the places of the configurations that have the same resources.
func byResources(configurations []Configuration) (groups [][]int) {
	places := map[Resources]int{}
	for i, c := range configurations {
		if _, seen := places[c.Resources]; !seen {
			places[c.Resources], groups = len(groups), append(groups, nil)
		}
		groups[places[c.Resources]] = append(groups[places[c.Resources]], i)
	}
	return groups
}

// given returns what training starts from.
func (s *Setup) given(r Resources) pipeline.Given {
	given := s.Prepared.Given
	clusters := *cmp.Or(r.Clusters, &given.Words.Clusters)
	if r.Classes > 0 {
		clusters = clusters.Cut(r.Classes)
	}
	given.Words = lexical.NewWords(clusters, given.Words.Vectors)
	return given
}

// recipe returns a configuration's recipe for the nth seed. A feature group is that of stage unless it names one.
func (s *Setup) recipe(c *Configuration, stage pipeline.Stage, nth int) (pipeline.Recipe, error) {
	features := slices.Clone(c.Features)
	for i, item := range features {
		if group := strings.TrimLeft(item, "+-"); !strings.Contains(item, ":") {
			features[i] = strings.TrimSuffix(item, group) + string(stage) + ":" + group
		}
	}
	recipe, err := pipeline.RecipeFor(string(s.Preset), s.Seed+uint64(nth), *cmp.Or(c.Cutoff, &s.Cutoff), s.Features)
	if err == nil {
		err = cmp.Or(recipe.SetFeatures(features), c.checkSteps())
	}
	if err != nil {
		return recipe, c.blame(err)
	}
	unparsed := func(e analysis.Example) bool { return e.Source.Scheme == data.NoScheme && len(e.Tokens) > 0 }
	if recipe.UsesDependencies() && !s.Prepared.Recipe.UsesDependencies() && slices.ContainsFunc(s.Prepared.Examples, unparsed) {
		return recipe, c.blame(errors.New("its features need dependencies, which the data lacks: use --preset best"))
	}
	for _, step := range c.Off {
		if !canSwitchOff(&s.Prepared.Recipe, step) {
			return recipe, c.blame(fmt.Errorf("the %s preset has no %s to switch off", s.Preset, step))
		}
		delete(recipe.Plans, step)
	}
	return recipe, nil
}

func canSwitchOff(recipe *pipeline.Recipe, step Step) bool {
	_, learned := recipe.Plans[step]
	return learned || step == Postprocessor || step == Thresholds && recipe.Thresholds
}

// recipes returns the recipe of each configuration for each seed.
func (s *Setup) recipes(configurations []Configuration, stage pipeline.Stage) ([][]pipeline.Recipe, error) {
	recipes := make([][]pipeline.Recipe, len(configurations))
	for i := range configurations {
		for nth := range s.Seeds {
			recipe, err := s.recipe(&configurations[i], stage, nth)
			if err != nil {
				return nil, err
			}
			recipes[i] = append(recipes[i], recipe)
		}
	}
	return recipes, nil
}

// jobs runs the parts of a study in parallel, and reports their progress.
type jobs struct {
	sync.Mutex
	done, total int
	progress    func(done, total int)
}

// run returns the error of the first job that has one.
func (j *jobs) run(n int, job func(i int) error) error {
	return parallel.Try(runtime.GOMAXPROCS(0), n, func(i int) error {
		err := job(i)
		j.Lock()
		defer j.Unlock()
		j.done++
		if j.progress != nil {
			j.progress(j.done, j.total)
		}
		return err
	})
}
