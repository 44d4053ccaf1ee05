package pipeline

import (
	"cmp"

	"github.com/hence/hence/argid"
	"github.com/hence/hence/explicit"
	"github.com/hence/hence/implicit"
	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/internal/sense"
)

// Part returns one stage as bytes, or nil if the model has nothing for it.
func (s *Stages) Part(stage Stage) []byte {
	var w blob.Writer
	switch {
	case stage == Boundaries && s.Boundaries.Net != nil:
		s.Boundaries.Write(&w)
	case stage == Connectives:
		s.Connectives.Write(&w)
	case stage == Arguments && s.Ranker != nil:
		s.Ranker.Write(&w)
	case stage == ExplicitSenses && s.ExplicitSenses != nil:
		s.ExplicitSenses.Write(&w)
	case stage == Sites:
		s.Sites.Write(&w)
	case stage == ImplicitSenses && s.ImplicitSenses != nil:
		s.ImplicitSenses.Write(&w)
	}
	return w.Bytes()
}

// Load sets one stage from what Part returned, which it uses in place.
func (s *Stages) Load(stage Stage, part []byte) (err error) {
	if part == nil && stage != Connectives && stage != Sites {
		return nil
	}
	r := blob.NewReader(part)
	switch stage {
	case Boundaries:
		s.Boundaries.Model, err = linear.Read(r, argid.BoundaryGroups, 2)
	case Connectives:
		s.Connectives, err = explicit.ReadDetector(r)
	case Arguments:
		s.Ranker, err = argid.ReadRanker(r)
	case ExplicitSenses:
		s.ExplicitSenses, err = sense.Read(r, explicit.SenseGroups)
	case Sites:
		s.Sites, err = implicit.ReadDetector(r)
	case ImplicitSenses:
		s.ImplicitSenses, err = sense.Read(r, implicit.SenseGroups)
	}
	return cmp.Or(err, r.Err())
}
