package hooks

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"clamp/compactgen/internal/ledger"
	"clamp/compactgen/internal/restore"
	"clamp/compactgen/internal/workspace"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// handler is one event being handled.
type handler struct {
	Event
	s         *session
	notices   []string
	send      func(Answer) error
	sent      bool
	minor     error // failures that cost the user nothing now
	originErr error // how the session began could not be noted
}

// Handle answers an event through send, at most once, and then records what was
// delivered. It opens the store if the workspace has none. The error is for the
// log: the user has been told all that concerns them.
func Handle(w *workspace.Workspace, e Event, send func(Answer) error) error {
	if !e.needsHandling() {
		return nil
	}
	h := &handler{Event: e, send: send}
	h.noteInLedger(w)
	w, done, err := w.WithStore()
	h.s = newSession(w, e.Session, w.WhereNow(e.Transcript), e.Folders...)
	if err != nil && !e.isMainHook() {
		return err // the main hook says so
	}
	if err == nil {
		defer done()
		err = h.step()
	}
	if err != nil {
		h.fail(err)
	} else if e.isMainHook() {
		h.tolerate(h.s.Ledger().Failure().Remove())
	}
	h.tolerate(h.answer(""))
	if e.isMainHook() {
		h.keepHistory()
	}
	return errors.Join(err, h.minor)
}

func (h *handler) step() error {
	if h.Moment == Launched || h.Moment == Resumed || h.Moment == Prompted {
		h.followProject()
	}
	switch h.Moment {
	case Launched:
		return h.launch()
	case Resumed:
		h.answerThenSave()
	case Forked:
		return h.fork()
	case Cleared:
		return h.restoreAfterClear()
	case Prompted:
		return h.prompt()
	case Compacting:
		return h.steer()
	case Compacted:
		return h.restoreAfterCompaction()
	case CompactionOver:
		return h.resetReminders()
	case SubagentNeedsPins:
		return h.startSubagent()
	case Ended:
		return h.end()
	}
	return nil
}

// sources is how the ledger names the moments at which a session begins.
var sources = map[Moment]string{Launched: ledger.Startup, Forked: ledger.Fork, Cleared: ledger.Clear}

// noteInLedger keeps what only this event can tell. It needs no database, so
// whatever goes wrong afterwards can be made up for later.
func (h *handler) noteInLedger(w *workspace.Workspace) {
	now := w.Now()
	book := ledger.Of(w.Dirs, h.Session)
	h.tolerate(book.Touch(now))
	cleared := ledger.LastCleared(w.Dirs, h.Process)
	if h.Moment == Clearing {
		h.tolerate(cleared.Save(ledger.Last{Session: h.Session, At: now}))
	}
	source, begins := sources[h.Moment]
	if begins || h.Moment == Resumed {
		h.tolerate(book.Launched().Save(now))
	}
	if !begins {
		return
	}
	if _, known := book.Origin().Load(); known {
		return
	}
	origin := ledger.Origin{Source: source, At: now, Path: h.Transcript}
	// A /clear starts its new session at once; an older ending is some other one's.
	last, _ := cleared.Load()
	if h.Moment == Cleared && last.Session != h.Session && now.Sub(last.At) < time.Minute {
		origin.From = last.Session
	}
	h.originErr = book.Origin().Save(origin)
	h.tolerate(h.originErr)
}

// end is when old sessions are forgotten, since nothing waits for it.
func (h *handler) end() error { return h.s.w.Trim(h.Session) }

func (h *handler) tolerate(err error) { h.minor = errors.Join(h.minor, err) }

func (h *handler) tell(format string, args ...any) {
	if notice := plain.Line(fmt.Sprintf(format, args...)); notice != "" {
		h.notices = append(h.notices, notice)
	}
}

// answer sends the notices with some text for the model, unless an answer has gone already.
func (h *handler) answer(forModel string) error {
	if h.sent || (forModel == "" && len(h.notices) == 0) {
		return nil
	}
	h.sent = true
	return h.send(Answer{ForModel: forModel, ForUser: strings.Join(h.notices, " ")})
}

// fail tells the user, but of a lasting failure only once, and not on every prompt.
func (h *handler) fail(cause error) {
	failure := h.s.Ledger().Failure()
	verb, _ := transcript.PinCommand(h.Prompt)
	_, told := failure.Load()
	message := h.Failure(cause)
	if message != "" && (!told || h.Moment != Prompted || verb != "") {
		h.tell("%s", message)
		h.tolerate(failure.Save(cause.Error()))
	}
}

// storedFor is what a plan for this hook's client is made from, less the snapshot and the words.
func (h *handler) storedFor(occasion restore.Occasion) restore.Stored {
	stored := h.s.StoredFor(occasion, h.AgentType)
	stored.For = h.Client.Recipient
	return stored
}
