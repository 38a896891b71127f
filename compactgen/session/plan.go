package session

import (
	"clamp/compactgen/internal/hooks"
	"clamp/compactgen/internal/restore"
	"clamp/transcript"
)

// Plan is what the model is given on one occasion, part by part.
type Plan = restore.Plan

// Plan is what the hooks would restore if the session were compacted now. With
// an error it still has all that could be read.
func (s *Session) Plan() (Plan, error) {
	stored := s.set.StoredFor(restore.Compaction, "")
	client := hooks.ClientNamed(transcript.ClientOf(s.Index.Path).Name)
	stored.For = client.Recipient
	handoff, err := s.Handoff()
	s.set.AddSnapshot(&stored, handoff)
	if stored.Config.KeepWords {
		journal, wordsErr := s.journal()
		if err == nil {
			err = wordsErr
		}
		stored.Words = journal
	}
	return restore.Make(restore.Compaction, stored, client.Foresee(s.set)), err
}
