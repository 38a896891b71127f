package hooks

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"clamp/compactgen/internal/ledger"
	"clamp/compactgen/internal/restore"
	"clamp/compactgen/internal/tagset"
	"clamp/tags"
	"clamp/tags/snapshot"
	"clamp/transcript"
)

// checkpointEvery bounds how much of the transcript a prompt's hook looks through.
const checkpointEvery = 128 << 10

// prompt carries out a typed "pin:", and gives the model whatever it should have and has not.
func (h *handler) prompt() error {
	s := h.s
	// Finding the parent of a session that is not known to have one waits for a compaction.
	load := s.reload
	if origin, _ := s.Ledger().Origin().Load(); origin.Source == ledger.Fork || origin.Source == ledger.Clear {
		load = h.load
	}
	if err := load(); err != nil {
		return err
	}
	defer h.answerThenSave()
	typed := h.obeyPinCommand()
	if err := h.obeyCarryCommand(); err != nil {
		return err
	}
	h.tolerate(h.remind())
	if h.nothingIsOwed() {
		return nil
	}
	s.MarkActive()
	defer s.Ledger().Lock()()
	return h.deliverWhatIsOwed(typed)
}

// nothingIsOwed is the usual case, and decodes none of the transcript.
func (h *handler) nothingIsOwed() bool {
	s := h.s
	checkpoint, found := s.Ledger().Checkpoint().Load()
	if !found || checkpoint.Wanted != s.digest() {
		return false
	}
	end := transcript.EndOf(s.Index.Path)
	if checkpoint.Unanswered {
		return end == checkpoint.Bookmark && h.Turn == checkpoint.Turn
	}
	if !checkpoint.Continues(s.Index.Path) {
		return false
	}
	if end.Offset-checkpoint.Offset > checkpointEvery {
		checkpoint.Bookmark = end
		h.tolerate(s.Ledger().Checkpoint().Save(checkpoint))
	}
	return true
}

// digest changes with anything that could make something owed.
func (s *session) digest() string {
	sum := sha256.New()
	for _, tag := range slices.Concat(s.Tags(), s.ProjectPins(), s.Queue) {
		fmt.Fprintf(sum, "%q", []string{tag.ID, string(tag.Kind), tag.Note, tag.Excerpt, tag.Text})
	}
	for _, pin := range s.AllPins() {
		fmt.Fprint(sum, pin.ID, pin.SharedIn)
	}
	for _, d := range s.Ledger().Deliveries() {
		fmt.Fprintln(sum, d.Name, d.Offset)
	}
	sources, err := s.Sources()
	fmt.Fprint(sum, sources, err)
	snapshots, err := s.GivenSnapshots()
	fmt.Fprint(sum, filepath.Base(s.Index.Path), snapshots, err, len(s.Queue), s.w.Config.KeepWords, s.w.Config.KeepReplies, s.w.Config.AutoRepack)
	return fmt.Sprintf("%x", sum.Sum(nil)[:8])
}

// deliverWhatIsOwed reads the context, and compares it with what is stored. So
// it makes up alike for a failed hook, Esc, a rewind, a fork and a new pin.
func (h *handler) deliverWhatIsOwed(typedPin string) error {
	s := h.s
	end := transcript.EndOf(s.Index.Path)
	h.tolerate(h.endTyping())
	if err := s.readContext(h.Turn); err != nil {
		return err
	}
	unseen, err := h.reviewDeliveries()
	if err != nil {
		return err
	}
	context, err := h.contextOfPrompt()
	if err != nil {
		return err
	}
	context.Live[typedPin] = true
	context.Given += textOf(unseen)
	stored := h.storedFor(restore.NextPrompt)
	if err := h.addOwedSnapshot(&stored); err != nil {
		return err
	}
	if err := h.addOwedHandoffs(&stored, context); err != nil {
		return err
	}
	if restore.NeedsWords(restore.NextPrompt, stored, context) {
		if err := h.addWords(&stored); err != nil {
			return err
		}
	}
	plan := restore.Make(restore.NextPrompt, stored, context)
	if plan.Part(restore.Words).Text != "" {
		h.tellIfOutdated()
	}
	if err := h.deliver(plan, stored); err != nil {
		return err
	}
	h.tolerate(h.useUpSnapshot())
	if len(plan.Parts) == 0 && h.minor == nil && s.window != nil {
		h.saveCheckpoint(end, unseen)
	}
	return nil
}

// contextOfPrompt is the session's context. A fork has no file until after its
// first prompt, and nothing names its parent. The project's latest session then
// stands in; if that is the wrong one, the second prompt makes up for it.
func (h *handler) contextOfPrompt() (restore.Context, error) {
	s := h.s
	if context, rewound := h.contextAfterRewind(); rewound {
		return context, nil
	}
	origin, _ := s.Ledger().Origin().Load()
	isProjects := func(pin tagset.Pin) bool { return pin.ForProject }
	if origin.Source != ledger.Fork || s.Index.Len() > 0 || !slices.ContainsFunc(s.AllPins(), isProjects) {
		return s.context()
	}
	files := transcript.ProjectFiles(s.w.Dirs.Claude, s.ProjectKey())
	// The client may have begun the fork's own file, as it does when a job of the parent's is left behind.
	files = slices.DeleteFunc(files, func(f transcript.File) bool { return f.ID() == s.ID })
	if len(files) == 0 {
		return s.context()
	}
	parent := newSession(s.w, files[0].ID(), files[0].Path, s.Project())
	if err := parent.reload(); err != nil {
		return restore.Context{}, err
	}
	h.tolerate(parent.readContext(""))
	context, err := parent.context()
	context.Compacted = false // the fork's own words and tags are not known yet
	return context, err
}

// addOwedSnapshot takes only a snapshot that a restore should have brought. A newer one waits for its occasion.
func (h *handler) addOwedSnapshot(stored *restore.Stored) error {
	s := h.s
	given, err := s.GivenSnapshots()
	summarised := s.lastSummarised()
	if err != nil || (summarised.IsZero() && len(given) == 0) {
		return err
	}
	shelf, _ := s.Snapshots() // a restore names broken files
	shelf = slices.DeleteFunc(shelf, func(snap *snapshot.Snapshot) bool {
		return !snap.Saved.Before(summarised) && !slices.Contains(given, snap.Name)
	})
	handoff, err := s.HandoffAmong(shelf, "")
	s.AddSnapshot(stored, handoff)
	return err
}

// lastSummarised is when a summary last replaced the context, or the zero time. A prune needs no snapshot.
func (s *session) lastSummarised() time.Time {
	if last := s.Index.LastCompaction(); last != nil && !last.Pruned() {
		return last.Time
	}
	for _, row := range s.Index.Live() {
		if row.Kind == transcript.Summary {
			return row.Time
		}
	}
	return time.Time{}
}

// useUpSnapshot notes that work has gone on from the snapshot that a compaction restored.
func (h *handler) useUpSnapshot() error {
	store := h.s.w.Store
	unused, err := store.Subjects(h.Session, tags.Unused)
	if len(unused) == 0 {
		return err
	}
	return store.Forget(h.Session, tags.Unused, "")
}

// saveCheckpoint lets later prompts skip the comparison. Unseen is the deliveries that the transcript does not show.
func (h *handler) saveCheckpoint(end transcript.Bookmark, unseen []ledger.Delivery) {
	s := h.s
	lastReply := s.window.LastReply()
	awaitsReply := func(d ledger.Delivery) bool { return d.Offset > lastReply }
	mayBeUnsent := func(d ledger.Delivery) bool { return d.WithPrompt && d.Turn != "" && h.showsHookText() }
	unanswered := slices.ContainsFunc(s.Ledger().Deliveries(), awaitsReply) || slices.ContainsFunc(unseen, mayBeUnsent)
	for _, pin := range s.AllPins() {
		// A client that names no turns never ends the typing, so there only a reply does.
		isOpen := h.Turn != "" || pin.Offset > lastReply
		unanswered = unanswered || (isOpen && slices.Contains(s.typing, pin.ID))
	}
	checkpoint := ledger.Checkpoint{Bookmark: end, Wanted: s.digest(), Unanswered: unanswered, Turn: h.Turn}
	h.tolerate(s.Ledger().Checkpoint().Save(checkpoint))
}
