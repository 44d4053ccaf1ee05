package server

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"
)

// listen serves with the default limit on bodies.
func listen(t *testing.T) (*server, *httptest.Server) {
	t.Helper()
	s := New(Config{Model: newServer(t).Model, MaxBody: DefaultMaxBody}).(*server)
	listening := httptest.NewServer(s)
	t.Cleanup(listening.Close)
	return s, listening
}

// begin sends the start of a request, as a client does that reads only after writing.
func begin(t *testing.T, listening *httptest.Server, header, body string) net.Conn {
	t.Helper()
	conn, err := net.Dial("tcp", listening.Listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(transferTimeout / 2))
	if _, err := fmt.Fprintf(conn, "POST /parse HTTP/1.1\r\nHost: localhost\r\n%s\r\n\r\n%s", header, body); err != nil {
		t.Fatal(err)
	}
	return conn
}

func wantStatus(t *testing.T, conn net.Conn, want int) {
	t.Helper()
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if response.StatusCode != want {
		t.Errorf("got %s, want %d", response.Status, want)
	}
}

func TestStalledUploadsBlockNobody(t *testing.T) {
	s, listening := listen(t)
	const stalled = 3 * bodiesHeld
	for i := range stalled {
		sent := strings.Repeat("a", 2+i%2*freeBytes)
		begin(t, listening, "Transfer-Encoding: chunked", fmt.Sprintf("%x\r\n%s\r\n", len(sent), sent))
	}
	for s.requests.Load() < stalled {
		time.Sleep(time.Millisecond)
	}
	body := sample + strings.Repeat(" ", 3*freeBytes)
	wantStatus(t, begin(t, listening, fmt.Sprint("Content-Length: ", len(body)), body), http.StatusOK)
}

func TestBodiesFinishWhenTheRoomIsFull(t *testing.T) {
	s, _ := listen(t)
	s.room.TryAcquire(bodiesHeld*DefaultMaxBody - 2*freeBytes)
	var clients sync.WaitGroup
	for range 4 {
		clients.Go(func() {
			if w := call(s, "POST /parse", sample+strings.Repeat(" ", 3*freeBytes)); w.Code != http.StatusOK {
				t.Errorf("%d %s", w.Code, w.Body)
			}
		})
	}
	clients.Wait()
	if !s.room.TryAcquire(2*freeBytes) || !s.reserve.TryAcquire(1) {
		t.Error("a request kept its room")
	}
}

func TestRefusalReachesAClientThatSendsFirst(t *testing.T) {
	_, listening := listen(t)
	body := strings.Repeat("a", 3*DefaultMaxBody)
	wantStatus(t, begin(t, listening, fmt.Sprint("Content-Length: ", len(body)), body), http.StatusRequestEntityTooLarge)
	chunked := fmt.Sprintf("%x\r\n%s\r\n0\r\n\r\n", len(body), body)
	wantStatus(t, begin(t, listening, "Transfer-Encoding: chunked", chunked), http.StatusRequestEntityTooLarge)
}

func TestDroppedClientIsNotServed(t *testing.T) {
	s := newServer(t)
	ctx, drop := context.WithCancel(t.Context())
	drop()
	w := httptest.NewRecorder()
	s.ServeHTTP(w, httptest.NewRequestWithContext(ctx, "POST", "http://localhost/parse", strings.NewReader(sample)))
	if strings.Contains(w.Body.String(), "because") {
		t.Errorf("got %s", w.Body)
	}
}
