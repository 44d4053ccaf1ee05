package cli

import (
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/hence/hence/internal/files"
)

// endingSignals leaves out those that were ignored at the start, as SIGHUP is under nohup.
var endingSignals = slices.DeleteFunc([]os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}, signal.Ignored)

// Both receive the signals that end the process. A command that winds down by
// itself takes them over with signal.Stop.
var interrupts, pending = make(chan os.Signal, 1), make(chan os.Signal, 1)

// exitOnSignal makes Ctrl-C leave no half-written file behind, and publish none.
func exitOnSignal() {
	signal.Notify(interrupts, endingSignals...)
	go func() { abandon(<-interrupts) }()

	signal.Notify(pending, endingSignals...)
	files.BeforePublishing = func() {
		// Stop returns once the signals that have arrived are in their channels.
		barrier := make(chan os.Signal, 1)
		signal.Notify(barrier, endingSignals...)
		signal.Stop(barrier)
		if len(pending) > 0 {
			abandon(<-pending)
		}
	}
}

func abandon(received os.Signal) {
	files.Abandon(func() { os.Exit(128 + int(received.(syscall.Signal))) })
}
