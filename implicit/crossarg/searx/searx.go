// Package searx finds comparable pairs on the web, through a SearXNG server.
//
// It sends bigrams of the user's text to that server, which passes them on to
// its search engines. It follows no redirect and fetches no result's page.
package searx

import (
	"context"
	"strings"
	"time"

	"github.com/hence/hence/data"
	"github.com/hence/hence/implicit/crossarg"
)

// Options say where and how to search.
type Options struct {
	URL      string        // of the server
	Cache    string        // folder that keeps every page of results; none if empty
	Queries  int           // for each pair, at most
	Counts   Counts        // tell which bigrams are rare; may be nil
	Interval time.Duration // between requests, doubled after each failure
	Retries  int           // after a failure that may pass
	Timeout  time.Duration // of one request; none if 0
	Warn     func(message string)

	// Mine finds the explicit pairs of a text, as parser.Model.Miner does.
	Mine func(*data.Document) ([]crossarg.Example, error)
}

// Source is a crossarg.Source of search snippets. It is safe for concurrent use.
type Source struct{ client *client }

// New checks the server's address. It sends nothing.
func New(options Options) (*Source, error) {
	c, err := newClient(options)
	if err != nil {
		return nil, err
	}
	return &Source{c}, nil
}

// Candidates implements crossarg.Source. A query's results are snippets, and
// its pairs are the explicit ones in them.
func (s *Source) Candidates(ctx context.Context, target *crossarg.Pair, limits crossarg.Limits) (crossarg.Candidates, error) {
	var examples []crossarg.Example
	found := crossarg.Candidates{
		Cues: func(id int) (crossarg.Cue, crossarg.Verdicts) { return examples[id].Connective, examples[id].Verdicts },
		Pair: func(id int) crossarg.Pair { return examples[id].Pair },
	}
	seen := map[uint64]bool{}
	all := queries(target, s.client.Counts)
	for _, query := range all[:max(min(len(all), s.client.Queries), 0)] {
		pairs, err := s.pairs(ctx, query, limits.Results)
		if err != nil {
			return crossarg.Candidates{}, err
		}
		if len(pairs) <= limits.Sparse {
			continue
		}
		for _, e := range pairs {
			if fingerprint := e.Fingerprint(); !seen[fingerprint] {
				found.List = append(found.List, crossarg.Candidate{ID: len(examples), Similarity: crossarg.Similarity(target, &e.Pair)})
				seen[fingerprint], examples = true, append(examples, e)
			}
		}
	}
	return found, nil
}

// pairs returns the explicit pairs in a query's snippets.
func (s *Source) pairs(ctx context.Context, query string, limit int) (pairs []crossarg.Example, err error) {
	snippets, err := s.client.snippets(ctx, query, limit)
	if err != nil {
		return nil, err
	}
	for _, snippet := range snippets {
		// The pieces of a snippet were not neighbours on their page.
		for piece := range strings.SplitSeq(strings.ReplaceAll(snippet, "…", "..."), "...") {
			mined, err := s.client.Mine(&data.Document{ID: "snippet", Text: piece})
			if err != nil {
				return nil, err
			}
			pairs = append(pairs, mined...)
		}
	}
	return pairs, nil
}
