package searx

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

const maxReply = 8 << 20 // bytes; a page of results has some 50,000

// result is what is kept of one search result.
type result struct {
	URL     string `json:"url"`
	Content string `json:"content"`
}

// client fetches pages of results, one at a time, so that the rate holds and a
// page is never fetched twice with different answers.
type client struct {
	Options
	endpoint *url.URL
	http     http.Client

	mutex  sync.Mutex
	next   time.Time // of the next request
	down   []string  // the engines that failed on the latest page with results
	warned bool
}

func newClient(options Options) (*client, error) {
	base, err := url.Parse(options.URL)
	// The address is not quoted, because it may hold a password.
	if err != nil || base.Hostname() == "" || base.Scheme != "http" && base.Scheme != "https" || base.RawQuery != "" {
		return nil, errors.New("the search server's address must be like http://localhost:8888, without a query")
	}
	base.Path, base.RawPath, base.Fragment = strings.TrimSuffix(strings.TrimRight(base.Path, "/"), "/search")+"/search", "", ""
	return &client{Options: options, endpoint: base, http: http.Client{
		Timeout: options.Timeout,
		// A redirect would take the user's text to a server that they did not name.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}, nil
}

// snippets pages through a query's results until there are enough, or none is new.
func (c *client) snippets(ctx context.Context, query string, limit int) ([]string, error) {
	var snippets []string
	seen := map[string]bool{}
	for number, before := 1, -1; before < len(snippets) && len(snippets) < limit; number++ {
		page, err := c.page(ctx, query, number)
		if err != nil {
			return nil, err
		}
		before = len(snippets)
		for _, r := range page {
			if name := cmp.Or(r.URL, r.Content); !seen[name] && len(snippets) < limit {
				seen[name], snippets = true, append(snippets, r.Content)
			}
		}
	}
	return snippets, nil
}

func (c *client) page(ctx context.Context, query string, number int) ([]result, error) {
	address := c.address(query, number)
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return cached(c.Cache, address.Redacted(), func() ([]result, error) {
		page, err := c.fetchPatiently(ctx, address)
		if err != nil {
			return nil, fmt.Errorf("search server %s: %w", c.endpoint.Redacted(), err)
		}
		return page, nil
	})
}

func (c *client) address(query string, page int) *url.URL {
	address := *c.endpoint
	values := url.Values{"q": {query}, "format": {"json"}, "pageno": {strconv.Itoa(page)}, "language": {"en"}}
	address.RawQuery = values.Encode()
	return &address
}

// passing is a failure that may be gone on another try.
type passing struct{ error }

func (p passing) Unwrap() error { return p.error }

// unanswered is an empty page that may be so only because these engines failed.
type unanswered struct {
	error
	engines []string
}

// probeQuery has results wherever an engine works, and none of the user's text.
const probeQuery = `"of the"`

func (c *client) fetchPatiently(ctx context.Context, address *url.URL) ([]result, error) {
	const mostDoublings = 6
	for try := 0; ; try++ {
		page, err := c.fetch(ctx, address)
		last := try >= c.Retries
		if empty, ok := errors.AsType[unanswered](err); ok && (try == 0 || last) {
			probed, _ := c.fetch(ctx, c.address(probeQuery, 1)) // a failure leaves the first one standing
			if len(probed) > 0 && (last || c.canDoWithout(empty.engines)) {
				return nil, nil
			}
		}
		if !errors.As(err, new(passing)) || last {
			return page, err
		}
		c.next = time.Now().Add(c.Interval << min(try+1, mostDoublings))
	}
}

// canDoWithout reports whether the latest results came while these engines were down.
func (c *client) canDoWithout(engines []string) bool {
	return !slices.ContainsFunc(engines, func(engine string) bool { return !slices.Contains(c.down, engine) })
}

func (c *client) fetch(ctx context.Context, address *url.URL) ([]result, error) {
	select {
	case <-time.After(time.Until(c.next)):
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	c.next = time.Now().Add(c.Interval)
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", "hence")
	request.Header.Set("Accept", "application/json")
	response, err := c.http.Do(request)
	if err != nil {
		return nil, c.unreachable(errors.Unwrap(err)) // the wrapper repeats the address, with the user's text
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReply+1))
	switch {
	case err != nil:
		return nil, c.unreachable(err)
	case len(body) > maxReply:
		return nil, fmt.Errorf("the reply is larger than %d MB: check the address", maxReply>>20)
	}
	return c.read(response.StatusCode, body)
}

func (c *client) unreachable(err error) error {
	if timeout := (interface{ Timeout() bool })(nil); errors.As(err, &timeout) && timeout.Timeout() {
		return passing{fmt.Errorf("timed out after %v: allow more time, or try again later", c.Timeout)}
	}
	return passing{fmt.Errorf("%w: check that the server is running", err)}
}

// read turns a reply into results, or into the cause of their absence.
func (c *client) read(status int, body []byte) ([]result, error) {
	var reply struct {
		Results      *[]result  `json:"results"`
		Unresponsive [][]string `json:"unresponsive_engines"`
		Error        string     `json:"error"`
	}
	malformed := json.Unmarshal(body, &reply)
	failure := fmt.Errorf("status %d: %.200s", status, cmp.Or(reply.Error, http.StatusText(status)))
	switch {
	case status == http.StatusForbidden:
		return nil, fmt.Errorf("%w: the server does not give JSON: add json to search.formats in its settings.yml", failure)
	case status == http.StatusTooManyRequests:
		return nil, passing{fmt.Errorf("%w: its rate limiter blocks this client: use a server of your own, with server.limiter off", failure)}
	case status/100 == 3:
		return nil, fmt.Errorf("%w: a redirect, which is not followed: give the final address, or turn off the limiter that sends it", failure)
	case status >= http.StatusInternalServerError:
		return nil, passing{failure}
	case status != http.StatusOK || reply.Error != "":
		return nil, failure
	case malformed != nil || reply.Results == nil:
		return nil, errors.New("the reply is not the JSON of a SearXNG search: check the address")
	}
	return c.judge(*reply.Results, reply.Unresponsive)
}

// judge tells the end of the results from a failure. The server lists a
// suspended engine on every page, even past the last.
func (c *client) judge(page []result, unresponsive [][]string) ([]result, error) {
	var engines, reasons []string
	for _, engine := range unresponsive {
		engines = append(engines, engine[:min(1, len(engine))]...)
		reasons = append(reasons, strings.Join(engine, ": "))
	}
	blocked := fmt.Sprintf("engines did not answer (%.300s)", strings.Join(reasons, "; "))
	if len(page) > 0 {
		c.down = engines
	}
	if !c.canDoWithout(engines) {
		err := fmt.Errorf("no results, and %s: try again later, or disable them in its settings.yml", blocked)
		return nil, passing{unanswered{err, engines}}
	}
	if len(engines) > 0 && !c.warned && c.Warn != nil {
		c.warned = true
		c.Warn("some search " + blocked + ", so there are fewer results")
	}
	return page, nil
}
