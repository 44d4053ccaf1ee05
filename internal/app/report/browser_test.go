package report_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/hence/hence/internal/testenv"
)

// browser drives headless Chromium through its debugging pipe, with real mouse and key events.
type browser struct {
	t        *testing.T
	commands *os.File
	replies  *bufio.Reader
	session  string
	lastID   int
}

type fields = map[string]any

func startBrowser(t *testing.T) *browser {
	args := []string{
		"--headless", "--remote-debugging-pipe", "--window-size=1300,800", "--disable-gpu", "--disable-quic", "--no-first-run",
		"--disable-background-networking", "--disable-component-update", "--disable-sync",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium refuses root otherwise
	}
	program := testenv.Program(t, "chromium")
	profile := must(os.MkdirTemp("", "hence-browser"))
	commandsIn, commands := pipe(t)
	replies, repliesOut := pipe(t)
	chromium := exec.Command(program, append(args, "--user-data-dir="+profile)...)
	chromium.ExtraFiles = []*os.File{commandsIn, repliesOut}
	if err := chromium.Start(); err != nil {
		t.Fatal(err)
	}
	repliesOut.Close()
	t.Cleanup(func() {
		commands.Close() // ends the browser
		_ = chromium.Wait()
		_ = os.RemoveAll(profile) // its last processes may still be writing there
	})
	if err := replies.SetReadDeadline(time.Now().Add(3 * time.Minute)); err != nil {
		t.Fatal(err)
	}
	b := &browser{t: t, commands: commands, replies: bufio.NewReader(replies)}
	target := b.call("Target.createTarget", fields{"url": "about:blank"})["targetId"]
	b.session = b.call("Target.attachToTarget", fields{"targetId": target, "flatten": true})["sessionId"].(string)
	b.call("Runtime.enable", nil)
	b.call("Page.enable", nil)
	b.call("Emulation.setFocusEmulationEnabled", fields{"enabled": true})
	return b
}

func pipe(t *testing.T) (r, w *os.File) {
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { r.Close(); w.Close() })
	return r, w
}

type message struct {
	ID     int
	Method string
	Result fields
	Error  fields
}

// reply waits for the answer to the last command, and fails the test on any script error or dialog.
func (b *browser) reply() fields {
	b.t.Helper()
	for {
		raw, err := b.replies.ReadString(0)
		var m message
		if err == nil {
			err = json.Unmarshal([]byte(strings.TrimSuffix(raw, "\x00")), &m)
		}
		if err != nil || m.Error != nil || m.Method == "Runtime.exceptionThrown" || m.Method == "Page.javascriptDialogOpening" {
			b.t.Fatalf("browser: %v %s", err, raw)
		}
		if m.ID == b.lastID {
			return m.Result
		}
	}
}

func (b *browser) call(method string, params fields) fields {
	b.t.Helper()
	b.lastID++
	command := fields{"id": b.lastID, "method": method, "params": params}
	if params == nil {
		delete(command, "params")
	}
	if b.session != "" {
		command["sessionId"] = b.session
	}
	must(b.commands.Write(append(must(json.Marshal(command)), 0)))
	return b.reply()
}

func (b *browser) open(url string) {
	b.t.Helper()
	b.call("Page.navigate", fields{"url": url})
	b.waitFor(fmt.Sprintf("document.readyState === 'complete' && location.href === %q", url))
}

func (b *browser) eval(expression string) any {
	b.t.Helper()
	reply := b.call("Runtime.evaluate", fields{"expression": expression, "returnByValue": true, "awaitPromise": true})
	if reply["exceptionDetails"] != nil {
		b.t.Fatalf("%s: %v", expression, reply["result"])
	}
	return reply["result"].(fields)["value"]
}

func (b *browser) waitFor(condition string) {
	b.t.Helper()
	for b.eval(condition) != true {
		time.Sleep(20 * time.Millisecond)
	}
}

// expect checks the texts of the nodes that a selector finds, joined by "|".
func (b *browser) expect(selector, want string) {
	b.t.Helper()
	got := b.eval(fmt.Sprintf("[...document.querySelectorAll(%q)].map(node => node.textContent).join('|')", selector))
	if got != want {
		b.t.Errorf("%s shows %q, want %q", selector, got, want)
	}
}

func (b *browser) mouse(selector string, events ...string) {
	b.t.Helper()
	box := b.eval(fmt.Sprintf("document.querySelector(%q).getClientRects()[0].toJSON()", selector)).(fields)
	for _, event := range events {
		params := fields{"type": event, "x": box["x"].(float64) + box["width"].(float64)/2, "y": box["y"].(float64) + box["height"].(float64)/2}
		if event != "mouseMoved" {
			params["button"], params["clickCount"] = "left", 1
		}
		b.call("Input.dispatchMouseEvent", params)
	}
}

func (b *browser) hover(selector string) { b.mouse(selector, "mouseMoved") }
func (b *browser) click(selector string) { b.mouse(selector, "mousePressed", "mouseReleased") }

func (b *browser) press(keys ...string) {
	codes := map[string]int{"Tab": 9, "Enter": 13, "Escape": 27, "ArrowLeft": 37, "ArrowRight": 39, "ArrowDown": 40}
	for _, key := range keys {
		for _, event := range []string{"keyDown", "keyUp"} {
			b.call("Input.dispatchKeyEvent", fields{"type": event, "key": key, "windowsVirtualKeyCode": codes[key]})
		}
	}
}
