package gitops

import (
	"context"
	"time"
)

// Lifespan is when the history of HEAD first and last changed a path.
type Lifespan struct{ First, Last time.Time }

// Lifespans dates every file that HEAD has within the scopes, in one pass over
// history. A renamed file starts at its rename. After an error there are no dates,
// because the part of history that was not read is the oldest.
func (s *Survey) Lifespans(ctx context.Context) (map[string]Lifespan, error) {
	<-s.ready
	if s.err != nil || len(s.atHead) == 0 {
		return nil, s.err
	}
	spans := make(map[string]Lifespan, len(s.atHead))
	err := s.reader.changes(ctx, []ID{s.head}, s.scopes, func(c change) bool {
		if s.atHead[c.path] == "" {
			return true
		}
		span, seen := spans[c.path]
		if !seen || c.time.Before(span.First) {
			span.First = c.time
		}
		if !seen || c.time.After(span.Last) {
			span.Last = c.time
		}
		spans[c.path] = span
		return true
	})
	if err != nil {
		return nil, err
	}
	return spans, nil
}
