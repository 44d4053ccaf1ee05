package explicit

import (
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/internal/proposal"
	"github.com/hence/hence/internal/stage"
)

// Trainer makes the stage that finds connectives.
type Trainer struct {
	AltLex     bool    // learn AltLex phrases too
	LeastShare float64 // see LearnLexicon
	StandIns   bool    // see Detector.WithStandIns
}

// Groups implements stage.Trainer.
func (Trainer) Groups() []string { return DetectorGroups.Names() }

// Read implements stage.Trainer.
func (Trainer) Read(part []byte) (stage.Stage, error) {
	r := blob.NewReader(part)
	var list wordList
	for _, phrases := range []*[]string{&list.phrases, &list.modifiable, &list.unseen, &list.standIns} {
		*phrases = blob.GetStrings[string](r)
	}
	r.Require(len(list.unseen) == len(list.standIns))
	if err := r.Err(); err != nil {
		return nil, err
	}
	classifier, err := linear.Read(r, DetectorGroups, uses)
	return &Detector{newLexicon(list), classifier}, err
}

// Pose implements stage.Trainer.
func (t Trainer) Pose(examples stage.Examples, names []string) (*stage.Problem, error) {
	groups, err := DetectorGroups.Select(names)
	if err != nil {
		return nil, err
	}
	// A model's mistakes would fill the lexicon, so its phrases need more evidence.
	const leastShare, leastUses = 0.2, 6
	taught := learnWordList(examples.ModelLabelled, t.AltLex, leastShare, leastUses).phrases
	lexicon := LearnLexicon(examples.Seen, t.AltLex, t.LeastShare).with(taught)
	problem := &stage.Problem{Classes: []string{"other use", "connective", "AltLex"}}
	if len(groups) > 0 {
		problem.Sets = []*linear.Set{collect(examples.All, lexicon, groups)}
	}
	problem.Build = func(seen []analysis.Example, nets []*linear.Net) stage.Stage {
		d := NewDetector(lexicon)
		if len(nets) > 0 {
			d.classifier = groups.With(nets[0])
		}
		switch {
		case len(seen) < len(examples.Seen):
			d.Lexicon = LearnLexicon(seen, t.AltLex, t.LeastShare).with(taught)
		case t.StandIns:
			// The folds go without, so that other uses of these phrases do not count against their synonyms.
			return d.WithStandIns()
		}
		return d
	}
	return problem, nil
}

func collect(examples []analysis.Example, lexicon *Lexicon, groups linear.Groups[*Match]) *linear.Set {
	set := linear.NewSet(uses)
	var v linear.Vector
	for _, e := range examples {
		goldAt := map[int][]analysis.Gold{}
		for _, g := range e.Gold {
			goldAt[g.At] = append(goldAt[g.At], g)
		}
		for _, sentence := range e.Sentences {
			matches := lexicon.matches(nil, e.Doc, sentence.Range)
			for i, site := range matches {
				groups.Extract(&v, &Match{e.Doc, matches, i})
				set.Add(&v, e.Number, useOf(site, goldAt[site.At]))
			}
		}
	}
	return set
}

func useOf(site analysis.Site, gold []analysis.Gold) int {
	use := otherUse
	for _, g := range gold {
		switch {
		case !g.Connective.Equal(site.Connective):
		case g.Kind == proposal.AtAltLex:
			use = altLexUse
		default:
			return connectiveUse
		}
	}
	return use
}
