// Package server answers HTTP requests with the JSON that the parse command writes.
package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net"
	"net/http"
	"net/url"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/hence/hence/internal/app/report"
	"github.com/hence/hence/internal/table"
	"github.com/hence/hence/internal/version"
	"github.com/hence/hence/parser"
)

// DefaultMaxBody holds a long novel.
const DefaultMaxBody = 8 << 20

const (
	headerTimeout   = 10 * time.Second
	queueTimeout    = 60 * time.Second // for room, and again for a core
	transferTimeout = 60 * time.Second // for the body, and again for the answer
	idleTimeout     = 2 * time.Minute

	maxHeader   = 64 << 10
	maxRequests = 1024 // in progress or waiting
	bodiesHeld  = 7    // of the greatest size, or more smaller ones, beside the reserve
)

// Config describes a server.
type Config struct {
	Model   *parser.Model
	MaxBody int64 // bytes, both as sent and inflated

	// Requests must be addressed to loopback or to one of Hosts, unless AnyHost is
	// set. That keeps a web page from reaching the server under a name of its own.
	Hosts   []string
	AnyHost bool
}

type server struct {
	Config
	origins  http.CrossOriginProtection
	page     []byte
	requests atomic.Int64
	room     *semaphore.Weighted // bytes of the bodies that are read or answered
	reserve  *semaphore.Weighted // one further body, for when the room is full
	cores    *semaphore.Weighted
}

// New returns the handler of all paths. It parses GOMAXPROCS requests at a time.
func New(config Config) http.Handler {
	return &server{
		Config: config, page: report.PastePage(),
		room: semaphore.NewWeighted(bodiesHeld * config.MaxBody), reserve: semaphore.NewWeighted(1),
		cores: semaphore.NewWeighted(int64(runtime.GOMAXPROCS(0))),
	}
}

// Serve answers requests until ctx ends, and then finishes those that it has begun.
func Serve(ctx context.Context, listener net.Listener, handler http.Handler, errorLog *log.Logger) error {
	s := &http.Server{
		Handler: handler, ErrorLog: errorLog, MaxHeaderBytes: maxHeader,
		ReadHeaderTimeout: headerTimeout, ReadTimeout: transferTimeout, IdleTimeout: idleTimeout,
	}
	failed := make(chan error, 1)
	go func() { failed <- s.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		return s.Shutdown(context.WithoutCancel(ctx)) // each request has its own time-outs
	}
}

// refusal is an error with its HTTP status. Any other is a bad request.
type refusal struct {
	status  int
	message string
}

func (r refusal) Error() string { return r.message }

func refuse(status int, format string, values ...any) error {
	return refusal{status, fmt.Sprintf(format, values...)}
}

var errBusy = refuse(http.StatusServiceUnavailable, "the server is busy: try again later")

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-store")
	err := s.route(w, r)
	if err == nil {
		return
	}
	refused, ok := errors.AsType[refusal](err)
	if !ok {
		refused.status = http.StatusBadRequest
	}
	if refused.status == http.StatusServiceUnavailable {
		w.Header().Set("Retry-After", "1")
	}
	_ = http.NewResponseController(w).EnableFullDuplex() // so that the body can be read after the answer
	sendJSON(w, refused.status, map[string]string{"error": table.Message(err.Error())})
	drain(w, r)
}

func (s *server) route(w http.ResponseWriter, r *http.Request) error {
	if !s.answersTo(r.Host) {
		return refuse(http.StatusForbidden, "the request is addressed to %.80q, not to localhost: behind a proxy, add that name with --allow-host", r.Host)
	}
	if s.origins.Check(r) != nil {
		return refuse(http.StatusForbidden, "a page on another site may not call this server: call it from a program, or from its own page")
	}
	methods := []string{http.MethodGet, http.MethodHead}
	switch r.URL.Path {
	case "/", "/health":
	case "/parse":
		methods = []string{http.MethodPost}
	default:
		return refuse(http.StatusNotFound, "there is no %.80q: POST to /parse, or GET / or /health", r.URL.Path)
	}
	switch {
	case !slices.Contains(methods, r.Method):
		w.Header().Set("Allow", strings.Join(methods, ", "))
		return refuse(http.StatusMethodNotAllowed, "%s takes %s: to parse a text, POST it to /parse", r.URL.Path, methods[0])
	case r.URL.Path == "/parse":
		return s.parse(w, r)
	case r.URL.Path == "/health":
		sendJSON(w, http.StatusOK, map[string]string{"status": "ok", "version": version.Number})
	default:
		w.Header().Set("X-Frame-Options", "DENY")
		send(w, http.StatusOK, "text/html; charset=utf-8", s.page)
	}
	return nil
}

func (s *server) answersTo(host string) bool {
	bare := func(host string) string {
		return strings.ToLower(strings.TrimSuffix((&url.URL{Host: host}).Hostname(), "."))
	}
	name := bare(host)
	return s.AnyHost || name == "localhost" || net.ParseIP(name).IsLoopback() ||
		slices.ContainsFunc(s.Hosts, func(allowed string) bool { return bare(allowed) == name })
}

func sendJSON(w http.ResponseWriter, status int, members map[string]string) {
	body, _ := json.Marshal(members) // strings always encode
	send(w, status, "application/json", append(body, '\n'))
}

// send ignores errors: a client that has gone cannot be told of them.
func send(w http.ResponseWriter, status int, contentType string, body []byte) {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(transferTimeout))
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Length", fmt.Sprint(len(body)))
	w.WriteHeader(status)
	_, _ = w.Write(body)
}
