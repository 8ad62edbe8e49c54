package bench

import (
	"context"
	"fmt"

	pb "github.com/wildgym/wildgym/proto/wildgym/v1"
)

// measureMemory weighs a server that holds half-played episodes, and again when
// they are closed. What they share, such as a pack's worlds, is on both sides.
func (r *Result) measureMemory(ctx context.Context, c Config) error {
	return c.withServer(ctx, c.Scenarios, []string{fmt.Sprint("--max-episodes=", c.Live), "--keep-closed=0", "--idle-timeout=0"}, func(s *server) error {
		ids, err := s.fill(ctx, c.Live)
		if err != nil {
			return err
		}
		held, err := s.gauge("wildgym_episodes_live")
		if err != nil {
			return err
		}
		if r.ResidentBytes, err = s.gauge("process_resident_memory_bytes"); err != nil {
			return err
		}
		full, err := s.heap()
		if err != nil {
			return err
		}
		err = parallel(ctx, len(ids), func(i int) error {
			_, err := s.Close(ctx, &pb.CloseRequest{EpisodeId: ids[i]})
			return err
		})
		if err != nil {
			return err
		}
		empty, err := s.heap()
		r.LiveEpisodes, r.BytesPerLiveEpisode = int(held), (full-empty)/max(held, 1)
		return err
	})
}

func (s *server) fill(ctx context.Context, n int) (ids []string, err error) {
	start, err := s.starts(ctx)
	if err != nil {
		return nil, err
	}
	ids = make([]string, n)
	return ids, parallel(ctx, n, func(i int) error {
		e, err := s.Start(ctx, start(i))
		if err == nil {
			ids[i] = e.ID()
			_, err = s.solve(ctx, e, true)
		}
		return err
	})
}
