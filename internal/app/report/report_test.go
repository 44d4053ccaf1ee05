package report_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/hence/hence/internal/app/report"
)

func TestMarkupIsEscapedInTheFile(t *testing.T) {
	html := string(pageOf(rain()))
	const scripts = 3 // the document, the definitions and the viewer
	if strings.Contains(html, "<img") || strings.Count(html, "</script>") != scripts {
		t.Errorf("the text became markup:\n%s", html)
	}
}

func TestOnlyThePagesSensesAreDefined(t *testing.T) {
	html := string(pageOf(rain()))
	if !strings.Contains(html, `"sense":"Comparison.Contrast"`) || strings.Contains(html, `"sense":"Temporal.Synchrony"`) {
		t.Errorf("wrong definitions:\n%s", html)
	}
}

func TestWriteErrorsAreReturned(t *testing.T) {
	r, w := io.Pipe()
	r.Close()
	if err := report.NewPage(w, "").Close(); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}
