package crossarg

import "fmt"

// System is the steps of the method. Each can be switched by itself.
type System struct {
	Limits
	Nearest      int  // N': the most similar candidates vote; 0 for all
	Disambiguate bool // choose the sense of an ambiguous connective by equation 2
	Filter       Filter

	// The rest is not in the paper.
	Weigh      bool    // a vote counts as much as its pair is similar
	ByVectors  bool    // and that similarity is of word vectors
	Correction float64 // votes are divided by the connective's frequency to this power
	Pool       bool    // the votes for all the connectives of a sense count together
	TableShare float64 // from 0 to 1: the table's part in the votes
}

// Systems is how many systems there are: the paper's four, then ours.
const Systems = 5

// Numbered returns one of the Systems, from 1.
func Numbered(n int) (System, error) {
	s := System{Limits: Limits{Results: 500, Sparse: 5}, Filter: NoFilter}
	switch n {
	case 1:
	case 2:
		s.Nearest = 20
	case 3:
		s.Nearest, s.Disambiguate = 20, true
	case 4:
		s.Nearest, s.Disambiguate, s.Filter = 20, true, Sneak
	case Systems:
		s.Nearest, s.Weigh, s.Correction, s.Pool, s.TableShare = 100, true, 1, true, 0.8
	default:
		return s, fmt.Errorf("there is no system %d: use 1 to %d", n, Systems)
	}
	return s, nil
}

// Check reports a setting outside its range, by the name of its flag.
func (s *System) Check() error {
	for _, setting := range []struct {
		name         string
		value, least int
	}{{"results", s.Results, 1}, {"sparse", s.Sparse, 0}, {"nearest", s.Nearest, 0}} {
		if setting.value < setting.least {
			return fmt.Errorf("%s %d: use %d or more", setting.name, setting.value, setting.least)
		}
	}
	switch {
	case !(s.Correction >= 0 && s.Correction <= 1):
		return fmt.Errorf("correction %v: use a number from 0 to 1", s.Correction)
	case !(s.TableShare >= 0 && s.TableShare <= 1):
		return fmt.Errorf("table-share %v: use a number from 0 to 1", s.TableShare)
	}
	return nil
}
