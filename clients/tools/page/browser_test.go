package page_test

import (
	"bufio"
	"cmp"
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/wildgym/wildgym/clients/tools/report/reporttest"
	"github.com/wildgym/wildgym/clients/tools/run"
	"github.com/wildgym/wildgym/internal/jsonv"
)

// browser drives headless Chromium through its DevTools pipe.
type browser struct {
	t       *testing.T
	in      *os.File
	out     *bufio.Reader
	calls   int
	session string
}

func open(t *testing.T, path string) *browser {
	program, err := exec.LookPath(cmp.Or(os.Getenv("WILDGYM_CHROMIUM"), "chromium"))
	if err != nil {
		t.Fatal(err, "(WILDGYM_CHROMIUM names another)")
	}
	cmd := exec.Command(program, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--remote-debugging-pipe", "--user-data-dir="+t.TempDir())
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
	t.Cleanup(func() {
		weWrite.Close() // which makes it exit
		_ = cmd.Wait()
		weRead.Close()
	})
	_ = weRead.SetReadDeadline(time.Now().Add(3 * time.Minute))
	b := &browser{t: t, in: weWrite, out: bufio.NewReader(weRead)}
	target := b.call("Target.createTarget", map[string]any{"url": "about:blank"}).Get("targetId")
	b.session = b.call("Target.attachToTarget", map[string]any{"targetId": target, "flatten": true}).Get("sessionId").Str()
	b.call("Page.navigate", map[string]any{"url": "file://" + path})
	return b
}

func (b *browser) call(method string, params any) jsonv.Value {
	b.t.Helper()
	b.calls++
	request := map[string]any{"id": b.calls, "method": method, "params": params}
	if b.session != "" {
		request["sessionId"] = b.session
	}
	text, _ := json.Marshal(request)
	_, err := b.in.Write(append(text, 0))
	for err == nil {
		var line string
		line, err = b.out.ReadString(0)
		if reply, _, _ := jsonv.ParsePrefix(line); reply.Get("id").Float() == float64(b.calls) {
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

func needBrowser(t *testing.T) {
	if os.Getenv("WILDGYM_TEST_FULL") != "1" {
		t.Skip("set WILDGYM_TEST_FULL=1 to test in Chromium")
	}
}

func TestBrowserShowsAReportWithHostileTextAsText(t *testing.T) {
	needBrowser(t)
	b := open(t, write(t, []*run.Episode{hostileEpisode(0, "n"), reporttest.Episode(1, 0, "yyy"), reporttest.Episode(2, 0, "")}))
	b.shows("main", "75.0%", "3 episodes (1 failed)", "the judge is down", hostile)
	b.choose("measure", "user_fallback_rate")
	b.shows(".cards", "user fallback rate")

	b.eval(`$("nav a:last-child").click()`)
	b.shows("article", hostile, "golden #2", "after #1", "id 1 9007199254740993", "missed")
	b.eval(`$("summary").click()`)
	b.shows("details", hostile)
	b.want(`[$$("img").length, document.title, $(".change").innerText.includes("same")]`, `[0,"wildgym report",false]`)
	b.want(`/undefined|NaN|null/.test(document.body.innerText)`, "false")

	b.choose("outcome", "failed on our side")
	b.shows("article", "s2", "the judge is down")
}

func TestBrowserShowsTheTwoUsersSideBySide(t *testing.T) {
	needBrowser(t)
	a := []*run.Episode{reporttest.Episode(0, 0, "y"), reporttest.Episode(1, 0, "y")}
	live := []*run.Episode{hostileEpisode(1, "n"), reporttest.Episode(0, 0, "y")}
	live[0].Settings.User, live[1].Settings.User = "live", "live"
	b := open(t, write(t, a, live))
	b.shows("main", "−0.500", "1 lost and 0 gained")
	b.eval(`$("nav a:last-child").click()`)
	b.shows("article", "s0")
	b.choose("outcome", "lost a task in B")
	b.shows("article", "s1", "A: scripted user", "B: live user", hostile)
	b.want(`$$(".score .chip").map((c) => c.innerText)`, `["success","failure"]`)
	b.want(`$$("img").length`, "0")
}

func TestBrowserBuildsOnlyWhatIsInViewOfTenThousandEpisodes(t *testing.T) {
	needBrowser(t)
	var episodes []*run.Episode
	for start := range 10000 {
		episodes = append(episodes, reporttest.Episode(start, 0, "ynyy"))
	}
	episodes[9999] = hostileEpisode(9999, "n")
	b := open(t, write(t, episodes)+"#dialogues")
	b.shows(".pager", "1–50 of 10,000")
	b.want(`$$("*").length < 2000`, "true")
	b.eval(`$(".pager button:last-child").click()`)
	b.shows("article", "s50")
	b.eval(`$("input").value = "s9999"; $("input").oninput()`)
	b.shows("article", "s9999", hostile)
}
