package hub

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

// client speaks to the hub. It sends no token, so it may follow a redirect anywhere.
type client struct {
	endpoint *url.URL
	patience time.Duration
	http     http.Client
}

func newClient() (*client, error) {
	address, err := endpoint()
	if err != nil {
		return nil, err
	}
	silence, err := patience()
	if err != nil {
		return nil, err
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.DisableKeepAlives = true // or HTTP/2 would try again on the connection that stalled
	return &client{address, silence, http.Client{Transport: transport, CheckRedirect: checkRedirect}}, nil
}

func checkRedirect(next *http.Request, via []*http.Request) error {
	if next.Method == http.MethodHead && next.Response.Header.Get("X-Linked-Size") != "" {
		return http.ErrUseLastResponse // the redirect to the CDN describes the file, and the CDN does not
	}
	if len(via) >= 10 {
		return errors.New("too many redirects")
	}
	return nil
}

// pin returns the model with a commit for its revision, and a size and sum for every file.
func (c *client) pin(ctx context.Context, model Model) (Model, error) {
	model.Files = slices.Clone(model.Files)
	for i, file := range model.Files {
		if file.blob() != "" && gitID.MatchString(model.Revision) {
			continue
		}
		// After the first file the revision is a commit, so all files match even if the branch moves.
		commit, described, err := c.describe(ctx, model, file.Name)
		if err != nil {
			return Model{}, err
		}
		model.Revision = commit
		if file.blob() == "" {
			model.Files[i] = described
		}
	}
	return model, nil
}

func (c *client) describe(ctx context.Context, model Model, name string) (commit string, file File, err error) {
	response, err := c.request(ctx, http.MethodHead, model, name, 0)
	if err != nil {
		return "", File{}, err
	}
	response.Body.Close()
	commit = earliestHeader(response, "X-Repo-Commit")
	etag := cmp.Or(earliestHeader(response, "X-Linked-Etag"), response.Header.Get("ETag"))
	file = File{Name: name}.withBlob(strings.Trim(strings.TrimPrefix(etag, "W/"), `"`))
	size := cmp.Or(response.Header.Get("X-Linked-Size"), response.Header.Get("Content-Length"))
	file.Size, err = strconv.ParseInt(size, 10, 64)
	if err != nil || file.Size < 0 || file.blob() == "" || !gitID.MatchString(commit) {
		return "", File{}, fmt.Errorf("%s did not give the commit, size and checksum of %s, as the hub would: %s",
			c.endpoint.Host, name, checkRoute)
	}
	return commit, file, nil
}

// earliestHeader returns a header from the first response, in a chain of redirects, that has it.
func earliestHeader(response *http.Response, name string) (value string) {
	for ; response != nil; response = response.Request.Response {
		value = cmp.Or(response.Header.Get(name), value)
	}
	return value
}

// open asks for a file from an offset on. It returns the content and where that starts: 0 if the server cannot resume.
func (c *client) open(ctx context.Context, model Model, file File, offset int64) (io.ReadCloser, int64, error) {
	response, err := c.request(ctx, http.MethodGet, model, file.Name, offset)
	if err != nil {
		return nil, 0, err
	}
	var start int64
	fits := response.ContentLength < 0 || response.ContentLength == file.Size
	if response.StatusCode == http.StatusPartialContent {
		start = offset
		fits = strings.HasPrefix(response.Header.Get("Content-Range"), fmt.Sprintf("bytes %d-", offset))
	}
	if !fits {
		response.Body.Close()
		return nil, 0, fmt.Errorf("%s sent something other than the %d bytes of %s: %s",
			c.endpoint.Host, file.Size, file.Name, checkRoute)
	}
	return response.Body, start, nil
}

// request always starts at the hub, because the signed addresses on its CDN expire.
func (c *client) request(
	ctx context.Context, method string, model Model, name string, offset int64,
) (*http.Response, error) {
	address := c.endpoint.JoinPath(model.Name, "resolve", model.Revision, name)
	body := newWatchedBody(ctx, c.patience)
	request, err := http.NewRequestWithContext(body.ctx, method, address.String(), nil)
	if err != nil {
		body.Close()
		return nil, err
	}
	request.Header.Set("User-Agent", "hence")
	request.Header.Set("Accept-Encoding", "identity") // sizes and ranges are those of the file itself
	if offset > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", offset))
	}
	response, err := c.http.Do(request)
	if err != nil {
		body.Close()
		return nil, c.connectionError(err)
	}
	body.content, response.Body = response.Body, body
	if response.StatusCode >= 300 && response.Header.Get("X-Linked-Size") == "" || response.StatusCode >= 400 {
		body.Close()
		return nil, c.statusError(response, model, name)
	}
	return response, nil
}

const checkRoute = "check HF_ENDPOINT and any proxy"

func (c *client) connectionError(err error) error {
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		err = wrapper.Err // without the address, which on the CDN is a page long
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return fmt.Errorf("%w: if a proxy signs your connections, add its certificate to the system's", err)
	}
	return transient{fmt.Errorf("the connection to %s failed (%w): check the network, or set HF_ENDPOINT to a mirror",
		c.endpoint.Host, err)}
}

func (c *client) statusError(response *http.Response, model Model, name string) error {
	const byFolder = "fetch it with Hugging Face's `hf download` and give its folder"
	host, status := response.Request.URL.Host, response.StatusCode
	answer := fmt.Sprintf("%s answered %d %s", host, status, http.StatusText(status))
	switch code := response.Header.Get("X-Error-Code"); {
	case code == "GatedRepo":
		return errors.New("its owner restricts access: " + byFolder)
	case code == "RevisionNotFound":
		return fmt.Errorf("it has no revision %s on %s: check the revision and HF_ENDPOINT", model.Revision, host)
	case code == "EntryNotFound":
		return fmt.Errorf("it has no %s: choose a model that has one, or save this one again with transformers "+
			"and give its folder", name)
	case code == "RepoNotFound", status == http.StatusUnauthorized:
		return fmt.Errorf("%s has no public model of that name: check the spelling, or if it is private, %s",
			host, byFolder)
	case status == http.StatusTooManyRequests, status == http.StatusRequestTimeout, status >= 500:
		return transient{errors.New(answer + ": try again in a few minutes")}
	}
	return fmt.Errorf("%s for %s: check the model's name, HF_ENDPOINT and any proxy", answer, name)
}
