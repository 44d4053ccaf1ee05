package experiment

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/hence/hence/internal/pipeline"
	"github.com/hence/hence/internal/table"
)

// Groups scores one stage by its own measure: with all its feature groups, and
// then in each configuration. Without any, it leaves out each group in turn and tries each alone.
func Groups(s *Setup, stage Step, configurations []Configuration) (*Report, error) {
	plan, learned := s.Prepared.Recipe.Plans[stage]
	switch {
	case !learned:
		return nil, fmt.Errorf("stage %q has no features in the %s preset", stage, s.Preset)
	case s.Export != nil && stage == pipeline.Arguments:
		return nil, errors.New("the arguments stage ranks candidates, which the LIBSVM format cannot hold: export another stage")
	case configurations == nil && len(plan.Groups) > 1:
		configurations = groupConfigurations(plan.Groups)
	}
	if err := s.checkWithinStage(stage, configurations); err != nil {
		return nil, err
	}
	run, err := s.runStage(stage, slices.Concat([]Configuration{{Name: unchanged}}, configurations))
	if err != nil {
		return nil, err
	}
	outcomes := run.outcomes()
	whole := outcomes[0]
	title := fmt.Sprintf("Stage %s of the %s preset: %d items, %s", stage, s.Preset, whole.Items, s.sample())
	t := table.Table{
		Title:  title + s.deviations(),
		Header: append([]string{"Configuration", "Features", run.measure()}, DifferenceHeader...),
	}
	for _, o := range outcomes {
		row := []string{o.Name, strconv.Itoa(o.Features), o.Score.String()}
		if o != whole {
			row = append(row, o.compare(whole).Columns()...)
		}
		t.Add(row...)
	}
	report := &Report{Study: "groups", Measure: run.measure(), Cells: cellsOf(outcomes), Tables: []table.Table{t}}
	if whole.Classes != nil {
		report.Tables = append(report.Tables, classTable("By class: "+whole.Name, whole.Classes))
	}
	report.Plot = PlotOf(title, report.Measure, mcNemarTest, report.Cells)
	return report, nil
}

// unchanged names the configuration that the others are tested against.
const unchanged = "unchanged"

func groupConfigurations(groups []string) []Configuration {
	var without, only []Configuration
	for _, group := range groups {
		without = append(without, Configuration{Name: "without " + group, Features: []string{"-" + group}})
		only = append(only, Configuration{Name: "only " + group, Features: []string{group}})
	}
	return append(without, only...)
}

// checkWithinStage refuses the changes that one stage's measure would not show.
func (s *Setup) checkWithinStage(stage Step, configurations []Configuration) error {
	for _, c := range configurations {
		recipe, err := s.recipe(&c, stage, 0)
		if err != nil {
			return err
		}
		recipe.Plans[stage] = s.Prepared.Recipe.Plans[stage]
		// Other clusters change the earlier stages, and so the items of any but a sense classifier.
		otherItems := c.Resources != Resources{} && stage != pipeline.ExplicitSenses && stage != pipeline.ImplicitSenses
		if otherItems || len(c.Off)+len(c.Gold) > 0 || !reflect.DeepEqual(recipe.Plans, s.Prepared.Recipe.Plans) {
			return c.blame(fmt.Errorf("it changes more than the features of stage %s: run it in the pipeline study", stage))
		}
	}
	return nil
}
