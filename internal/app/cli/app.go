// Package cli is the command line: it turns flags and files into calls on the
// library, and errors into one line and an exit status.
package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data/formats"
	"github.com/hence/hence/internal/files"
	"github.com/hence/hence/internal/table"
	"github.com/hence/hence/internal/version"
)

const (
	exitFailure = 1
	exitUsage   = 2
)

func commands() []*cli.Command {
	return []*cli.Command{
		// Parsing
		parseCommand(),
		statsCommand(),
		sensesCommand(),
		classifyCommand(),
		inferCommand(),
		tiraCommand(),
		downloadCommand(),

		// Training
		trainCommand(),
		infoCommand(),
		ablateCommand(),

		// Scoring
		scoreCommand(),
		validateCommand(),
		compareCommand(),

		// Resources
		clusterCommand(),
		indexCommand(),

		// Formats and viewing
		viewCommand(),
		convertCommand(),
		serveCommand(),

		// The program itself
		completionCommand(),
		completeCommand(),
	}
}

// Main runs hence on the process's arguments and exits.
func Main() {
	files.ExitOnSignal()
	// The ballast is never touched, so it takes no memory. It makes the collector
	// run less often while the heap is small, as it is when streaming.
	ballast := make([]byte, 16<<20)
	status := Run(os.Args, os.Stdin, os.Stdout, os.Stderr)
	runtime.KeepAlive(ballast)
	os.Exit(status)
}

// Run runs one command and returns its exit status.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	app := &cli.App{
		Name:           "hence",
		Usage:          "find discourse relations in English text",
		Version:        version.Number,
		Commands:       commands(),
		Reader:         stdin,
		Writer:         stdout,
		ErrWriter:      stderr,
		Action:         noCommand,
		OnUsageError:   asUsageError,
		ExitErrHandler: func(*cli.Context, error) {},
	}
	for _, command := range app.Commands {
		command.OnUsageError = asUsageError
		command.HideHelpCommand = true
		command.Before = func(c *cli.Context) error { return settleOutputs(c, args) }
	}
	err := app.Run(flagsFirst(app, args))
	if err == nil {
		return 0
	}
	fmt.Fprintln(stderr, "hence:", table.Message(err.Error()))
	if errors.As(err, new(usageError)) || errors.As(err, new(formats.OptionError)) || errors.As(err, new(cli.ExitCoder)) {
		return exitUsage
	}
	return exitFailure
}

func noCommand(c *cli.Context) error {
	if c.Args().Present() {
		return usagef("unknown command %q: see 'hence --help'", c.Args().First())
	}
	return cli.ShowAppHelp(c)
}
