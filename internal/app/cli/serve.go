package cli

import (
	"log"
	"net"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/hence/hence/internal/app/server"
	"github.com/hence/hence/internal/files"
)

func serveCommand() *cli.Command {
	return &cli.Command{
		Name:  "serve",
		Usage: "parse over HTTP, and serve a page to paste text into",
		Flags: []cli.Flag{
			modelFlag(),
			&cli.StringFlag{Name: "addr", Aliases: []string{"listen"}, Value: "127.0.0.1:8080", Usage: "listen on `HOST:PORT`; port 0 picks a free one"},
			&cli.StringSliceFlag{Name: "allow-host", Usage: "on loopback, also answer requests addressed to these `NAMES`, as from a proxy"},
			&cli.IntFlag{Name: "max-body", Value: server.DefaultMaxBody >> 20, Usage: "refuse a body of more than `MB` megabytes"},
			threadsFlag(),
		},
		Action: runServe,
	}
}

func runServe(c *cli.Context) error {
	if err := wantArgs(c, 0, 0); err != nil {
		return err
	}
	if mb := c.Int("max-body"); mb < 1 || mb > files.MaxText>>20 {
		return usagef("--max-body %d: use 1 to %d megabytes", mb, files.MaxText>>20)
	}
	_, port, _ := net.SplitHostPort(c.String("addr"))
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return usagef("--addr %q: give a host and a port, as in 127.0.0.1:8080", c.String("addr"))
	}
	model, err := loadModel(c.String("model"))
	if err != nil {
		return err
	}
	ctx, stop := files.UntilSignal(c.Context)
	defer stop()
	listener, err := net.Listen("tcp", c.String("addr"))
	if err != nil {
		return err
	}
	config := server.Config{Model: model, MaxBody: int64(c.Int("max-body")) << 20, Hosts: c.StringSlice("allow-host")}
	notef(c, "listening on http://%s", listener.Addr())
	config.AnyHost = !listener.Addr().(*net.TCPAddr).IP.IsLoopback()
	if config.AnyHost {
		notef(c, "other machines can reach this address, and the server has neither passwords nor TLS")
	}
	return server.Serve(ctx, listener, server.New(config), log.New(c.App.ErrWriter, "hence: ", 0))
}
