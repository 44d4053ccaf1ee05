package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// usageError is a fault in the command line itself.
type usageError string

func (e usageError) Error() string { return string(e) }

func usagef(format string, values ...any) error { return usageError(fmt.Sprintf(format, values...)) }

func asUsageError(c *cli.Context, err error, _ bool) error {
	return usagef("%v: see '%s --help'", err, c.Command.HelpName)
}

// many, as wantArgs's upper bound, allows any number of arguments.
const many = -1

// wantArgs checks the number of arguments against the command's ArgsUsage.
func wantArgs(c *cli.Context, least, most int) error {
	if c.NArg() < least || most != many && c.NArg() > most {
		return usagef("usage: %s [flags] %s", c.Command.HelpName, c.Command.ArgsUsage)
	}
	return nil
}

// choice returns a flag's value, which must be one of the allowed ones in any letter case.
func choice[S ~string](c *cli.Context, flag string, allowed ...S) (S, error) {
	value := S(strings.ToLower(c.String(flag)))
	if slices.Contains(allowed, value) {
		return value, nil
	}
	return "", usagef("--%s %q: use one of %s", flag, c.String(flag), joinNames(allowed))
}

func joinNames[S ~string](names []S) string {
	texts := make([]string, len(names))
	for i, name := range names {
		texts[i] = string(name)
	}
	return strings.Join(texts, ", ")
}

// atLeast checks those of some flags that were given.
func atLeast(c *cli.Context, least int, flags ...string) error {
	for _, flag := range flags {
		if c.IsSet(flag) && c.Int(flag) < least {
			return usagef("--%s %d: use %d or more", flag, c.Int(flag), least)
		}
	}
	return nil
}

// flagsFirst moves a command's flags before its arguments, because urfave/cli
// stops reading flags at the first argument.
func flagsFirst(app *cli.App, args []string) []string {
	if len(args) < 3 || app.Command(args[1]) == nil {
		return args
	}
	takesValue := map[string]bool{}
	for _, flag := range app.Command(args[1]).Flags {
		for _, name := range flag.Names() {
			takesValue[name] = flag.(cli.DocGenerationFlag).TakesValue()
		}
	}
	flags, positional := slices.Clone(args[:2]), []string{"--"}
	for i := 2; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "--":
			return slices.Concat(flags, positional, args[i+1:])
		case len(arg) < 2 || arg[0] != '-':
			positional = append(positional, arg)
		case !takesValue[strings.TrimLeft(arg, "-")]:
			flags = append(flags, arg)
		case i+1 == len(args):
			return append(flags, arg) // the library reports the missing value
		default:
			flags = append(flags, arg, args[i+1])
			i++
		}
	}
	if len(positional) == 1 {
		return flags
	}
	return append(flags, positional...)
}
