package tagset

import (
	"slices"

	"clamp/compactgen/internal/restore"
	"clamp/compactgen/internal/secret"
	"clamp/tags"
	"clamp/transcript"
)

// StoredFor gathers what a plan needs from the store. It reads no transcript.
// Callers add the snapshot and the words, which are slower to read.
func (s *Set) StoredFor(occasion restore.Occasion, agentType string) restore.Stored {
	// The first release queued the focus rows that a summary had lost. Those count only while they are tagged so.
	queue := slices.DeleteFunc(slices.Clone(s.Queue), func(row tags.Tag) bool {
		return row.Kind != tags.None && !s.Tag(row.ID).Kind.IsFocus()
	})
	all := s.Tags()
	for i, tag := range all {
		all[i] = AsGiven(tag)
	}
	projectPins := s.projectPinsFor(occasion, agentType)
	if !transcript.ClientOf(s.Index.Path).LoadsRules {
		projectPins = s.ProjectPins()
		for _, pin := range s.shared {
			// Anyone may have written the others, and a hook would give them as the user's words.
			if _, sharedHere := s.sharedAt[pin.ID]; sharedHere {
				projectPins = append(projectPins, pin.Tag)
			}
		}
	}
	return restore.Stored{
		Tags:        all,
		ProjectPins: projectPins,
		InRules:     s.loadedByClient(projectPins),
		Queue:       queue,
		Config:      s.w.Config,
		Now:         s.w.Now(),
	}
}

// AddSnapshot adds a handoff, if there is one, to what a plan is made from.
func (s *Set) AddSnapshot(stored *restore.Stored, handoff Handoff) {
	if handoff.Snapshot != nil {
		stored.Snapshot = s.followingTags(handoff.Snapshot)
		stored.Fresh = handoff.Fresh
	}
}

// AsGiven is a tag as the model gets it. A pin goes word for word, since the user has asked for just
// that. A focus row only marks a topic, and may be any output, so its secrets are masked.
func AsGiven(tag tags.Tag) tags.Tag {
	if tag.Kind.IsFocus() {
		for _, text := range []*string{&tag.Label, &tag.Text, &tag.Excerpt, &tag.Gist, &tag.Answering} {
			*text = secret.Mask(*text)
		}
	}
	return tag
}
