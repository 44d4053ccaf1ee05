package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"runtime"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"github.com/hence/hence/internal/files"
	"github.com/hence/hence/internal/table"
)

func outputFlag() cli.Flag {
	return &cli.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: "write to `FILE`, whole or not at all"}
}

func threadsFlag() cli.Flag {
	return &cli.IntFlag{Name: "threads", Usage: "work on `N` cores", DefaultText: "all", Action: func(_ *cli.Context, n int) error {
		if n < 1 {
			return usagef("--threads %d: use 1 or more", n)
		}
		// Every parallel stage sizes itself by GOMAXPROCS.
		runtime.GOMAXPROCS(min(n, 4*runtime.NumCPU()))
		return nil
	}}
}

// writeOutput sends what fill writes to the -o file, or to standard output.
func writeOutput(c *cli.Context, fill func(io.Writer) error) error {
	if path := c.String("output"); path != "" && path != "-" {
		return files.Write(path, fill)
	}
	return files.Buffered(c.App.Writer, fill)
}

func writeJSON[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

func isTerminal[Stream any](stream Stream) bool {
	f, ok := any(stream).(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// notef writes one line of progress or warning to standard error.
func notef(c *cli.Context, format string, values ...any) {
	fmt.Fprintln(c.App.ErrWriter, "hence:", table.Message(fmt.Sprintf(format, values...)))
}

func noter(c *cli.Context) func(string) { return func(message string) { notef(c, "%s", message) } }

// progress returns a callback that draws a bar on a terminal, and does nothing elsewhere.
func progress(c *cli.Context, label string) func(done, total int) {
	if !isTerminal(c.App.ErrWriter) {
		return func(int, int) {}
	}
	bar := progressbar.NewOptions(1,
		progressbar.OptionSetWriter(c.App.ErrWriter),
		progressbar.OptionSetDescription(label),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish())
	return func(done, total int) {
		bar.ChangeMax(total)
		_ = bar.Set(done) // a bar that cannot be drawn is no reason to stop
	}
}
