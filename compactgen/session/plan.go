package session

import (
	"slices"

	"clamp/compactgen/internal/restore"
	"clamp/tags"
)

// Plan is what the model is given on one occasion, part by part.
type Plan = restore.Plan

// Plan is what the hooks would restore if the session were compacted now. With
// an error it still has all that could be read.
func (s *Session) Plan() (Plan, error) {
	stored := s.storedFor(restore.Compaction, "")
	handoff, err := s.Handoff()
	s.addSnapshot(&stored, handoff)
	if stored.Config.KeepWords {
		journal, wordsErr := s.wordsReader()()
		if err == nil {
			err = wordsErr
		}
		stored.Words = journal
	}
	return restore.Make(restore.Compaction, stored, restore.Context{}), err
}

// storedFor gathers what a plan needs from the store. It reads no transcript, and
// in a hook s.Index may be empty. Callers add the snapshot and the words, which are slower to read.
func (s *Session) storedFor(occasion restore.Occasion, agentType string) restore.Stored {
	// The first release queued the focus rows that a summary had lost. Those count only while they are tagged so.
	queue := slices.DeleteFunc(slices.Clone(s.Queue), func(row tags.Tag) bool {
		return row.Kind != tags.None && !s.Tag(row.ID).Kind.IsFocus()
	})
	projectPins := s.projectPinsFor(occasion, agentType)
	return restore.Stored{
		Tags:        s.Tags(),
		ProjectPins: projectPins,
		InRules:     s.loadedByClient(projectPins),
		Queue:       queue,
		Config:      s.w.Config,
		Now:         s.w.Now(),
	}
}

func (s *Session) addSnapshot(stored *restore.Stored, handoff Handoff) {
	if handoff.Snapshot != nil {
		stored.Snapshot = s.followingTags(handoff.Snapshot)
		stored.Fresh = handoff.Fresh
	}
}
