package cli

import (
	"os"
	"os/signal"
	"syscall"

	"github.com/hence/hence/internal/files"
)

// interrupts receives the signals that end the process. A command that winds
// down by itself takes them over with signal.Stop(interrupts).
var interrupts = make(chan os.Signal, 1)

// exitOnSignal makes Ctrl-C leave no half-written file behind.
func exitOnSignal() {
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	go func() {
		received := <-interrupts
		files.RemoveUnfinished()
		os.Exit(128 + int(received.(syscall.Signal)))
	}()
}
