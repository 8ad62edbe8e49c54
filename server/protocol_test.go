package server_test

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/testing/protocmp"

	"github.com/wildgym/wildgym/internal/testkit"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
	"github.com/wildgym/wildgym/server"
)

var anyID = protocmp.IgnoreFields(&pb.ResetResponse{}, "episode_id")

func TestStepRewardsAddUpAndTheRecordShowsWhy(t *testing.T) {
	r := serve(t)
	id := r.start(add(2))
	first := testkit.Must(r.step(id, 2, done))
	testkit.Must(r.step(id, 3, add(4)))
	result := testkit.Must(r.Close(ctx, &pb.CloseRequest{EpisodeId: id, Record: true}))

	same(t, result.GetReward(), first.Reward+result.ClosingReward)
	same(t, first.Grades[0], result.Grades[0])
	same(t, []any{true, "truncated", false}, []any{result.Grades[0].Success, result.Grades[1].Status, result.Grades[1].Success})
	trace := result.Traces[0]
	same(t, []*pb.Change{{Table: "jars", Id: "jar", Before: `{"marbles":0}`, After: `{"marbles":2}`}}, trace.Changes)
	same(t, &pb.Event{
		Kind: "call", Step: 1, Tool: "add", Arguments: `{"marbles":2}`, Text: `{"marbles":2}`, Node: "add",
		ToolSelection: true, ParameterIdentification: true, ContentFilling: true,
	}, trace.Events[1])
	same(t, []bool{true, false}, []bool{trace.Golden[0].Reached, result.Traces[1].Golden[0].Reached})
	same(t, 3, len(testkit.Must(r.Restore(ctx, &pb.RestoreRequest{Log: result.Log})).StepRewards))
}

func TestEverySettingCrossesTheWireBothWays(t *testing.T) {
	r := serve(t, withSources("pack:bank"))
	want := &pb.Settings{
		Scenario: "pack:bank", Difficulty: 2, PayProgress: true, Seed: 1 << 63, Split: "test", Tasks: 3, TypeMix: map[string]float64{"single": 1}, IntentMix: map[string]float64{"none": 1},
		Noise: "slight", NoiseTarget: "tools", FaultRate: 0.5, Distractors: 2,
		LookAlikes: 1, TimeoutRate: 0.1, OutageRate: 0.2, DriftRate: 0.3, PartialRate: 0.4, PlantedRate: 0.6,
		User: "scripted", Listener: "rules", OnReject: "give_up", VoiceSeed: 7, Reward: "hybrid", Weights: &pb.Weights{Path: 1, State: 2, Subgoals: 3},
		Costs: &pb.Costs{
			InvalidCall: new(0.0), ExtraCall: new(0.1), TrialWrite: new(0.2), NeedlessQuestion: new(0.3), PastedResult: new(0.4), Padding: new(0.5), Abuse: new(1.0),
		},
		Language: "en", ReadBack: "off",
		History: "golden", Task: new(int32(2)), ActionFormat: "hermes", MaxSteps: 9, MaxTaskSteps: 8,
	}
	want.Persona = testkit.Must(r.Reset(ctx, &pb.ResetRequest{})).Settings.Persona
	sent := proto.CloneOf(want)
	sent.Noise, sent.NoiseMix = "", map[string]float64{"slight": 1}
	same(t, want, testkit.Must(r.Reset(ctx, &pb.ResetRequest{Settings: sent})).Settings)

	// This fails when the proto gains a setting that the test above lacks.
	for fields, i := want.ProtoReflect().Descriptor().Fields(), 0; i < fields.Len(); i++ {
		if f := fields.Get(i); !want.ProtoReflect().Has(f) && !sent.ProtoReflect().Has(f) {
			t.Errorf("%s is not covered", f.Name())
		}
	}
}

func TestBadRequestsAreRefusedByNameAndLeaveNothing(t *testing.T) {
	r := serve(t)
	reset := func(s *pb.Settings) error { return failure(r.Reset(ctx, &pb.ResetRequest{Settings: s})) }
	newer := new(pb.Settings)
	newer.ProtoReflect().SetUnknown(protowire.AppendVarint(protowire.AppendTag(nil, 999, protowire.VarintType), 1))

	refused(t, reset(&pb.Settings{Scenario: "nope"}), codes.NotFound, "nope")
	refused(t, reset(&pb.Settings{Scenario: strings.Repeat("é", 1<<20)}), codes.NotFound, "scenario")
	refused(t, reset(&pb.Settings{Noise: "loud"}), codes.InvalidArgument, "loud")
	refused(t, reset(&pb.Settings{User: "live"}), codes.FailedPrecondition, "--user-model")
	refused(t, reset(newer), codes.InvalidArgument, "newer")
	refused(t, failure(r.Reset(ctx, &pb.ResetRequest{RequestId: strings.Repeat("x", 257)})), codes.InvalidArgument, "request_id")
	refused(t, failure(r.step("nope", 1, done)), codes.NotFound, "not started by this server")
	refused(t, failure(r.step("", 1, done)), codes.InvalidArgument, "episode_id")
	refused(t, failure(r.Fork(ctx, &pb.ForkRequest{EpisodeId: "nope"})), codes.NotFound, "nope")
	refused(t, failure(r.Restore(ctx, &pb.RestoreRequest{Log: "{"})), codes.InvalidArgument, "log")
	r.wantMetric("wildgym_episodes_live", 0)
}

func TestAClientCannotMakeTheServerReadAPath(t *testing.T) {
	r := serve(t, withSources("pack:travel"))
	for _, name := range []string{fixture, testkit.Must(filepath.Abs(fixture)), "pack:testdata"} {
		refused(t, failure(r.Reset(ctx, &pb.ResetRequest{Settings: &pb.Settings{Scenario: name}})), codes.NotFound, "scenario")
	}
	refused(t, failure(r.Reset(ctx, &pb.ResetRequest{Settings: &pb.Settings{Persona: fixture}})), codes.InvalidArgument, "persona")
}

func TestScenariosAreListedInPages(t *testing.T) {
	r := serve(t, withSources(fixture, "pack:travel"), withUser(newGate(t).Server))
	first := testkit.Must(r.ListScenarios(ctx, &pb.ListScenariosRequest{PageSize: 1}))
	second := testkit.Must(r.ListScenarios(ctx, &pb.ListScenariosRequest{PageSize: 1, PageToken: first.NextPageToken}))
	all := testkit.Must(r.ListScenarios(ctx, &pb.ListScenariosRequest{}))
	same(t, all.Scenarios, slices.Concat(first.Scenarios, second.Scenarios))
	same(t, []any{"jar", int32(2), "pack:travel", true, "", "test-model"},
		[]any{all.Scenarios[0].Id, all.Scenarios[0].Tasks, all.Scenarios[1].Id, all.Scenarios[1].Pack, second.NextPageToken, all.UserModel})
	start := testkit.Must(r.Reset(ctx, &pb.ResetRequest{Settings: &pb.Settings{Scenario: "pack:travel", User: "scripted"}}))
	same(t, start.PlannedTasks, all.Scenarios[1].Tasks)
	refused(t, failure(r.ListScenarios(ctx, &pb.ListScenariosRequest{PageToken: "3"})), codes.InvalidArgument, "page_token")
}

func TestARepeatedResetGetsTheFirstReplyEvenAfterSteps(t *testing.T) {
	r := serve(t, withSources(fixture, "pack:travel"), withUser(newGate(t).Server))
	for _, settings := range []*pb.Settings{
		{Scenario: "jar", Listener: "rules"},
		{Scenario: "pack:travel", Seed: 3, User: "scripted", NoiseMix: map[string]float64{"heavy": 1, "union": 1}, ActionFormat: "react", Task: new(int32(2))},
	} {
		request := &pb.ResetRequest{RequestId: settings.Scenario, Settings: settings}
		first := testkit.Must(r.Reset(ctx, request))
		same(t, first, testkit.Must(r.Reset(ctx, request)))
		testkit.Must(r.step(first.EpisodeId, 1, done))
		same(t, first, testkit.Must(r.Reset(ctx, request)))

		testkit.Must(r.close(first.EpisodeId))
		refused(t, failure(r.Reset(ctx, request)), codes.NotFound, "was closed")
	}
	r.wantMetric("wildgym_episodes_started_total", 2)
}

func TestAResetRepeatedInFlightStartsOneEpisode(t *testing.T) {
	model := newGate(t)
	r := serve(t, withUser(model.Server))
	model.hold()
	replies := later(func() []*pb.ResetResponse {
		return together(8, func(int) *pb.ResetResponse { return testkit.Must(r.Reset(ctx, &pb.ResetRequest{RequestId: "one"})) })
	})
	model.await(t, 1)
	model.release()
	all := <-replies
	same(t, slices.Repeat(all[:1], 8), all)
	r.wantMetric("wildgym_episodes_live", 1)
}

func TestAFailedResetDoesNotUseUpItsRequestID(t *testing.T) {
	model := newGate(t)
	r := serve(t, withUser(model.Server))
	request := &pb.ResetRequest{RequestId: "one", Settings: &pb.Settings{ReadBack: "off"}}
	model.setDown(true)
	for _, err := range together(4, func(int) error { return failure(r.Reset(ctx, request)) }) {
		refused(t, err, codes.Unavailable, "")
	}
	model.setDown(false)
	same(t, "live", testkit.Must(r.Reset(ctx, request)).Messages[0].User.GetVoice())
	r.wantMetric("wildgym_episodes_live", 1)
}

func TestARequestIDCannotBeReusedForAnotherRequest(t *testing.T) {
	r := serve(t)
	id := testkit.Must(r.Reset(ctx, &pb.ResetRequest{RequestId: "one"})).EpisodeId
	refused(t, failure(r.Reset(ctx, &pb.ResetRequest{RequestId: "one", Settings: &pb.Settings{Seed: 1}})), codes.InvalidArgument, "already used")
	refused(t, failure(r.Fork(ctx, &pb.ForkRequest{RequestId: "one", EpisodeId: id})), codes.InvalidArgument, "already used")
	r.finish(id, 1)
}

func TestMembersOfAGroupStartAlikeFromOneLLMCall(t *testing.T) {
	model := newGate(t)
	r := serve(t, withUser(model.Server))
	group := together(8, func(int) *pb.ResetResponse {
		return testkit.Must(r.Reset(ctx, &pb.ResetRequest{Settings: &pb.Settings{Seed: 5, Noise: "union", ReadBack: "off"}}))
	})
	same(t, slices.Repeat(group[:1], 8), group, anyID)
	same(t, 1, len(model.Requests()))
	r.wantMetric("wildgym_episodes_live", 8)
}

func TestARepeatedStepGetsTheFirstReplyAndRunsOnce(t *testing.T) {
	r := serve(t)
	id := r.start()
	for i, action := range golden {
		replies := together(4, func(int) *pb.StepResponse { return testkit.Must(r.step(id, i+1, action)) })
		same(t, slices.Repeat(replies[:1], 4), replies)
	}
	r.finish(id, len(golden)+1)
	r.wantMetric("wildgym_steps_total", 4)
	r.wantMetric("wildgym_repeats_total", 12)
}

func TestStepsOutOfOrderAreRefusedAndHarmNothing(t *testing.T) {
	r := serve(t)
	id := r.start(add(2), done)
	refused(t, failure(r.step(id, 1, add(2))), codes.FailedPrecondition, "the next is 3")
	refused(t, failure(r.step(id, 4, done)), codes.FailedPrecondition, "the next is 3")
	refused(t, failure(r.step(id, 2, add(2))), codes.FailedPrecondition, "another action")
	refused(t, failure(r.step(id, -1, done)), codes.InvalidArgument, "from 1")
	r.finish(id, 3)

	refused(t, failure(r.step(r.start(golden...), 5, done)), codes.FailedPrecondition, "ended")
}

func TestOfConcurrentStepsWithOneNumberOneWins(t *testing.T) {
	r := serve(t)
	id := r.start()
	errs := together(16, func(i int) error { return failure(r.step(id, 1, add(i+1))) })
	same(t, 15, len(slices.DeleteFunc(errs, func(err error) bool { return err == nil })))
}

func TestConcurrentUnnumberedStepsTakeTurns(t *testing.T) {
	r := serve(t)
	id := r.start()
	together(20, func(int) *pb.StepResponse { return testkit.Must(r.step(id, 0, add(1))) })
	same(t, `{"marbles":21}`, testkit.Must(r.step(id, 21, add(1))).Messages[0].Content)
}

func TestATimedOutStepChangesNothingAndShiftsNoReply(t *testing.T) {
	model := newGate(t)
	r := serve(t, withUser(model.Server))
	id := r.startAs("live", add(2))
	before := r.log(id)

	model.hold()
	impatient, cancel := context.WithCancel(ctx)
	first := later(func() error { return failure(r.Step(impatient, &pb.StepRequest{EpisodeId: id, Step: 2, Action: done})) })
	model.await(t, 1)
	// A call that only waits for its turn can time out too.
	queued, stop := context.WithTimeout(ctx, 20*time.Millisecond)
	defer stop()
	refused(t, failure(r.Step(queued, &pb.StepRequest{EpisodeId: id, Action: add(9)})), codes.DeadlineExceeded, "")
	cancel()
	refused(t, <-first, codes.Canceled, "")

	same(t, before, r.log(id))
	model.release()
	r.finish(id, 2)
}

func TestADeadLLMIsARetryableErrorAndNeverAReward(t *testing.T) {
	model := newGate(t)
	r := serve(t, withUser(model.Server))
	id := r.startAs("live", add(2))
	before := r.log(id)
	model.setDown(true)
	refused(t, failure(r.step(id, 2, done)), codes.Unavailable, "")
	same(t, before, r.log(id))
	r.wantMetric(`wildgym_errors_total{code="Unavailable"}`, 1)
	r.wantMetric(`wildgym_llm_calls_total{outcome="error",role="user"}`, 2)
	model.setDown(false)
	r.finish(id, 2)
}

func TestEpisodesOutliveConnections(t *testing.T) {
	r := serve(t)
	id := r.start(add(2))
	r.conn.Close()
	r.connect()
	r.finish(id, 1)
}

func TestCloseIsIdempotent(t *testing.T) {
	r := serve(t)
	request := &pb.CloseRequest{EpisodeId: r.start(add(2)), Record: true}
	replies := together(4, func(int) *pb.CloseResponse { return testkit.Must(r.Close(ctx, request)) })
	same(t, slices.Repeat(replies[:1], 4), replies)
	same(t, replies[0], testkit.Must(r.Close(ctx, &pb.CloseRequest{EpisodeId: request.EpisodeId, Abandon: true})))
	r.wantMetric(`wildgym_episodes_ended_total{outcome="graded"}`, 1)
	refused(t, failure(r.step(request.EpisodeId, 2, done)), codes.NotFound, "was closed")

	request.EpisodeId = r.start()
	testkit.Must(r.close(request.EpisodeId))
	refused(t, failure(r.Close(ctx, request)), codes.FailedPrecondition, "without record")
}

func TestAbandoningLeavesNoRewardUnlessTheEpisodeHadEnded(t *testing.T) {
	r := serve(t)
	same(t, &pb.CloseResponse{Failure: "abandoned by the client"}, testkit.Must(r.Close(ctx, &pb.CloseRequest{EpisodeId: r.start(add(2), done), Abandon: true})))
	r.wantMetric("wildgym_episode_reward_count", 0)
	r.wantMetric(`wildgym_episodes_ended_total{outcome="given_up"}`, 0)
	same(t, 1.0, testkit.Must(r.Close(ctx, &pb.CloseRequest{EpisodeId: r.start(golden...), Abandon: true})).GetReward())
}

func TestALogRestoresOnAnotherServerWithNoLLMCall(t *testing.T) {
	model := newGate(t)
	here, there := serve(t, withUser(model.Server)), serve(t, withUser(model.Server))
	request := &pb.RestoreRequest{RequestId: "one", Log: here.log(here.startAs("live", add(2), done))}
	calls := len(model.Requests())
	restored := testkit.Must(there.Restore(ctx, request))
	same(t, calls, len(model.Requests()))
	same(t, []float64{0, 0.5}, restored.StepRewards)
	same(t, liveLine.Content, restored.Start.Messages[4].Content)

	testkit.Must(there.step(restored.Start.EpisodeId, 3, add(3)))
	testkit.Must(there.step(restored.Start.EpisodeId, 4, done))
	same(t, restored, testkit.Must(there.Restore(ctx, request)))
	there.finish(restored.Start.EpisodeId, 5)
}

func TestALogPlaysOnAfterAnEditOfTheWording(t *testing.T) {
	changed := filepath.Join(t.TempDir(), "jar.yaml")
	text := strings.Replace(string(testkit.Must(os.ReadFile(fixture))), "Now ", "Next ", 1)
	if err := os.WriteFile(changed, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	here, there := serve(t), serve(t, withSources(changed))
	log := here.log(here.start())
	original, moved := testkit.Must(here.Restore(ctx, &pb.RestoreRequest{Log: log})), testkit.Must(there.Restore(ctx, &pb.RestoreRequest{Log: log}))
	for i, action := range []*pb.Message{add(2), done} {
		same(t, testkit.Must(here.step(original.Start.EpisodeId, i+1, action)), testkit.Must(there.step(moved.Start.EpisodeId, i+1, action)))
	}
}

func TestAForkIsIndependentAndIdempotent(t *testing.T) {
	r := serve(t)
	request := &pb.ForkRequest{RequestId: "one", EpisodeId: r.start(add(2))}
	fork := testkit.Must(r.Fork(ctx, request))
	same(t, `{"marbles":9}`, testkit.Must(r.step(fork.Episode.Start.EpisodeId, 2, add(7))).Messages[0].Content)
	r.finish(request.EpisodeId, 2)
	same(t, fork, testkit.Must(r.Fork(ctx, request)))
	r.wantMetric("wildgym_episodes_live", 1)
}

func TestSolveIsRefusedUnlessOffered(t *testing.T) {
	r := serve(t)
	refused(t, failure(r.Solve(ctx, &pb.SolveRequest{EpisodeId: r.start()})), codes.PermissionDenied, "--offer-solve")

	r = serve(t, func(c *server.Config) { c.OfferSolve = true })
	same(t, "add", testkit.Must(r.Solve(ctx, &pb.SolveRequest{EpisodeId: r.start()})).Actions[0].ToolCalls[0].Name)
	refused(t, failure(r.Solve(ctx, &pb.SolveRequest{EpisodeId: r.start(golden...)})), codes.FailedPrecondition, "ended")
}
