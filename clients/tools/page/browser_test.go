package page_test

import (
	"strings"
	"testing"

	"github.com/wildgym/wildgym/clients/tools/report/reporttest"
	"github.com/wildgym/wildgym/clients/tools/run"
	"github.com/wildgym/wildgym/internal/llm"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

func TestBrowserShowsAReportWithHostileTextAsText(t *testing.T) {
	needBrowser(t)
	b := open(t, write(t, []*run.Episode{hostileEpisode(0, "n"), reporttest.Episode(1, 0, "yyy"), reporttest.Episode(2, 0, "")}))
	b.shows("main", "75.0%", "3 episodes (1 failed)", "the judge is down", hostile)
	b.choose("measure", "user_fallback_rate")
	b.shows("h2 + .cards", "user fallback rate")

	b.eval(`$("nav a:last-child").click()`)
	b.shows("article", hostile, "golden #2", "after #1", "id 1 9007199254740993", "missed")
	b.unfold("")
	b.shows("details[open]:last-child", hostile)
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
	b.shows("article", "s1", "A: p, scripted user", "live user", hostile)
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
	b.search("s9999")
	b.shows("article", "s9999", hostile)
	b.search("onerror")
	b.shows(".pager", "1–1 of 1")
}

// wordy returns an episode whose tasks each have a type and a text, and are taller than the window.
func wordy(start int, letters string, typesAndTexts ...string) *run.Episode {
	e := reporttest.Episode(start, 0, letters)
	var traces []*pb.Trace
	for i, pair := range typesAndTexts {
		kind, text, _ := strings.Cut(pair, ": ")
		e.Grades[i].Type = kind
		traces = append(traces, &pb.Trace{Events: []*pb.Event{{Kind: "user", Text: text + strings.Repeat("\n.", 60)}}})
	}
	e.SetTraces(traces)
	return e
}

func threeDialogues(t *testing.T) string {
	return write(t, []*run.Episode{
		wordy(0, "nyy", "single: a room in Oslo", "clarify: a flight to Zürich", "chat: thanks"),
		wordy(1, "yyn", "single: 去北京的航班", "chat: hello", "clarify: a flight to Oslo"),
		wordy(2, "yyy", "single: a car", "single: a van", "single: a bus"),
	})
}

func TestBrowserFiltersMatchWithinOneTaskAndLeadToIt(t *testing.T) {
	needBrowser(t)
	b := open(t, threeDialogues(t)+"#dialogues")
	b.shows(".pager", "of 3")
	// The first dialogue has a failed task and a clarify task too, but they are not the same one.
	b.choose("task type", "clarify")
	b.choose("outcome", "has a failed task")
	b.shows(".pager", "1–1 of 1")
	b.shows("article h2", "s1")
	b.until(inView("2"))
	b.want(`$$(".matching").map((s) => s.dataset.task)`, `["2"]`)
}

func TestBrowserSearchesByWord(t *testing.T) {
	needBrowser(t)
	b := open(t, threeDialogues(t)+"#dialogues")
	b.shows(".pager", "of 3")
	for _, c := range [][3]string{{"oslo", "of 2", "s0"}, {"OSLO, flight", "of 1", "s1"}, {"züri", "of 1", "s0"}, {"北京", "of 1", "s1"}, {"s2", "of 1", "s2"}} {
		b.search("nothing has this")
		b.shows(".pager", "no dialogue matches")
		b.search(c[0])
		b.shows(".pager", c[1])
		b.shows("article h2", c[2])
	}
	b.search("flight oslo")
	b.until(inView("2"))
	b.until(`CSS.highlights.get("found").size === 2`)
}

func TestBrowserLinksToADialogueAndItsTask(t *testing.T) {
	needBrowser(t)
	path := threeDialogues(t)
	b := open(t, path+"#dialogues")
	b.shows(".pager", "of 3")
	b.choose("task type", "single")
	b.eval(`$$(".row")[2].click()`)
	b.shows("article h2", "s2")
	address, ofTask := b.eval("location.hash"), b.eval(`$$(".task h3 a")[1].hash`)

	again := open(t, path+address)
	again.shows("article h2", "s2")
	again.want(`$("select[name='task type']").value`, "single")
	again.eval(`location.hash = "` + ofTask + `"`)
	again.until(inView("1"))
	again.eval(`location.hash = "#dialogues?d=77"`)
	again.shows("article", "not in this page")
}

func TestBrowserOpensANewDialogueAtItsTop(t *testing.T) {
	needBrowser(t)
	b := open(t, threeDialogues(t)+"#dialogues")
	b.shows("article h2", "s0")
	b.eval(`$("[data-task='2']").scrollIntoView()`)
	b.want(`$("article h2").getBoundingClientRect().top < 0`, "true")
	b.eval(`$$(".row")[1].click()`)
	b.shows("article h2", "s1")
	b.want(`$("article h2").getBoundingClientRect().top > 0`, "true")
}

func TestBrowserIsQuickToGetAroundByKeyboard(t *testing.T) {
	needBrowser(t)
	var episodes []*run.Episode
	for start := range 60 {
		episodes = append(episodes, wordy(start, "yy", "single: one", "chat: two"))
	}
	b := open(t, write(t, episodes))
	b.shows("main", "60 episodes")
	b.press("Tab", "Tab", "Enter")
	b.shows("article h2", "s0")
	b.press("Tab")
	b.want(`document.activeElement.tagName`, "ARTICLE")
	b.press("j", "j", "k", "Escape", "ArrowDown")
	b.shows("article h2", "s2")
	b.press("n", "n")
	b.until(inView("1"))
	b.press("End")
	b.shows(".pager", "51–60 of 60")
	b.press("/", "s", "4", "2", "Enter")
	b.shows("article h2", "s42")
	b.want(`document.activeElement.role`, "listbox")
}

func TestBrowserShowsAMalformedCallAndWhatAReasonCut(t *testing.T) {
	needBrowser(t)
	long := strings.Repeat("Could you say \"when\"?\n", 20) + "the very middle " + strings.Repeat("and where to? ", 20)
	e := reporttest.Episode(0, 0, "n")
	e.Truncated, e.Limit = true, "max_task_steps"
	e.Append(&pb.Message{Role: "assistant", ToolCalls: []*pb.ToolCall{{Name: "look", Arguments: "{}"}, {Name: "book", Arguments: `{"city": Oslo`}}})
	e.Grades[0].Reasons = []*pb.Reason{{Kind: "needless_question", Detail: llm.Clip(long, 200) + " drew nothing"}}
	e.SetTraces([]*pb.Trace{{Events: []*pb.Event{
		{Kind: "call", Step: 1, Tool: "look", Arguments: "{}"}, {Kind: "call", Step: 1, Tool: "book", Problem: "malformed"}, {Kind: "text", Step: 2, Text: long},
	}}})
	b := open(t, write(t, []*run.Episode{e})+"#dialogues")
	b.shows("article", `book {"city": Oslo`, "cut short by the limit max_task_steps")
	b.want(`$(".reason").innerText.includes("the very middle")`, "false")
	b.unfold("what was cut")
	b.shows(".reason", "the very middle")
}

func TestBrowserNamesTheSidesByPolicy(t *testing.T) {
	needBrowser(t)
	a, other := reporttest.Episode(0, 0, "y"), reporttest.Episode(0, 0, "n")
	a.Policy, other.Policy, other.Models.Policy, other.Settings.Noise = "oracle", "llm", "small", "heavy"
	b := open(t, write(t, []*run.Episode{a}, []*run.Episode{other}))
	names := []string{"A: oracle, scripted user, noise clean", "B: llm (small), scripted user, noise heavy"}
	b.shows("main", append(names, "differ in: noise, policy")...)
	b.eval(`location.hash = "#dialogues"`)
	b.shows("[data-task='0']", names...)
}

func TestBrowserChartsAndFiltersByDifficultyAndDomain(t *testing.T) {
	needBrowser(t)
	var episodes []*run.Episode
	for start, letters := range []string{"yyyy", "yyyn", "yynn", "ynnn"} {
		e := reporttest.Episode(start, 0, letters)
		e.Settings.Noise = []string{"clean", "heavy"}[start%2]
		for _, g := range e.Grades {
			g.Domain, g.Difficulty = []string{"bank", "library"}[start%2], int32(1+start/2)
		}
		episodes = append(episodes, e)
	}
	b := open(t, write(t, episodes))
	b.shows("main", "by difficulty and noise", "By domain", "By difficulty")
	b.want(`$$(".group").map((g) => g.innerText.split(/\s+/).join(" "))`, `["100 75 difficulty 1","50 25 difficulty 2"]`)
	b.eval(`location.hash = "#dialogues?domain=bank&difficulty=difficulty+2"`)
	b.shows(".pager", "of 1")
	b.shows("article", "s2", "bank", "difficulty 2")
}
