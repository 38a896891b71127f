package hooks

import (
	"context"
	"slices"
	"strings"
	"time"

	"clamp/compactgen/internal/history"
	"clamp/compactgen/internal/ledger"
	"clamp/compactgen/internal/restore"
	"clamp/compactgen/internal/secret"
	"clamp/compactgen/internal/workspace"
	"clamp/transcript"
	"clamp/transcript/client"
	"clamp/transcript/plain"
)

// obeyCarryCommand carries out a prompt that starts with "carry:".
func (h *handler) obeyCarryCommand() error {
	words, isCommand := transcript.CarryCommand(h.Prompt)
	if !isCommand {
		return nil
	}
	if !h.isUsersOwn() {
		h.tell("clamp carried nothing: that prompt was scheduled, and you did not type it.")
		return nil
	}
	file, found := h.s.sessionToCarry(words)
	switch {
	case !found && words == "":
		h.tell("clamp carried nothing: this project has no other session to go on from.")
		return nil
	case !found:
		h.tell("clamp carried nothing: no other session of this project has those words. `clamp sessions` lists them.")
		return nil
	}
	from, err := h.s.Other(file.ID())
	if err != nil {
		return err
	}
	if _, _, err := h.s.Carry(from); err != nil {
		return err
	}
	h.tell("clamp carried %s.", h.s.describe(file))
	return nil
}

// describe names a session for the user: “Fix the checkout” (4be19c70, 2h ago).
func (s *session) describe(file transcript.File) string {
	const titleUnits = 60
	title := plain.Clip(secret.MaskLabel(file.Glance().Title), titleUnits)
	return "“" + title + "” (" + transcript.ShortID(file.ID()) + ", " + plain.Age(s.w.Now().Sub(file.Modified)) + ")"
}

// sessionToCarry finds the one that some words name: by its id, its title, or what was said in it. No words name the last one.
func (s *session) sessionToCarry(words string) (transcript.File, bool) {
	if file, found := transcript.FileOf(s.w.Dirs.Claude, words); found && words != s.ID {
		return file, true
	}
	others := slices.DeleteFunc(transcript.ProjectFiles(s.w.Dirs.Claude, s.ProjectKey()), func(f transcript.File) bool { return f.ID() == s.ID })
	if words == "" {
		return s.lastSession(others)
	}
	const shortestID, mostTitles = 4, 50
	hasID := func(f transcript.File) bool { return len(words) >= shortestID && strings.HasPrefix(f.ID(), words) }
	hasTitle := func(f transcript.File) bool {
		title := transcript.Fold(f.Glance().Title)
		return !slices.ContainsFunc(strings.Fields(transcript.Fold(words)), func(word string) bool { return !strings.Contains(title, word) })
	}
	if i := slices.IndexFunc(others, hasID); i >= 0 {
		return others[i], true
	}
	if i := slices.IndexFunc(others[:min(len(others), mostTitles)], hasTitle); i >= 0 {
		return others[i], true
	}
	return searchSessions(others, words)
}

func searchSessions(files []transcript.File, words string) (transcript.File, bool) {
	const patience = 1500 * time.Millisecond // half of what a hook may take
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	hits, _ := transcript.Search(ctx, files, transcript.Query{Text: words, Limit: 1}) // what it found in time will do
	// A near hit is a guess, and the wrong session would mislead the model for good.
	if len(hits) == 0 || hits[0].Near {
		return transcript.File{}, false
	}
	return hits[0].Session, true
}

// lastSession is the one that /clear has just left, or else the newest in which anything was said.
func (s *session) lastSession(newestFirst []transcript.File) (transcript.File, bool) {
	origin, _ := s.Ledger().Origin().Load()
	cleared := slices.IndexFunc(newestFirst, func(f transcript.File) bool { return origin.Source == ledger.Clear && f.ID() == origin.From })
	if cleared >= 0 && hasReply(newestFirst[cleared]) {
		return newestFirst[cleared], true
	}
	running := client.Running(s.w.Dirs.Claude)
	for _, file := range newestFirst {
		if !s.runsElsewhere(running, file) && hasReply(file) {
			return file, true
		}
	}
	return transcript.File{}, false
}

// runsElsewhere reports whether a session is still at work in another worktree. One that is open
// in this same folder counts as the last, since that is how a user goes on when a quota has run out.
func (s *session) runsElsewhere(running []client.Process, file transcript.File) bool {
	return workspace.IsRunning(running, file.ID()) && file.Project() != s.Project()
}

func hasReply(file transcript.File) bool {
	tail, err := transcript.OpenTail(file.Path)
	if err != nil {
		return false
	}
	return tail.Partial || slices.ContainsFunc(slices.Collect(tail.All()), func(row *transcript.Row) bool {
		return row.Kind == transcript.Reply || row.Kind == transcript.Tool
	})
}

// addOwedHandoffs reads the carried sessions whose recap the model lacks. After a compaction they are a part of the session's own.
// One that is carried again brings what it has done since.
func (h *handler) addOwedHandoffs(stored *restore.Stored, context restore.Context) error {
	s := h.s
	sources, err := s.Sources()
	if err != nil || !stored.Config.KeepWords {
		return err
	}
	last := s.Index.LastCompaction()
	for _, source := range sources {
		handoff := restore.Handoff{Session: source.Session}
		isGiven := false
		for round, at := range source.Times() {
			handoff.Round = round
			isGiven = context.HasHandoff(source.Session, round) || last != nil && last.Time.After(at)
			if isGiven {
				handoff.Since = at
			}
		}
		if isGiven {
			continue
		}
		handoff.Journal, err = history.Carried(s.w, s.Set, source)
		if err != nil {
			return err
		}
		stored.Handoffs = append(stored.Handoffs, handoff)
	}
	return nil
}
