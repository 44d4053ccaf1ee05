package files

import (
	"context"
	"os"
	"os/signal"
	"slices"
	"syscall"
)

var (
	// watched is empty until ExitOnSignal is called.
	watched []os.Signal

	// Both channels receive each watched signal.
	interrupts, pending = make(chan os.Signal, 1), make(chan os.Signal, 1)
)

// ExitOnSignal makes Ctrl-C end the program, leaving no half-written output and publishing none.
// A signal that was ignored at the start, as SIGHUP is under nohup, stays ignored.
func ExitOnSignal() {
	watched = slices.DeleteFunc([]os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}, signal.Ignored)
	signal.Notify(interrupts, watched...)
	signal.Notify(pending, watched...)
	go func() { exitFor(<-interrupts) }()
}

// UntilSignal takes the signals over from ExitOnSignal, for a command that winds down
// by itself. The first ends the context, and a second ends the program at once.
func UntilSignal(parent context.Context) (context.Context, context.CancelFunc) {
	if len(watched) == 0 {
		return context.WithCancel(parent)
	}
	ctx, stop := signal.NotifyContext(parent, watched...)
	signal.Stop(interrupts)
	signal.Stop(pending)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// exitIfInterrupted keeps output from being taken for complete when Ctrl-C has
// ended the input early, by ending the program that feeds this one.
func exitIfInterrupted() {
	if len(watched) == 0 {
		return
	}
	// Stop returns once the signals that have arrived are in their channels.
	barrier := make(chan os.Signal, 1)
	signal.Notify(barrier, watched...)
	signal.Stop(barrier)
	if len(pending) > 0 {
		exitFor(<-pending)
	}
}

func exitFor(received os.Signal) {
	abandon(func() { os.Exit(128 + int(received.(syscall.Signal))) })
}
