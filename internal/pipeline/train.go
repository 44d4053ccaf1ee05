package pipeline

import (
	"errors"
	"slices"

	"github.com/hence/hence/argid"
	"github.com/hence/hence/data"
	"github.com/hence/hence/explicit"
	"github.com/hence/hence/implicit"
	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/internal/parallel"
	"github.com/hence/hence/internal/proposal"
	"github.com/hence/hence/internal/sense"
)

// Training trains one stage after another. It keeps a model for each fold of
// the documents beside the final one, and each later stage learns from what the
// model that has not seen a document makes of it: from errors like those it will meet.
type Training struct {
	Recipe
	Examples []analysis.Example
	Models   []Stages // one for each fold, then the final one
}

// leastDocuments is how many documents each fold needs for cross-validation to tell anything.
const leastDocuments = 3

// NewTraining starts from the stages that are given: the words, and any index.
func NewTraining(recipe Recipe, examples []analysis.Example, given Stages) (*Training, error) {
	if !slices.ContainsFunc(examples, func(e analysis.Example) bool { return len(e.Gold) > 0 }) {
		return nil, errors.New("the training data has no relation to learn from")
	}
	if examples[len(examples)-1].Number+1 < leastDocuments*recipe.Folds {
		recipe.Folds = 0
	}
	if given.Finisher = argid.LearnFinisher(examples); recipe.Finisher != nil {
		given.Finisher = *recipe.Finisher
	}
	lexicon := explicit.LearnLexicon(examples, slices.Contains(recipe.ExplicitTask.Types, data.AltLex), recipe.LexiconShare)
	given.Connectives, given.Sites = explicit.NewDetector(lexicon), new(implicit.Detector)
	given.Decisions = proposal.Undecided()
	return &Training{recipe, examples, slices.Repeat([]Stages{given}, recipe.Folds+1)}, nil
}

// Final returns the model of all the examples.
func (t *Training) Final() *Stages { return &t.Models[t.Folds] }

// HeldOut returns the model that has not seen an example, if there is one.
func (t *Training) HeldOut(e *analysis.Example) *Stages { return &t.Models[e.Number%max(t.Folds, 1)] }

// Run trains every stage that has a plan, then tunes the decisions.
func (t *Training) Run(starting func(Stage)) error {
	for _, stage := range AllStages {
		starting(stage)
		if err := t.Train(stage); err != nil {
			return err
		}
	}
	if t.Final().ExplicitSenses == nil && t.Final().ImplicitSenses == nil {
		return errors.New("no relation of the training data has a known, full sense")
	}
	t.Final().Decisions = t.decide()
	// These come last, so that their other uses in the data do not count against their synonyms.
	if final := t.Final(); t.StandIns {
		final.Connectives = final.Connectives.WithStandIns()
	}
	return nil
}

// Train trains one stage, after those before it.
func (t *Training) Train(stage Stage) error {
	if plan, ok := t.Plans[stage]; ok {
		plan.Folds = t.Folds
		if err := t.fit(stage, plan); err != nil {
			return err
		}
	}
	switch stage {
	case Boundaries:
		t.forEach(func(_ int, s *Stages, doc *analysis.Doc) { s.markBoundaries(doc) })
	case Connectives:
		t.forEach(func(_ int, s *Stages, doc *analysis.Doc) { s.Connectives.Find(doc) })
	}
	return nil
}

func (t *Training) fit(stage Stage, plan linear.Plan) error {
	switch stage {
	case Boundaries:
		trained, err := argid.TrainBoundaries(t.Examples, plan)
		assign(t.Models, trained, func(s *Stages) *argid.Boundaries { return &s.Boundaries })
		return err
	case Connectives:
		trained, err := explicit.TrainDetector(t.Examples, t.Final().Connectives.Lexicon, plan)
		assign(t.Models, trained, func(s *Stages) **explicit.Detector { return &s.Connectives })
		return err
	case Arguments:
		trained, err := argid.TrainRanker(t.Examples, plan)
		assign(t.Models, trained, func(s *Stages) **argid.Ranker { return &s.Ranker })
		return err
	case ExplicitSenses:
		trained, err := t.ExplicitTask.Train(t.Examples, explicit.SenseGroups, plan, t.Final().describe)
		assign(t.Models, trained, func(s *Stages) **sense.Classifier { return &s.ExplicitSenses })
		return err
	case Sites:
		links := make([][]analysis.Link, len(t.Examples))
		t.forEach(func(i int, s *Stages, doc *analysis.Doc) { links[i] = New(s).signalledLinks(doc, proposal.Likely()) })
		trained, err := implicit.TrainDetector(t.Examples, links, plan)
		assign(t.Models, trained, func(s *Stages) **implicit.Detector { return &s.Sites })
		return err
	default:
		trained, err := t.ImplicitTask.Train(t.Examples, implicit.SenseGroups, plan, t.Final().describe)
		assign(t.Models, trained, func(s *Stages) **sense.Classifier { return &s.ImplicitSenses })
		return err
	}
}

func assign[T any](models []Stages, trained []T, field func(*Stages) *T) {
	for i := range trained {
		*field(&models[i]) = trained[i]
	}
}

// forEach visits every example with the model that has not seen it.
func (t *Training) forEach(visit func(i int, s *Stages, doc *analysis.Doc)) {
	parallel.For(len(t.Examples), func(i int) { visit(i, t.HeldOut(&t.Examples[i]), t.Examples[i].Doc) })
}

// decide fits the decisions to the proposals for held-out documents.
func (t *Training) decide() proposal.Decisions {
	if t.Folds == 0 {
		decisions := proposal.Undecided()
		if t.Thresholds {
			for kind := range decisions {
				decisions[kind].MinSite = 0.5
			}
		}
		return decisions
	}
	docs := make([]*data.Document, len(t.Examples))
	proposals := make([][]proposal.Proposal, len(t.Examples))
	t.forEach(func(i int, s *Stages, doc *analysis.Doc) {
		docs[i] = doc.Source
		proposals[i] = New(s).propose(doc, data.Range{End: len(doc.Tokens)}, proposal.Likely())
	})
	trials := proposal.Judge(docs, proposals)
	if t.Thresholds {
		return trials.Fit()
	}
	return trials.Calibrate()
}
