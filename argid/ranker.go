package argid

import (
	"maps"
	"slices"
	"sync"

	"github.com/hence/hence/internal/analysis"
	"github.com/hence/hence/internal/blob"
	"github.com/hence/hence/internal/ml/kernel"
	"github.com/hence/hence/internal/ml/linear"
	"github.com/hence/hence/internal/proposal"
)

// Ranker chooses the likeliest pair of arguments: it ranks the candidates for
// Arg2, and then those for Arg1 given each likely Arg2.
type Ranker struct {
	second, first linear.Model[*Candidate]
	shapes        shapeTable
}

// shapeTable holds the shapes that are worth proposing, by kind of site and by common cue.
type shapeTable map[analysis.Key]shapeSet

func shapeKeys(doc *analysis.Doc, site *analysis.Site) (cue, kind analysis.Key) {
	kind = analysis.Key(site.Kind)
	if site.Kind == proposal.AtSentence {
		// Sentences differ by what they follow, not by their first word.
		return linear.Mix(kind, doc.SentenceOf(max(0, doc.SentenceOf(site.At).Start-1)).Ending), kind
	}
	return linear.Mix(site.Cue, kind<<1|linear.Flag(doc.Initial(site.At))), kind
}

func (t shapeTable) at(doc *analysis.Doc, site *analysis.Site) shapeSet {
	cue, kind := shapeKeys(doc, site)
	if allowed, ok := t[cue]; ok {
		return allowed
	}
	if allowed, ok := t[kind]; ok {
		return allowed
	}
	return allShapes
}

type ranking struct {
	search
	seconds, firsts           []Candidate
	secondScores, firstScores []float32
}

var rankings = sync.Pool{New: func() any { return new(ranking) }}

// leastRival is the least probability of a pair of arguments that is given as a rival.
const leastRival = 0.04

// Choose returns the arguments at a site, with their rivals if those are wanted, or false if it has no candidates.
func (r *Ranker) Choose(doc *analysis.Doc, site analysis.Site, rivals bool) (analysis.Link, bool) {
	k := rankings.Get().(*ranking)
	defer rankings.Put(k)
	k.reset(doc, site, r.shapes.at(doc, &site))
	k.seconds = k.secondArguments(k.seconds[:0])
	k.secondScores = rank(r.second, k.seconds, k.secondScores)
	best := analysis.Link{Site: site}
	var others []analysis.Link
	isRival := func(fit float32) bool { return rivals && fit >= leastRival }
	const beam = 3
	for range min(beam, len(k.seconds)) {
		next := kernel.ArgMax(k.secondScores)
		arg2, likelihood := &k.seconds[next], k.secondScores[next]
		if likelihood <= best.Fit && !isRival(likelihood) {
			break // no Arg1 could make up for it
		}
		k.secondScores[next] = 0
		k.firsts = k.firstArguments(k.firsts[:0], arg2)
		k.firstScores = rank(r.first, k.firsts, k.firstScores)
		top := likelihood * kernel.Max(k.firstScores)
		for i, score := range k.firstScores {
			fit := likelihood * score
			if (fit < top || fit <= best.Fit) && !isRival(fit) {
				continue
			}
			link := analysis.Link{Site: site, Arg1: k.firsts[i].untrimmed(), Arg2: arg2.untrimmed(), Fit: fit}
			if link.Fit > best.Fit {
				best, link = link, best
			}
			if isRival(link.Fit) {
				others = append(others, link)
			}
		}
	}
	best.Rivals = others
	return best, best.Fit > 0
}

func rank(model linear.Model[*Candidate], candidates []Candidate, scores []float32) []float32 {
	if len(candidates) == 1 {
		return append(scores[:0], 1)
	}
	scores = scores[:0]
	for i := range candidates {
		scores = model.AppendScores(scores, &candidates[i])
	}
	model.Net.Normalize(scores)
	return scores
}

// Write adds the ranker to a part.
func (r *Ranker) Write(w *blob.Writer) {
	keys := slices.Sorted(maps.Keys(r.shapes))
	sets := make([]shapeSet, len(keys))
	for i, key := range keys {
		sets[i] = r.shapes[key]
	}
	blob.Put(w, keys)
	blob.Put(w, sets)
	r.second.Write(w)
	r.first.Write(w)
}

// readRanker reads what Write wrote.
func readRanker(r *blob.Reader) (ranker *Ranker, err error) {
	ranker = &Ranker{shapes: shapeTable{}}
	keys, sets := blob.Get[analysis.Key](r), blob.Get[shapeSet](r)
	r.Require(len(keys) == len(sets))
	for i := range min(len(keys), len(sets)) {
		ranker.shapes[keys[i]] = sets[i]
	}
	if ranker.second, err = linear.Read(r, RankerGroups, 1); err != nil {
		return nil, err
	}
	ranker.first, err = linear.Read(r, RankerGroups, 1)
	r.Require(ranker.second.Net != nil && ranker.first.Net != nil)
	return ranker, err
}
