package hooks

import (
	"maps"
	"slices"
	"strings"

	"clamp/compactgen/internal/history"
	"clamp/compactgen/internal/keeplist"
	"clamp/compactgen/internal/ledger"
	"clamp/compactgen/internal/restore"
	"clamp/compactgen/internal/rewrite"
	"clamp/compactgen/internal/tagset"
	"clamp/compactgen/internal/workspace"
	"clamp/tags"
	"clamp/transcript"
)

// rewriteMessages decides what a compaction does with the messages: a prune, or
// a summary of those that are not dropped. It leaves a note of that for the hooks.
func (s *session) rewriteMessages(e PluginEvent) (PluginAnswer, error) {
	if err := s.load(); err != nil {
		return PluginAnswer{}, err
	}
	if err := s.readContext(""); err != nil {
		return PluginAnswer{}, err
	}
	messages := rewrite.Place(e.Messages, s.Index.Live(), s.Index.RowsOf)
	choice, err := s.chooseDrops(leftIn(e.Instructions))
	if err != nil {
		return PluginAnswer{}, err
	}
	note := ledger.Rewrite{At: s.w.Now(), ByPlugin: true}
	outcome := rewrite.Apply(messages, choice)
	if asksForPrune(e.Instructions) || (e.Trigger == "auto" && s.w.Config.Prune) {
		choice.Prune = true
		choice.Stubs = stubs(s.Set)
		pruned := rewrite.Apply(messages, choice)
		note.WhyNoPrune = s.whyNoPrune(e, pruned)
		note.Pruned = note.WhyNoPrune == ""
		if note.Pruned {
			outcome = pruned
		}
	}
	if note.Pruned && len(outcome.Removed)+len(outcome.Stubbed) == 0 {
		return PluginAnswer{Skip: "clamp: " + NothingToPrune}, nil
	}
	if err := s.noteRewrite(note, outcome); err != nil {
		return PluginAnswer{}, err
	}
	if !outcome.Changed {
		return PluginAnswer{}, nil
	}
	return PluginAnswer{Messages: byHandle(outcome.Messages), Prune: note.Pruned}, nil
}

// NothingToPrune is why a prune would change nothing.
const NothingToPrune = "no row is dropped, and no old tool result is large enough to prune"

// byHandle leaves of each unchanged message only its handle, since the client takes at most 4 MiB.
func byHandle(messages []rewrite.Message) []rewrite.Message {
	for i, message := range messages {
		if message.Handle != "" {
			messages[i] = rewrite.Message{Handle: message.Handle}
		}
	}
	return messages
}

// chooseDrops takes every DROP but those that the user has switched off for this compaction.
func (s *session) chooseDrops(spared []string) (rewrite.Choice, error) {
	choice := rewrite.Choice{Drops: map[string]tags.Tag{}, Echoes: map[string]bool{}, TextOf: s.textToCut}
	for _, drop := range tags.Only(tags.Drop, s.Tags()) {
		if !slices.Contains(spared, drop.ID) {
			choice.Drops[drop.ID] = drop
		}
	}
	if len(choice.Drops) == 0 {
		return choice, nil
	}
	given, err := hookTexts(s.Index, s.Index.Live())
	journal, _ := history.Stored(s.w, s.ID).Load()
	for _, hook := range given {
		for id := range choice.Drops {
			message, _ := journal.Find(id)
			quotes := keeplist.Mentions(hook.text, id) || message.Holds(hook.text) != keeplist.Omitted
			// The mark that an earlier prune left names the row, but has nothing of it.
			if quotes && !strings.HasPrefix(hook.text, "[") {
				choice.Echoes[hook.row.ID] = true
			}
		}
	}
	return choice, err
}

// textToCut is empty for a row that cannot be read, which is then left where it is.
func (s *session) textToCut(row *transcript.Row) string {
	if said, _, _ := s.Index.Said(row); said != "" {
		return said
	}
	body, _ := s.Index.Body(row)
	return body.Text()
}

// stubs is the calls whose results a prune would replace.
func stubs(s *tagset.Set) []*transcript.Row {
	return rewrite.Stubs(s.Index.Live(), func(row *transcript.Row) bool {
		tag := s.Tag(row.ID)
		return tag.Kind != tags.None && tag.Kind != tags.Drop
	})
}

// PruneFrees is about how many tokens a prune would free, with some of the session's DROPs.
func PruneFrees(s *tagset.Set, chosen []tags.Tag) (tokens int) {
	dropped := map[string]bool{}
	for _, drop := range tags.Only(tags.Drop, chosen) {
		if row := s.Index.Find(drop.ID); row != nil && row.State == transcript.Live && drop.Excerpt == "" {
			dropped[drop.ID] = true
			tokens += row.Tokens
		}
	}
	for _, stub := range stubs(s) {
		if !dropped[stub.ID] {
			tokens += rewrite.Frees(stub)
		}
	}
	return tokens
}

// whyNoPrune is empty if the prune can go ahead.
func (s *session) whyNoPrune(e PluginEvent, pruned rewrite.Outcome) string {
	if why := workspace.WhyNoPruneIn(e.Version); why != "" {
		return why
	}
	if e.Trigger != "auto" || s.room(e.Messages, pruned.Frees).IsEnough() {
		return ""
	}
	return "a prune would have left too little room"
}

func (s *session) room(messages []rewrite.Message, frees int) rewrite.Room {
	index := s.Index
	stored, _ := s.w.Store.Find(s.ID) // without it, the limit is the client's usual one
	clues := s.w.WithVariables(stored.Clues.WithIndex(index))
	room := rewrite.Room{
		Context:    index.Context + rewrite.SinceLastReply(messages),
		CompactsAt: s.w.Limit(clues, s.Project(), index.Peak).Goal(),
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
	note.Stubs = len(outcome.Stubbed)
	note.Frees = outcome.Frees
	if note.Pruned {
		note.Left, err = s.leftByPrune(outcome)
		if err != nil {
			return err
		}
	}
	if note.Pruned && s.window != nil {
		note.ReadTo = s.window.End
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
	left, err := s.contextOf(outcome.Left, unwritten)
	if err != nil {
		return left, err
	}
	left.Given += outcome.Restated
	left.Compacted = true
	for id := range outcome.Stubbed {
		left.Live[id] = false
		left.Cleared[id] = true
	}
	return left, nil
}
