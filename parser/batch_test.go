package parser_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hence/hence/data"
	"github.com/hence/hence/parser"
)

func TestParseAllKeepsOrderAndGoesOnAfterAnError(t *testing.T) {
	errUnreadable := errors.New("unreadable")
	docs := func(yield func(*data.Document, error) bool) {
		_ = yield(&data.Document{ID: "long", Text: strings.Repeat("We left because it rained. ", 200)}, nil) &&
			yield(nil, errUnreadable) &&
			yield(&data.Document{ID: "masked", Text: "___ __ ____"}, nil) &&
			yield(&data.Document{ID: "short", Text: "We left because it rained."}, nil)
	}
	var got []string
	p := newParser(t, builtin(t), parser.Options{Threads: 3, Types: []data.Type{data.Explicit}})
	for doc, err := range p.ParseAll(t.Context(), docs) {
		if err != nil {
			got = append(got, err.Error())
		} else {
			got = append(got, fmt.Sprint(doc.ID, " ", len(doc.Relations)))
		}
	}
	if want := []string{"long 200", "unreadable", "masked 0", "short 1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestParseAllEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	stalled := func(yield func(*data.Document, error) bool) {
		yield(&data.Document{Text: "We left because it rained."}, nil)
		<-t.Context().Done() // as standard input may
	}
	var got []error
	for _, err := range newParser(t, builtin(t), parser.Options{}).ParseAll(ctx, stalled) {
		got = append(got, err)
		cancel()
	}
	if len(got) != 2 || got[0] != nil || !errors.Is(got[1], context.Canceled) {
		t.Errorf("got %v", got)
	}
}
