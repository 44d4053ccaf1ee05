package syntax

import (
	"context"
	"iter"
	"runtime"

	"github.com/hence/hence/data"
	"github.com/hence/hence/data/prose"
	"github.com/hence/hence/internal/ml/kernel"
	"github.com/hence/hence/internal/ml/nn"
	"github.com/hence/hence/internal/parallel"
	"github.com/hence/hence/token"
)

// MaxSentence is the most tokens in a sentence that Analyze finds. A given
// sentence that is longer is parsed in pieces, which are joined by parataxis.
const MaxSentence = 160

const (
	joiningLabel = "parataxis"
	batchTokens  = 1024
)

// Analyze tokenises a document's text if it has no tokens, and splits it if it
// has no sentences. Then it tags and parses every sentence into one tree,
// overwriting any tags and dependencies. The work is shared among so many
// threads, or GOMAXPROCS if that is 0, with the same result for any number.
func (m *Model) Analyze(doc *data.Document, threads int) {
	_ = m.AnalyzeContext(context.Background(), doc, threads) // only a context can make it fail
}

// AnalyzeContext is Analyze, but gives up once the context has ended, and then keeps no tokens or sentences that it made.
func (m *Model) AnalyzeContext(ctx context.Context, doc *data.Document, threads int) error {
	givenTokens, givenSentences := doc.Tokens, doc.Sentences
	if threads < 1 {
		threads = runtime.GOMAXPROCS(0)
	}
	var passages []data.Sentence
	switch {
	case len(doc.Tokens) == 0:
		doc.Tokens, passages = token.Read(doc, m.embedding.knowsInAnyCase)
		doc.Sentences = nil
	case len(doc.Sentences) == 0:
		passages = prose.Divide(doc)
	}
	if passages != nil {
		doc.Sentences = m.split(ctx, doc.Tokens, passages, doc.Lines, threads)
	}
	tokens := m.embedding.recased(doc.Tokens, doc.Sentences)
	runs := make([]data.Range, 0, len(doc.Sentences))
	for _, sentence := range doc.Sentences {
		for piece := range pieces(sentence.Range, MaxSentence) {
			runs = append(runs, piece)
		}
	}
	whole := func(run data.Range) data.Range { return run }
	encodeAll(ctx, m, m.parser.encoder, tokens, runs, whole, threads, func(s *scratch, batch []data.Range, encoded *nn.Tensor) {
		m.parser.parse(s, doc.Tokens, batch, encoded)
	})
	if err := ctx.Err(); err != nil {
		doc.Tokens, doc.Sentences = givenTokens, givenSentences
		return err
	}
	for _, sentence := range doc.Sentences {
		if sentence.Len() > MaxSentence {
			joinPieces(doc.TokensOf(sentence))
		}
	}
	doc.Scheme = data.UD
	return nil
}

// pieces cuts a range evenly into as few pieces as keep within a length.
func pieces(r data.Range, longest int) iter.Seq[data.Range] {
	return func(yield func(data.Range) bool) {
		n := (r.Len() + longest - 1) / longest
		for i := range n {
			if !yield(data.Range{Start: r.Start + r.Len()*i/n, End: r.Start + r.Len()*(i+1)/n}) {
				return
			}
		}
	}
}

// joinPieces makes one tree of a sentence that was parsed in pieces.
func joinPieces(tokens []data.Token) {
	root := 0
	for piece := range pieces(data.Range{End: len(tokens)}, MaxSentence) {
		for i := piece.Start; i < piece.End; i++ {
			switch t := &tokens[i]; {
			case t.Head != 0:
				t.Head += piece.Start
			case root == 0:
				root = i + 1
			default:
				t.Head, t.Label = root, joiningLabel
			}
		}
	}
}

// scratch is the working memory of one thread.
type scratch struct {
	cache cache
	x     kernel.Matrix
	graph nn.Graph
	chart chart
}

// encodeAll runs an encoder over the tokens of each job, in batches, until the
// context ends. use gets a batch, and its rows end to end.
func encodeAll[Job any](ctx context.Context, m *Model, encoder *nn.LSTM, tokens []data.Token, jobs []Job,
	tokensOf func(Job) data.Range, threads int, use func(*scratch, []Job, *nn.Tensor)) {
	batches := batch(jobs, batchTokens, func(job Job) int { return tokensOf(job).Len() })
	parallel.ForThreads(threads, len(batches), func(n int) {
		if ctx.Err() != nil {
			return
		}
		s, ok := m.scratch.Get().(*scratch)
		if !ok {
			s = &scratch{}
		}
		s.x.Resize(batchTokens+MaxSentence, m.embedding.width)
		lengths, row := make([]int, len(batches[n])), 0
		for j, job := range batches[n] {
			run := tokensOf(job)
			lengths[j] = run.Len()
			for i := run.Start; i < run.End; i, row = i+1, row+1 {
				copy(s.x.Row(row), s.cache.vector(m.embedding, formAt(tokens, i)))
			}
		}
		use(s, batches[n], encoder.Forward(&s.graph, nn.Constant(s.x.RowRange(0, row)), lengths))
		s.graph.Reset()
		m.scratch.Put(s)
	})
}

// batch cuts items into runs of like size. A run exceeds the limit by less than its last item.
func batch[T any](items []T, limit int, size func(T) int) [][]T {
	total := 0
	for _, item := range items {
		total += size(item)
	}
	target := total / (total/limit + 1)
	var batches [][]T
	start, filled := 0, 0
	for i, item := range items {
		if filled += size(item); filled > target || i == len(items)-1 {
			batches, start, filled = append(batches, items[start:i+1]), i+1, 0
		}
	}
	return batches
}
