package hooks

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"clamp/compactgen/internal/ledger"
	"clamp/compactgen/internal/prune"
	"clamp/compactgen/internal/restore"
	"clamp/compactgen/internal/rewrite"
	"clamp/compactgen/internal/workspace"
	"clamp/tags"
	"clamp/transcript/plain"
)

// The triggers of a compaction, other than the client's own at its limit and another plugin's.
const (
	manualTrigger = "manual"
	aheadTrigger  = "precompute" // the summary is written now, and used at the next compaction
)

// rewriteMessages decides what a compaction does with the messages: a prune, or
// a summary of those that are not dropped. It leaves a note of that for the hooks.
func (s *session) rewriteMessages(e PluginEvent) (PluginAnswer, error) {
	note := ledger.Rewrite{At: s.w.Now(), ByPlugin: true}
	work, err := s.toCompact(leftIn(e.Instructions))
	if err != nil {
		return PluginAnswer{}, err
	}
	var outcome rewrite.Outcome
	if asksForPrune(e.Instructions) || (e.Trigger != manualTrigger && s.w.Config.Prune) {
		outcome, note.WhyNoPrune = s.tryPrune(work, e)
		note.Pruned = note.WhyNoPrune == ""
	}
	if note.Pruned && !outcome.Changed {
		return PluginAnswer{Skip: "clamp: " + prune.ErrNothing.Error()}, nil
	}
	if !note.Pruned {
		outcome, err = work.Drop(e.Messages)
		if err != nil {
			return PluginAnswer{}, err
		}
	}
	began := note.At
	if e.Began > 0 {
		began = time.UnixMilli(e.Began)
	}
	note.Context = s.Index.Context + rewrite.SinceLastReply(e.Messages)
	note.Milliseconds = int(s.w.Now().Sub(began).Milliseconds())
	if err := s.noteRewrite(note, outcome); err != nil || !outcome.Changed {
		return PluginAnswer{}, err
	}
	return PluginAnswer{Messages: byHandle(outcome.Messages), Prune: note.Pruned}, nil
}

// toCompact reads the context and the tags. Spared is the DROPs that the user has switched off for this compaction.
func (s *session) toCompact(spared []string) (prune.Session, error) {
	if err := s.load(); err != nil {
		return prune.Session{}, err
	}
	if err := s.readContext(""); err != nil {
		return prune.Session{}, err
	}
	stored, _ := s.w.Store.Find(s.ID) // without it, the limit is the client's usual one
	clues := s.w.WithVariables(stored.Clues.WithIndex(s.Index))
	work := prune.Session{
		Index:      s.Index,
		Tags:       WithoutDrops(slices.Concat(s.ProjectPins(), s.Tags()), func(id string) bool { return slices.Contains(spared, id) }),
		Repeats:    prune.LoadRepeats(s.Ledger()),
		CompactsAt: s.w.Limit(clues, s.Project(), s.Index.Peak).Goal(),
	}
	if s.w.Config.KeepWords {
		work.Journal = s.conversation
	}
	return work, nil
}

// tryPrune says why not, if there is any doubt that the prune should go ahead.
func (s *session) tryPrune(work prune.Session, e PluginEvent) (outcome rewrite.Outcome, whyNot string) {
	if why := workspace.WhyNoPruneIn(e.Version); why != "" {
		return outcome, why
	}
	outcome, err := work.Prune(e.Messages)
	if err != nil {
		return outcome, "the prune failed, since " + err.Error()
	}
	isAsked := e.Trigger == manualTrigger || asksForPrune(e.Instructions)
	if isAsked || (outcome.Changed && s.room(e.Messages, outcome.Frees, work.CompactsAt).IsEnough()) {
		return outcome, ""
	}
	return outcome, "a prune would have left too little room"
}

// answerRequest tells Claude whether the prune that it asks for will follow its turn.
func (s *session) answerRequest(e PluginEvent) (PluginAnswer, error) {
	why := s.w.Plugin(s.ID).WhyNot
	if !s.w.Config.Prune {
		why = "the user has switched pruning off"
	}
	if why = cmp.Or(workspace.WhyNoPruneIn(e.Version), why); why != "" {
		return PluginAnswer{Say: "No prune: " + why + "."}, nil
	}
	work, err := s.toCompact(nil)
	if err != nil {
		return PluginAnswer{}, err
	}
	outcome, _, err := work.Preview()
	if err != nil {
		return PluginAnswer{}, err
	}
	frees := plain.Tokens(max(0, outcome.Frees))
	if !rewrite.IsWorthColdCache(s.Index.Context, outcome.Frees) {
		return PluginAnswer{Say: "No prune: it would free only about " + frees + " tokens. There is no need to ask again for this task."}, nil
	}
	say := "The prune will follow this turn, and free about " + frees + " tokens. Put in your reply whatever you will need from the tools' output."
	return PluginAnswer{Say: say, Instructions: PruneWords}, nil
}

// byHandle leaves of each unchanged message only its handle, since the client takes at most 4 MiB.
func byHandle(placed []rewrite.Placed) []rewrite.Message {
	messages := make([]rewrite.Message, len(placed))
	for i, message := range placed {
		messages[i] = message.Message
		if message.Handle != "" {
			messages[i] = rewrite.Message{Handle: message.Handle}
		}
	}
	return messages
}

func (s *session) room(messages []rewrite.Message, frees, compactsAt int) rewrite.Room {
	index := s.Index
	room := rewrite.Room{
		Context:    index.Context + rewrite.SinceLastReply(messages),
		CompactsAt: compactsAt,
		Frees:      frees,
	}
	if last := index.LastCompaction(); last != nil && last.Pruned() {
		room.LastPruned = true
		for _, point := range index.Trail {
			if point.Compactions == len(index.Compactions) {
				room.SincePrune = append(room.SincePrune, point.Tokens)
			}
		}
	}
	return room
}

func (s *session) noteRewrite(note ledger.Rewrite, outcome rewrite.Outcome) (err error) {
	for _, id := range slices.Sorted(maps.Keys(outcome.Removed)) {
		if s.Tag(id).Kind == tags.Drop {
			note.Removed = append(note.Removed, id)
		}
	}
	note.Folded = outcome.Folded
	note.Pictured = outcome.Pictured
	note.Frees = outcome.Frees
	if note.Pruned {
		note.Left, err = s.leftByPrune(outcome)
		if err != nil {
			return err
		}
	}
	return s.Ledger().Rewrite().Save(note)
}

// leftByPrune is what the model will have once the client has taken the pruned messages.
func (s *session) leftByPrune(outcome rewrite.Outcome) (restore.Context, error) {
	unwritten, err := s.unwrittenDeliveries()
	if err != nil {
		return restore.Context{}, err
	}
	// What the transcript does not show yet hangs on the newest messages, and stays with them.
	left, err := s.contextOf(outcome.Left(), unwritten)
	if err != nil {
		return left, err
	}
	left.Given += outcome.Built()
	left.Compacted = true
	return left, nil
}
