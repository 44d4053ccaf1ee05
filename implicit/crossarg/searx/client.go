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
	address := *c.endpoint
	address.RawQuery = url.Values{"q": {query}, "format": {"json"}, "pageno": {strconv.Itoa(number)}, "language": {"en"}}.Encode()
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return cached(c.Cache, address.Redacted(), func() ([]result, error) {
		page, err := c.fetchPatiently(ctx, address.String())
		if err != nil {
			return nil, fmt.Errorf("search server %s: %w", c.endpoint.Redacted(), err)
		}
		return page, nil
	})
}

// passing is a failure that may be gone on another try.
type passing struct{ error }

func (p passing) Unwrap() error { return p.error }

func (c *client) fetchPatiently(ctx context.Context, address string) ([]result, error) {
	const mostDoublings = 6
	for try := 0; ; try++ {
		select {
		case <-time.After(time.Until(c.next)):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		c.next = time.Now().Add(c.Interval)
		page, err := c.fetch(ctx, address)
		if !errors.As(err, new(passing)) || try >= c.Retries {
			return page, err
		}
		c.next = time.Now().Add(c.Interval << min(try+1, mostDoublings))
	}
}

func (c *client) fetch(ctx context.Context, address string) ([]result, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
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
	case len(reply.Unresponsive) == 0:
		return *reply.Results, nil
	}
	var engines []string
	for _, engine := range reply.Unresponsive {
		engines = append(engines, strings.Join(engine, ": "))
	}
	blocked := fmt.Sprintf("engines did not answer (%.300s)", strings.Join(engines, "; "))
	if len(*reply.Results) == 0 {
		return nil, passing{fmt.Errorf("no results, and %s: try again later, or disable them in its settings.yml", blocked)}
	}
	if !c.warned && c.Warn != nil {
		c.warned = true
		c.Warn("some search " + blocked + ", so there are fewer results")
	}
	return *reply.Results, nil
}
