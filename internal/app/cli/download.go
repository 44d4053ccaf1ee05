package cli

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/parser"
)

func downloadCommand() *cli.Command {
	return &cli.Command{
		Name:  "download",
		Usage: "fetch the encoder of the accurate model (500 MB), once, and print where the model is",
		Flags: []cli.Flag{
			fileFlag("from", "take roberta-base from `FOLDER`", "the Hugging Face hub"),
			&cli.StringFlag{Name: "encoder", Usage: "only fetch the encoder of this `NAME`, for train --encoder"},
		},
		Action: runDownload,
	}
}

func runDownload(c *cli.Context) (err error) {
	if err := wantArgs(c, 0, 0); err != nil {
		return err
	}
	const megabyte = 1e6
	bar := progress(c, "downloading MB")
	show := func(done, total int64) { bar(int(done/megabyte), int(total/megabyte)+1) }
	var path string
	switch {
	case c.IsSet("encoder") && c.IsSet("from"):
		return usagef("--encoder does not go with --from: give the folder to 'train --encoder' as it is")
	case c.IsSet("encoder"):
		path, err = parser.FetchEncoder(c.Context, c.String("encoder"), show)
	default:
		path, err = parser.Download(c.Context, parser.DownloadOptions{From: c.String("from"), Progress: show})
	}
	bar(1, 1)
	if err == nil {
		_, err = fmt.Fprintln(c.App.Writer, path)
	}
	return err
}
