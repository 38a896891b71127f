package session

import "clamp/compactgen/internal/restore"

// Plan is what the model is given on one occasion, part by part.
type Plan = restore.Plan

// Plan is what the hooks would restore if the session were compacted now. With
// an error it still has all that could be read.
func (s *Session) Plan() (Plan, error) {
	stored := s.set.StoredFor(restore.Compaction, "")
	handoff, err := s.Handoff()
	s.set.AddSnapshot(&stored, handoff)
	if stored.Config.KeepWords {
		journal, wordsErr := s.journal()
		if err == nil {
			err = wordsErr
		}
		stored.Words = journal
	}
	return restore.Make(restore.Compaction, stored, restore.Context{}), err
}
