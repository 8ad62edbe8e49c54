package server_test

import (
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"

	"github.com/wildgym/wildgym/internal/jsonv"
	"github.com/wildgym/wildgym/internal/llm/llmtest"
	"github.com/wildgym/wildgym/internal/testkit"
	"github.com/wildgym/wildgym/internal/world"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
	"github.com/wildgym/wildgym/server"
)

func TestTheLimitOnLiveEpisodesHoldsUnderARush(t *testing.T) {
	r := serve(t, func(c *server.Config) { c.MaxEpisodes = 5 })
	first := &pb.ResetRequest{RequestId: "one"}
	id := testkit.Must(r.Reset(ctx, first)).EpisodeId
	errs := together(20, func(int) error { return failure(r.Reset(ctx, &pb.ResetRequest{})) })
	errs = slices.DeleteFunc(errs, func(err error) bool { return err == nil })
	same(t, 16, len(errs))
	refused(t, errs[0], codes.ResourceExhausted, "--max-episodes")
	refused(t, failure(r.Fork(ctx, &pb.ForkRequest{EpisodeId: id})), codes.ResourceExhausted, "--max-episodes")
	same(t, id, testkit.Must(r.Reset(ctx, first)).EpisodeId)
	r.finish(id, 1)
	r.start()
}

func TestAHugeActionIsGradedAndOnlyAHugerMessageIsRefused(t *testing.T) {
	r := serve(t)
	id := r.start(add(2), done)
	refused(t, failure(r.step(id, 3, &pb.Message{Content: strings.Repeat("a", 33<<20)})), codes.ResourceExhausted, "larger than max")
	reply := testkit.Must(r.step(id, 3, &pb.Message{Content: strings.Repeat("a", 8<<20)}))
	same(t, []any{true, 0.5}, []any{reply.Truncated, testkit.Must(r.close(id)).GetReward()})
	r.wantMetric(`wildgym_truncations_total{limit="`+reply.Limit+`"}`, 1)
}

func TestNothingThatAnAgentWritesIsAnError(t *testing.T) {
	client := serve(t).client()
	huge := strings.Repeat("é", 20<<20)
	for name, c := range map[string]struct {
		action    *pb.Message
		truncated bool
	}{
		"no action":          {nil, false},
		"invalid UTF-8":      {&pb.Message{Content: "\xff", ToolCalls: []*pb.ToolCall{{Id: "\xfe", Name: "a\xc3", Arguments: "{\"\x80"}}}, false},
		"deep JSON":          {call("add", strings.Repeat("[", 500_000)), false},
		"a cut character":    {call("cut", `{"text": "é"}`), false},
		"a long result":      {call("shout", `{"times": 5000000}`), false},
		"40 MB of text":      {&pb.Message{Content: huge}, true},
		"40 MB of arguments": {call("add", huge), true},
		"40 MB of id":        {&pb.Message{ToolCalls: []*pb.ToolCall{{Id: huge}}}, true},
		"a hundred thousand": {&pb.Message{ToolCalls: slices.Repeat(add(1).ToolCalls, 100_000)}, true},
	} {
		episode := testkit.Must(client.Start(ctx, nil))
		reply, err := episode.Step(ctx, c.action)
		if err != nil || reply.Truncated != c.truncated {
			t.Errorf("%s: truncated is %v, %v", name, reply.GetTruncated(), err)
		}
		result, err := client.Close(ctx, &pb.CloseRequest{EpisodeId: episode.ID(), Record: true})
		if err != nil || result.Reward == nil {
			t.Errorf("%s: Close: %q, %v", name, result.GetFailure(), err)
		}
	}
}

func TestAnAgentThatLoopsOnInvalidCallsIsTruncated(t *testing.T) {
	r := serve(t)
	id := r.start(slices.Repeat([]*pb.Message{call("nope", "{")}, 31)...)
	reply := testkit.Must(r.step(id, 32, call("nope", "{")))
	same(t, []any{true, false, "max_task_steps"}, []any{reply.Truncated, reply.Terminated, reply.Limit})
}

func TestARunawayScriptIsAnObservation(t *testing.T) {
	r := serve(t)
	id := r.start(call("spin", "{}"), add(2), done)
	grade := testkit.Must(r.close(id)).Grades[0]
	same(t, []any{true, int32(1)}, []any{grade.Success, grade.ToolErrors})
}

type panicky struct {
	world.Runner
	tool string
}

func (p panicky) Run(tool string, args jsonv.Value, state *world.State, clock string) (string, error) {
	if tool == p.tool {
		panic("boom")
	}
	return p.Runner.Run(tool, args, state, clock)
}

func withPanickyTool(tool string) option {
	return func(c *server.Config) {
		sc := c.Engine.Catalog.Entries()[0].Scenario
		sc.Runner = panicky{sc.Runner, tool}
	}
}

func TestAPanicGivesUpOnlyItsEpisode(t *testing.T) {
	r := serve(t, withPanickyTool("spin"))
	bystander := r.start(add(2))
	for _, viaBatch := range []bool{false, true} {
		id := r.start(add(2), done)
		if viaBatch {
			results, _, _ := r.batch(stepItem(id, 3, call("spin", "{}")))
			same(t, int32(codes.Aborted), results[0].GetError().GetCode())
		} else {
			refused(t, failure(r.step(id, 3, call("spin", "{}"))), codes.Aborted, "panic: boom")
		}
		refused(t, failure(r.step(id, 0, done)), codes.Aborted, "boom")
		same(t, &pb.CloseResponse{Failure: "panic: boom"}, testkit.Must(r.close(id)))
	}
	r.finish(bystander, 2)
	r.wantMetric("wildgym_panics_total", 2)
	r.wantMetric(`wildgym_episodes_ended_total{outcome="given_up"}`, 2)
	r.wantMetric("wildgym_episode_reward_count", 1)
}

func TestAPanicInResetLeavesNoEpisode(t *testing.T) {
	r := serve(t, withPanickyTool("add")) // golden history calls it
	refused(t, failure(r.Reset(ctx, &pb.ResetRequest{RequestId: "one", Settings: &pb.Settings{Task: new(int32(1))}})), codes.Aborted, "boom")
	r.wantMetric("wildgym_episodes_live", 0)
}

func TestAUserThatNeverPassesTheChecksFallsBackOrGivesUp(t *testing.T) {
	r := serve(t, withUser(llmtest.Script(t, llmtest.Response{Content: ""})))
	r.finish(r.startAs("live"), 1)
	r.wantMetric(`wildgym_user_turns_total{voice="fallback"}`, 2)
	refused(t, failure(r.Reset(ctx, &pb.ResetRequest{Settings: &pb.Settings{OnReject: "give_up"}})), codes.Aborted, "")
}

func TestAnIdleEpisodeExpiresButNotOneThatWaitsOnItsLLM(t *testing.T) {
	model := newGate(t)
	r := serve(t, withUser(model.Server), func(c *server.Config) { c.IdleTimeout = time.Second })
	busy := r.startAs("live", add(2))
	model.hold()
	stepped := later(func() error { return failure(r.step(busy, 2, done)) })
	model.await(t, 1)
	idle := r.start()
	eventually(t, "an episode expires", func() bool { return metric(r.monitor, `wildgym_episodes_ended_total{outcome="expired"}`) == 1 })
	refused(t, failure(r.step(idle, 1, done)), codes.NotFound, "expired after 1s idle")
	refused(t, failure(r.close(idle)), codes.NotFound, "expired")
	model.release()
	if err := <-stepped; err != nil {
		t.Fatal(err)
	}
	r.finish(busy, 3)
}

func TestTheOldestTombstonesMakeRoom(t *testing.T) {
	r := serve(t, func(c *server.Config) { c.MaxClosedBytes = 10_000 })
	var ids []string
	for i := range 30 {
		ids = append(ids, r.start())
		testkit.Must(r.close(ids[i]))
	}
	testkit.Must(r.close(ids[29]))
	refused(t, failure(r.close(ids[0])), codes.NotFound, "closed, or expired, too long ago")
}

func TestMemoryReturnsToItsBaseline(t *testing.T) {
	r := serve(t, func(c *server.Config) { c.IdleTimeout, c.KeepClosed = 300*time.Millisecond, 100*time.Millisecond })
	heap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	r.start()
	baseline := heap()
	for round := range 3 {
		var items []*pb.BatchItem
		for i := range 4096 {
			items = append(items, &pb.BatchItem{Request: &pb.BatchItem_Start{Start: &pb.ResetRequest{RequestId: strconv.Itoa(round<<12 + i)}}})
		}
		if _, _, err := r.batch(items...); err != nil {
			t.Fatal(err)
		}
	}
	// A leak of 64 bytes an episode would show.
	eventually(t, "the heap shrinks", func() bool { return heap() < baseline+3*4096*64 })
}
