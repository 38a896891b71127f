package session

import (
	"maps"
	"slices"
	"strings"

	"clamp/compactgen/internal/keeplist"
	"clamp/compactgen/internal/ledger"
	"clamp/compactgen/internal/restore"
	"clamp/compactgen/internal/rewrite"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/client"
)

// rewriteMessages decides what a compaction does with the messages: a prune, or
// a summary of those that are not dropped. It leaves a note of that for the hooks.
func (s *Session) rewriteMessages(e PluginEvent) (PluginAnswer, error) {
	if err := s.inherit(); err != nil {
		return PluginAnswer{}, err
	}
	if err := s.Reload(); err != nil {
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
		choice.Stubs = s.stubs()
		pruned := rewrite.Apply(messages, choice)
		note.WhyNoPrune = s.whyNoPrune(e, pruned)
		note.Pruned = note.WhyNoPrune == ""
		if note.Pruned {
			outcome = pruned
		}
	}
	if note.Pruned && len(outcome.Removed)+len(outcome.Stubbed) == 0 {
		return PluginAnswer{Skip: "clamp: " + nothingToPrune}, nil
	}
	if err := s.noteRewrite(note, outcome); err != nil {
		return PluginAnswer{}, err
	}
	if !outcome.Changed {
		return PluginAnswer{}, nil
	}
	return PluginAnswer{Messages: byHandle(outcome.Messages), Prune: note.Pruned}, nil
}

const nothingToPrune = "no row is dropped, and no old tool result is large enough to prune"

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
func (s *Session) chooseDrops(spared []string) (rewrite.Choice, error) {
	choice := rewrite.Choice{Drops: map[string]tags.Tag{}, Echoes: map[string]bool{}, TextOf: s.textToCut}
	for _, drop := range tags.Only(tags.Drop, s.Tags()) {
		if !slices.Contains(spared, drop.ID) {
			choice.Drops[drop.ID] = drop
		}
	}
	if len(choice.Drops) == 0 {
		return choice, nil
	}
	given, err := s.hookTexts(s.Index.Live())
	journal, _ := s.w.storedWords(s.ID).Load()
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
func (s *Session) textToCut(row *transcript.Row) string {
	if said, _, _ := s.Index.Said(row); said != "" {
		return said
	}
	body, _ := s.Index.Body(row)
	return body.Text()
}

// stubs is the calls whose results a prune would replace.
func (s *Session) stubs() []*transcript.Row {
	return rewrite.Stubs(s.Index.Live(), func(row *transcript.Row) bool {
		tag := s.Tag(row.ID)
		return tag.Kind != tags.None && tag.Kind != tags.Drop
	})
}

// PruneFrees is about how many tokens a prune would free, with some of the session's DROPs.
func (s *Session) PruneFrees(chosen []tags.Tag) (tokens int) {
	dropped := map[string]bool{}
	for _, drop := range tags.Only(tags.Drop, chosen) {
		if row := s.Index.Find(drop.ID); row != nil && row.State == transcript.Live && drop.Excerpt == "" {
			dropped[drop.ID] = true
			tokens += row.Tokens
		}
	}
	for _, stub := range s.stubs() {
		if !dropped[stub.ID] {
			tokens += rewrite.Frees(stub)
		}
	}
	return tokens
}

// whyNoPrune is empty if the prune can go ahead.
func (s *Session) whyNoPrune(e PluginEvent, pruned rewrite.Outcome) string {
	if why := whyNoPruneIn(e.Version); why != "" {
		return why
	}
	if e.Trigger != "auto" || s.room(e.Messages, pruned.Frees).IsEnough() {
		return ""
	}
	return "a prune would have left too little room"
}

func (s *Session) room(messages []rewrite.Message, frees int) rewrite.Room {
	index := s.Index
	stored, _ := s.w.Store.Find(s.ID) // without it, the limit is the client's usual one
	clues := stored.Clues.WithIndex(index)
	variables := client.ReadVariables(s.w.Getenv)
	clues.Variables = &variables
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

func (s *Session) noteRewrite(note ledger.Rewrite, outcome rewrite.Outcome) (err error) {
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
	return s.ledger().Rewrite().Save(note)
}

// leftByPrune is what the model will have once the client has taken the pruned messages.
func (s *Session) leftByPrune(outcome rewrite.Outcome) (restore.Context, error) {
	left, err := s.contextOf(outcome.Left)
	if err != nil {
		return left, err
	}
	left.Given += outcome.Restated
	left.Compacted = true
	for id := range outcome.Stubbed {
		left.Live[id] = false
		left.Cleared[id] = true
	}
	// What the transcript does not show yet hangs on the newest messages, and stays with them.
	texts, err := s.hookTexts(slices.Collect(s.Index.All()))
	for _, d := range s.ledger().Deliveries() {
		if s.fateOf(d, texts) == unwritten {
			left.Given += d.Text + "\n"
		}
	}
	return left, err
}
