package cli

import (
	"embed"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// Each script asks "hence complete" for words, and offers files when it gets none.
//
//go:embed completion
var completionScripts embed.FS

var shells = []string{"bash", "fish", "zsh"}

func completionCommand() *cli.Command {
	return &cli.Command{
		Name:        "completion",
		Usage:       "write the script that completes commands, flags and values in a shell",
		ArgsUsage:   strings.Join(shells, "|"),
		Description: "bash: eval \"$(hence completion bash)\"\nfish: hence completion fish | source\nzsh:  source <(hence completion zsh)",
		Action: func(c *cli.Context) error {
			if err := wantArgs(c, 1, 1); err != nil {
				return err
			}
			script, err := completionScripts.ReadFile("completion/hence." + strings.ToLower(c.Args().First()))
			if err != nil {
				return usagef("unknown shell %q: use one of %s", c.Args().First(), strings.Join(shells, ", "))
			}
			_, err = c.App.Writer.Write(script)
			return err
		},
	}
}

// completeCommand takes "--", then the words typed after "hence". The last is the one to complete.
func completeCommand() *cli.Command {
	return &cli.Command{Name: "complete", Hidden: true, Action: func(c *cli.Context) error {
		if err := wantArgs(c, 1, many); err != nil {
			return err
		}
		before, last := c.Args().Slice()[:c.NArg()-1], c.Args().Get(c.NArg()-1)
		return writeOutput(c, func(w io.Writer) error {
			for _, word := range candidates(c.App, before, last) {
				if strings.HasPrefix(word, last) {
					fmt.Fprintln(w, word)
				}
			}
			return nil
		})
	}}
}

func candidates(app *cli.App, before []string, last string) (words []string) {
	if len(before) == 0 && strings.HasPrefix(last, "-") {
		return []string{"--help", "--version"}
	}
	if len(before) == 0 || len(before) == 1 && before[0] == "help" {
		for _, command := range app.VisibleCommands() {
			words = append(words, command.Name)
		}
		return words
	}
	command := app.Command(before[0])
	switch {
	case command == nil || slices.Contains(before, "--"):
		return nil
	case command.Name == "completion":
		return shells
	}
	previous := before[len(before)-1]
	for _, flag := range command.VisibleFlags() {
		if described := flag.(cli.DocGenerationFlag); described.TakesValue() && strings.HasPrefix(previous, "-") && slices.Contains(flag.Names(), strings.TrimLeft(previous, "-")) {
			return listedValues(described.GetUsage())
		}
		words = append(words, "--"+flag.Names()[0])
	}
	if !strings.HasPrefix(last, "-") {
		return nil
	}
	return append(words, "--help")
}

// listedValues finds the choices in a usage such as "write `FORMAT`: json, text or html".
func listedValues(usage string) []string {
	usage = regexp.MustCompile(` \([^)]*\)`).ReplaceAllString(usage, "")
	list := regexp.MustCompile(`: ([\w-]+(?:(?:,? or|,) [\w-]+)*)(?:$| to )`).FindStringSubmatch(usage)
	if list == nil {
		return nil
	}
	return regexp.MustCompile(`,? or |, `).Split(list[1], -1)
}
