package cli

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data/formats"
	"github.com/hence/hence/internal/files"
)

// outputFlags name the files that a command writes. Any other path is an input.
var outputFlags = []string{"output", "plot", "prototext"}

// settleOutputs runs before every command, with the arguments in the order in which they were typed.
func settleOutputs(c *cli.Context, typed []string) error {
	inputs, targets := namedInputs(c), []string{}
	for _, flag := range outputFlags {
		path := c.String(flag)
		if path == "" || path == "-" {
			continue
		}
		if err := formats.CheckOutput(path, inputs...); err != nil {
			return err
		}
		if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
			continue
		}
		target, err := files.Target(path)
		if err == nil && slices.Contains(targets, target) {
			return usagef("%s is named for two outputs: give each its own file", path)
		}
		targets = append(targets, target)
	}
	if c.String("from") != "" && tookAnInput(c.String("output"), typed) {
		return usagef("-o would replace %s, which looks like the first of the inputs: "+
			"name the output after -o, or remove that file first", c.String("output"))
	}
	for _, path := range inputs {
		if info, err := os.Stat(path); err == nil && os.SameFile(info, fileOf(c.App.Writer)) {
			return usagef("%s is both an input and standard output: write to another file", path)
		}
	}
	return formatFromExtension(c)
}

// namedInputs lists the arguments, the paths in flags, and standard input if that is a file.
func namedInputs(c *cli.Context) []string {
	paths := c.Args().Slice()
	if fileOf(c.App.Reader) != nil {
		paths = append(paths, "/dev/stdin")
	}
	for _, flag := range c.Command.Flags {
		name, usage := flag.Names()[0], flag.(cli.DocGenerationFlag).GetUsage()
		namesPath := slices.ContainsFunc([]string{"`FILE", "`FOLDER", "`DATASET", "`MODEL"}, func(placeholder string) bool {
			return strings.Contains(usage, placeholder)
		})
		if _, isList := flag.(*cli.StringSliceFlag); namesPath && isList {
			paths = append(paths, c.StringSlice(name)...)
		} else if namesPath && c.IsSet(name) && !slices.Contains(outputFlags, name) {
			paths = append(paths, c.String(name))
		}
	}
	if name := c.String("relations"); name != "" {
		for _, folder := range c.Args().Slice() {
			paths = append(paths, filepath.Join(folder, name), filepath.Join(folder, name+".gz"))
		}
	}
	return paths
}

// tookAnInput knows "-o *.txt", where the shell has put the first input in the place of the output.
func tookAnInput(output string, typed []string) bool {
	i := slices.Index(typed, output)
	if output == "" || i < 0 || i+1 == len(typed) {
		return false
	}
	next := typed[i+1]
	alike := filepath.Ext(next) == filepath.Ext(output) && !strings.HasPrefix(next, "-")
	inFolder := filepath.Dir(next) != "." && formatFor(output) == ""
	info, err := os.Stat(output)
	return err == nil && info.Mode().IsRegular() && filepath.Dir(next) == filepath.Dir(output) &&
		(alike || inFolder) && !formats.IsOutput(output)
}

// fileOf describes the regular file that a stream was redirected to, or returns nil.
func fileOf[Stream any](stream Stream) fs.FileInfo {
	if f, ok := any(stream).(*os.File); ok {
		if info, err := f.Stat(); err == nil && info.Mode().IsRegular() {
			return info
		}
	}
	return nil
}

// formatFor returns the format of documents or tables that a file's name asks for, or "".
func formatFor(path string) string {
	for _, format := range outputFormats {
		if slices.Contains(format.Extensions, formats.Extension(path)) {
			return format.Name
		}
	}
	return map[string]string{".md": "markdown", ".tex": "latex"}[formats.Extension(path)]
}

// formatFromExtension sets --format or --json by the name of -o, if the command can write that and neither was given.
func formatFromExtension(c *cli.Context) error {
	output := c.String("output")
	if c.IsSet("format") || c.IsSet("json") {
		return nil
	}
	if slices.Contains([]string{".xlsx", ".xls", ".parquet", ".pdf", ".docx"}, formats.Extension(output)) {
		return usagef("-o %s: hence does not write %s files: see '%s --help'", output, formats.Extension(output), c.Command.HelpName)
	}
	if c.Command.Name == "index" && strings.EqualFold(filepath.Ext(output), ".gz") {
		return usagef("-o %s: an index is read in place, so it cannot be compressed", output)
	}
	name := formatFor(output)
	for _, flag := range c.Command.Flags {
		switch flagName := flag.Names()[0]; {
		case flagName == "json" && name == "json":
			return c.Set("json", "true")
		case flagName == "format" && slices.Contains(listedValues(flag.(cli.DocGenerationFlag).GetUsage()), name):
			return c.Set("format", name)
		}
	}
	return nil
}
