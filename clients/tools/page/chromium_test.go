package page_test

import (
	"bufio"
	"cmp"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/wildgym/wildgym/internal/jsonv"
)

// chromium is the one headless browser of all the tests, driven through its DevTools pipe.
var chromium struct {
	cmd     *exec.Cmd
	in, out *os.File
	replies *bufio.Reader
	calls   int
}

// scratch is a folder that lasts as long as the tests.
var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "wildgym-test"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch)
	m.Run()
	if chromium.cmd != nil {
		chromium.in.Close() // which makes it exit
		_ = chromium.cmd.Wait()
	}
}

func startChromium(t *testing.T) {
	program, err := exec.LookPath(cmp.Or(os.Getenv("WILDGYM_CHROMIUM"), "chromium"))
	if err != nil {
		t.Fatal(err, "(WILDGYM_CHROMIUM names another)")
	}
	cmd := exec.Command(program, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--remote-debugging-pipe", "--user-data-dir="+filepath.Join(scratch, "profile"))
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox")
	}
	itReads, weWrite, _ := os.Pipe()
	weRead, itWrites, _ := os.Pipe()
	cmd.ExtraFiles = []*os.File{itReads, itWrites}
	cmd.Stderr = new(strings.Builder) // so that Wait also waits for its children
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	itReads.Close()
	itWrites.Close()
	chromium.cmd, chromium.in, chromium.out, chromium.replies = cmd, weWrite, weRead, bufio.NewReader(weRead)
}

// browser is one tab.
type browser struct {
	t       *testing.T
	session string
}

func open(t *testing.T, path string) *browser {
	if chromium.cmd == nil {
		startChromium(t)
	}
	b := &browser{t: t}
	target := b.call("Target.createTarget", map[string]any{"url": "about:blank"}).Get("targetId")
	t.Cleanup(func() { (&browser{t: t}).call("Target.closeTarget", map[string]any{"targetId": target}) })
	b.session = b.call("Target.attachToTarget", map[string]any{"targetId": target, "flatten": true}).Get("sessionId").Str()
	b.call("Emulation.setDeviceMetricsOverride", map[string]any{"width": 1400, "height": 800, "deviceScaleFactor": 1, "mobile": false})
	b.call("Emulation.setFocusEmulationEnabled", map[string]any{"enabled": true})
	b.call("Page.navigate", map[string]any{"url": "file://" + path})
	return b
}

func (b *browser) call(method string, params any) jsonv.Value {
	b.t.Helper()
	chromium.calls++
	_ = chromium.out.SetReadDeadline(time.Now().Add(2 * time.Minute))
	request := map[string]any{"id": chromium.calls, "method": method, "params": params}
	if b.session != "" {
		request["sessionId"] = b.session
	}
	text, _ := json.Marshal(request)
	_, err := chromium.in.Write(append(text, 0))
	for err == nil {
		var line string
		line, err = chromium.replies.ReadString(0)
		if reply, _, _ := jsonv.ParsePrefix(line); reply.Get("id").Float() == float64(chromium.calls) {
			return reply.Get("result")
		}
	}
	b.t.Fatalf("%s: %v", method, err)
	return jsonv.Value{}
}

// eval runs a script in the page, in which $ and $$ find elements.
func (b *browser) eval(script string) string {
	b.t.Helper()
	const helpers = `var $ = (s) => document.querySelector(s), $$ = (s) => [...document.querySelectorAll(s)];`
	return b.call("Runtime.evaluate", map[string]any{"expression": helpers + script, "returnByValue": true}).At("result.value").Text()
}

// shows waits until an element has all of these texts.
func (b *browser) shows(selector string, texts ...string) {
	b.t.Helper()
	deadline := time.Now().Add(time.Minute)
	for _, text := range texts {
		for !strings.Contains(b.eval(`$("`+selector+`")?.innerText`), text) {
			if time.Now().After(deadline) {
				b.t.Fatalf("%s lacks %q, in:\n%s", selector, text, b.eval("document.body.innerText"))
			}
			time.Sleep(20 * time.Millisecond)
		}
	}
}

func (b *browser) choose(name, value string) {
	b.eval(`var s = $("select[name='` + name + `']"); s.value = "` + value + `"; s.onchange({target: s})`)
}

func (b *browser) want(script, want string) {
	b.t.Helper()
	if got := b.eval(script); got != want {
		b.t.Errorf("%s is %s, want %s", script, got, want)
	}
}

// until waits for a script to be true.
func (b *browser) until(script string) {
	b.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); b.eval(script) != "true"; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("%s stays false, in:\n%s", script, b.eval("document.body.innerText"))
		}
	}
}

// press sends keys as a keyboard does.
func (b *browser) press(keys ...string) {
	codes := map[string]int{"Tab": 9, "Enter": 13, "Escape": 27, "End": 35, "ArrowDown": 40}
	for _, key := range keys {
		down := map[string]any{"type": "keyDown", "key": key, "windowsVirtualKeyCode": codes[key]}
		if len(key) == 1 {
			down["text"] = key
		}
		b.call("Input.dispatchKeyEvent", down)
		b.call("Input.dispatchKeyEvent", map[string]any{"type": "keyUp", "key": key})
	}
}

func (b *browser) search(text string) {
	b.eval(`$("input").value = ` + jsonv.NewString(text).String() + `; $("input").oninput()`)
}

// unfold opens the drawers whose summary has this text.
func (b *browser) unfold(summary string) {
	b.eval(`$$("summary").filter((s) => s.innerText.includes("` + summary + `")).forEach((s) => s.click())`)
}

// inView is a script that is true once a task's top is in the upper part of the open dialogue.
func inView(position string) string {
	return `var top1 = $("[data-task='` + position + `']")?.getBoundingClientRect().top; top1 >= 40 && top1 < 500`
}

func needBrowser(t *testing.T) {
	if os.Getenv("WILDGYM_TEST_FULL") != "1" {
		t.Skip("set WILDGYM_TEST_FULL=1 to test in Chromium")
	}
}
