package cli

import (
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/data/formats"
)

const datasetFormat = "dataset"

func convertCommand() *cli.Command {
	return &cli.Command{
		Name:      "convert",
		Usage:     "turn a PDTB-2 or PDTB-3 corpus into a dataset, or either into another format",
		ArgsUsage: "CORPUS -o FOLDER",
		Description: "CORPUS is a folder that holds gold/ and raw/. With --format, it may be a dataset folder.\n" +
			"With a --split that names no part, FOLDER gets the datasets train, dev and test.",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: "write the folder or file at `PATH`, whole or not at all"},
			&cli.StringFlag{Name: "format", Value: datasetFormat, Usage: "write `FORMAT`: " + strings.Join(convertFormats(), ", ")},
			&cli.StringFlag{Name: "raw", Usage: "take the texts from `FOLDER`; CORPUS may then be the folder of annotations itself", TakesFile: true},
			&cli.StringSliceFlag{Name: "conllu", Usage: "take tokens and syntax from CoNLL-U `FILES` or folders", DefaultText: "parse the texts"},
			relationsFlag("with --format, convert the relations in `FILE` of the dataset"),
			splitFlag(), threadsFlag(),
		},
		Action: runConvert,
	}
}

func convertFormats() []string { return append([]string{datasetFormat}, formatNames()...) }

func runConvert(c *cli.Context) error {
	if err := wantArgs(c, 1, 1); err != nil {
		return err
	}
	name, err := choice(c, "format", convertFormats()...)
	if err != nil {
		return err
	}
	conversion := formats.Conversion{
		Reader: reader(c), Folder: c.Args().First(),
		Raw: c.String("raw"), CoNLLU: c.StringSlice("conllu"), Relations: c.String("relations"),
	}
	if name == datasetFormat {
		return conversion.WriteDataset(c.String("output"))
	}
	format, err := chooseFormat(c)
	if err != nil {
		return err
	}
	return writeDocuments(c, format, conversion.For(format))
}
