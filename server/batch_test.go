package server_test

import (
	"context"
	"slices"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/wildgym/wildgym/internal/testkit"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

func stepItem(id string, n int32, action *pb.Message) *pb.BatchItem {
	return &pb.BatchItem{Request: &pb.BatchItem_Step{Step: &pb.StepRequest{EpisodeId: id, Step: n, Action: action}}}
}

var resetItem = &pb.BatchItem{Request: &pb.BatchItem_Start{Start: &pb.ResetRequest{}}}

func (r *rig) batch(items ...*pb.BatchItem) (map[int]*pb.BatchResult, int, error) {
	return drainBatch(testkit.Must(r.Batch(ctx, &pb.BatchRequest{Items: items})))
}

func TestEachBatchItemGetsWhatItWouldHaveAlone(t *testing.T) {
	r := serve(t)
	playing, ended := r.start(), r.start(golden...)
	results, _, err := r.batch(
		resetItem, stepItem(playing, 1, add(2)), stepItem(playing, 1, add(2)), stepItem("nope", 1, done), &pb.BatchItem{},
		&pb.BatchItem{Request: &pb.BatchItem_Close{Close: &pb.CloseRequest{EpisodeId: ended}}})
	if err != nil || len(results) != 6 {
		t.Fatal(results, err)
	}
	same(t, testkit.Must(r.Reset(ctx, &pb.ResetRequest{})), results[0].GetStart(), anyID)
	same(t, testkit.Must(r.step(playing, 1, add(2))), results[1].GetStep())
	same(t, results[1].GetStep(), results[2].GetStep())
	same(t, &pb.Status{Code: int32(codes.NotFound), Message: status.Convert(failure(r.step("nope", 1, done))).Message()}, results[3].GetError())
	same(t, int32(codes.InvalidArgument), results[4].GetError().GetCode())
	same(t, testkit.Must(r.close(ended)), results[5].GetClose())
	r.finish(playing, 2)
}

func TestSlowLLMCallsHoldUpNoOtherItemNorEachOther(t *testing.T) {
	const slow = 100
	model := newGate(t)
	r := serve(t, withUser(model.Server))
	var items []*pb.BatchItem
	for i := range slow {
		// Each has its own seed, so that no two share a call.
		id := testkit.Must(r.Reset(ctx, &pb.ResetRequest{Settings: &pb.Settings{Seed: uint64(i), Listener: "rules"}})).EpisodeId
		testkit.Must(r.step(id, 1, add(2)))
		items = append(items, stepItem(id, 2, done))
	}
	items = append(items, stepItem(r.start(), 1, add(2)))

	model.hold()
	stream := testkit.Must(r.Batch(ctx, &pb.BatchRequest{Items: items}))
	first := testkit.Must(stream.Recv()).Results
	same(t, []int{1, slow}, []int{len(first), int(first[0].Index)})
	model.await(t, slow)
	model.release()
	rest, _, err := drainBatch(stream)
	if err != nil || len(rest) != slow || rest[0].GetStep().GetReward() != 0.5 {
		t.Fatal(len(rest), rest[0], err)
	}
}

func TestACancelledBatchLeavesItsWaitingStepsUnplayed(t *testing.T) {
	model := newGate(t)
	r := serve(t, withUser(model.Server))
	id := r.startAs("live", add(2))
	before := r.log(id)
	model.hold()
	impatient, cancel := context.WithCancel(ctx)
	testkit.Must(r.Batch(impatient, &pb.BatchRequest{Items: []*pb.BatchItem{stepItem(id, 2, done)}}))
	model.await(t, 1)
	cancel()
	same(t, before, r.log(id))
}

func TestAFullBatchComesInFewMessagesThatADefaultClientAccepts(t *testing.T) {
	r := serve(t)
	ids, _, _ := r.batch(slices.Repeat([]*pb.BatchItem{resetItem}, 4096)...)
	var items []*pb.BatchItem
	for i := range 4096 {
		items = append(items, stepItem(ids[i].GetStart().GetEpisodeId(), 1, call("shout", `{"times": 2000}`)))
	}
	results, messages, err := r.batch(items...) // 8 MB in all
	if err != nil || len(results) != 4096 || messages > 4096/2 {
		t.Errorf("%d results in %d messages, %v", len(results), messages, err)
	}

	_, _, err = r.batch(append(items, resetItem)...)
	refused(t, err, codes.ResourceExhausted, "4096")
	if results, _, err = r.batch(); err != nil || len(results) != 0 {
		t.Error(results, err)
	}
}
