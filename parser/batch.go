package parser

import (
	"context"
	"iter"

	"github.com/hence/hence/data"
	"github.com/hence/hence/internal/parallel"
)

// ParseAll parses a stream of documents on all of the parser's threads, and
// yields them in order. It reads only a few documents ahead, so memory does not
// grow with the stream.
//
// An error, of the stream or of one document, is yielded in that document's
// place, and the loop may go on. If the context ends, its error comes last.
// A masked document has no words to read, so it is yielded without relations.
func (p *Parser) ParseAll(ctx context.Context, docs iter.Seq2[*data.Document, error]) iter.Seq2[*data.Document, error] {
	return p.batch(ctx, docs, unlessMasked(p.ParseContext))
}

// ClassifyAll is to Classify what ParseAll is to Parse.
func (p *Parser) ClassifyAll(ctx context.Context, docs iter.Seq2[*data.Document, error]) iter.Seq2[*data.Document, error] {
	return p.batch(ctx, docs, unlessMasked(p.ClassifyContext))
}

// AnalyzeAll is to Analyze what ParseAll is to Parse. It analyses masked documents too.
func (p *Parser) AnalyzeAll(ctx context.Context, docs iter.Seq2[*data.Document, error]) iter.Seq2[*data.Document, error] {
	return p.batch(ctx, docs, p.analyze)
}

type (
	documents = iter.Seq2[*data.Document, error]
	step      func(context.Context, *data.Document) error
)

func (p *Parser) batch(ctx context.Context, docs documents, run step) documents {
	return parallel.MapContext(ctx, p.threads(), docs, func(ctx context.Context, doc *data.Document) (*data.Document, error) {
		return doc, run(ctx, doc)
	})
}

func unlessMasked(run step) step {
	return func(ctx context.Context, doc *data.Document) error {
		if doc.Masked() {
			doc.Relations = nil
			return nil
		}
		return run(ctx, doc)
	}
}
