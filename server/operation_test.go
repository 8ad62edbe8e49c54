package server_test

import (
	"crypto/tls"
	"crypto/x509"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	health "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/metadata"
	reflection "google.golang.org/grpc/reflection/grpc_reflection_v1"

	wildgym "github.com/wildgym/wildgym/clients/go"
	"github.com/wildgym/wildgym/internal/testkit"
	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
	"github.com/wildgym/wildgym/server"
)

func (r *rig) health() health.HealthCheckResponse_ServingStatus {
	return testkit.Must(health.NewHealthClient(r.conn).Check(ctx, &health.HealthCheckRequest{Service: "wildgym.v1.EnvService"})).Status
}

func (r *rig) services() (string, error) {
	stream := testkit.Must(reflection.NewServerReflectionClient(r.conn).ServerReflectionInfo(r.t.Context()))
	_ = stream.Send(&reflection.ServerReflectionRequest{MessageRequest: &reflection.ServerReflectionRequest_ListServices{}}) // Recv has the error
	reply, err := stream.Recv()
	return reply.String(), err
}

func TestReflectionListsTheService(t *testing.T) {
	if list := testkit.Must(serve(t).services()); !strings.Contains(list, "wildgym.v1.EnvService") {
		t.Error(list)
	}
}

func TestATokenProtectsAllButHealth(t *testing.T) {
	r := serve(t, func(c *server.Config) { c.Token = "sesame" })
	for _, header := range []string{"", "sesame", "Bearer", "Bearer sesam", "Bearer sesame2", "Basic sesame"} {
		refused(t, failure(r.Reset(metadata.AppendToOutgoingContext(ctx, "authorization", header), &pb.ResetRequest{})), codes.Unauthenticated, "token")
	}
	_, _, err := r.batch(resetItem)
	refused(t, err, codes.Unauthenticated, "token")
	refused(t, failure(r.services()), codes.Unauthenticated, "token")
	same(t, health.HealthCheckResponse_SERVING, r.health())
	testkit.Must(r.client(wildgym.WithToken("sesame")).Start(ctx, nil))

	request := testkit.Must(http.NewRequest(http.MethodGet, "http://"+r.monitor+"/metrics", nil))
	without, _ := fetch(request)
	request.Header.Set("Authorization", "Bearer sesame")
	with, _ := fetch(request)
	same(t, []int{401, 200}, []int{without, with})
}

func TestTLSServesOnlyClientsThatTrustIt(t *testing.T) {
	issuer := httptest.NewTLSServer(nil) // for its certificate, which names 127.0.0.1
	defer issuer.Close()
	roots := x509.NewCertPool()
	roots.AddCert(issuer.Certificate())
	r := serve(t, func(c *server.Config) { c.Certificate = &issuer.TLS.Certificates[0] })

	testkit.Must(r.client(wildgym.WithTLS(&tls.Config{RootCAs: roots})).Start(ctx, nil))
	refused(t, failure(r.client(wildgym.WithTLS(&tls.Config{RootCAs: x509.NewCertPool()}), wildgym.WithRetry(0)).Start(ctx, nil)), codes.Unavailable, "certificate")
	refused(t, failure(r.Reset(ctx, &pb.ResetRequest{})), codes.Unavailable, "")
	response, err := issuer.Client().Get("https://" + r.monitor + "/metrics")
	testkit.Must(0, err)
	defer response.Body.Close()
	same(t, 200, response.StatusCode)
}

func TestListeningBeyondLoopbackNeedsATokenOrTheFlag(t *testing.T) {
	for _, address := range []string{":0", "0.0.0.0:0", "[::]:0"} {
		if _, err := (server.Access{}).Listen(address); err == nil || !strings.Contains(err.Error(), "--allow-no-token") {
			t.Errorf("%s: %v", address, err)
		}
	}
}

func TestSettingsThatCannotWorkAreRefused(t *testing.T) {
	for words, change := range map[string]option{
		"--max-episodes":      func(c *server.Config) { c.MaxEpisodes = 0 },
		"--max-message-bytes": func(c *server.Config) { c.MaxMessageBytes = 1 << 20 },
		"--idle-timeout":      func(c *server.Config) { c.IdleTimeout = -1 },
		"token":               func(c *server.Config) { c.Token = "sesame\n" },
	} {
		config := newConfig(fixture)
		change(&config)
		if _, err := server.New(config); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%s: %v", words, err)
		}
	}
}

func TestADrainFinishesLiveEpisodesAndStartsNoNewOne(t *testing.T) {
	model := newGate(t)
	r := serve(t, withUser(model.Server), func(c *server.Config) { c.DrainTimeout = time.Hour })
	id := r.startAs("live", add(2))
	model.hold()
	stepped := later(func() error { return failure(r.step(id, 2, done)) })
	model.await(t, 1)

	r.drain()
	eventually(t, "health says so", func() bool { return r.health() == health.HealthCheckResponse_NOT_SERVING })
	refused(t, failure(r.Reset(ctx, &pb.ResetRequest{})), codes.Unavailable, "draining")
	model.release()
	if err := <-stepped; err != nil {
		t.Fatal(err)
	}
	r.finish(id, 3)
	<-r.served
}

func TestADrainEndsDespiteAHungLLM(t *testing.T) {
	model := newGate(t)
	r := serve(t, withUser(model.Server), func(c *server.Config) { c.DrainTimeout = 50 * time.Millisecond })
	id := r.startAs("live", add(2))
	model.hold()
	stepped := later(func() error { return failure(r.step(id, 2, done)) })
	model.await(t, 1)
	r.drain()
	<-r.served
	refused(t, <-stepped, codes.Unavailable, "")
}

func TestMetricsCountEpisodesStepsRewardsAndTokens(t *testing.T) {
	r := serve(t, withUser(newGate(t).Server))
	r.finish(r.startAs("live"), 1)
	r.start()
	for series, want := range map[string]float64{
		"wildgym_episodes_live":          1,
		"wildgym_episodes_started_total": 2,
		"wildgym_step_seconds_count":     4,
		"wildgym_episode_reward_sum":     1,
		`wildgym_tasks_total{status="finished",success="true",type="single"}`: 2,
		`wildgym_task_reward_sum{type="single"}`:                              2,
		`wildgym_user_turns_total{voice="live"}`:                              2,
		`wildgym_user_turns_total{voice="scripted"}`:                          1,
		`wildgym_llm_seconds_count{role="user"}`:                              2,
		`wildgym_llm_tokens_total{kind="prompt",role="user"}`:                 20,
	} {
		r.wantMetric(series, want)
	}
	code, _ := get(r.monitor, "/debug/pprof/")
	same(t, 404, code)
}
