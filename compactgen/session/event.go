package session

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"clamp/compactgen/internal/ledger"
	"clamp/compactgen/internal/restore"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// Event is what Claude Code tells a hook.
type Event struct {
	Name         string `json:"hook_event_name"`
	Session      string `json:"session_id"`
	Transcript   string `json:"transcript_path"`
	Cwd          string `json:"cwd"`
	Agent        string `json:"agent_id"` // a subagent's events carry its parent's session
	AgentType    string `json:"agent_type"`
	Turn         string `json:"prompt_id"`
	Source       string `json:"source"`
	Trigger      string `json:"trigger"`
	Reason       string `json:"reason"`
	Prompt       string `json:"prompt"`
	Instructions string `json:"custom_instructions"`

	// Part is the part of the plan that this hook carries, if it is not the main
	// one: "snapshot", "focus" or "words". The client gives each hook room of its own.
	Part string `json:"-"`
	// Outdated, if set, reports whether `clamp install` would add a hook.
	Outdated func(project string) bool `json:"-"`
}

// Answer is what a hook has to say.
type Answer struct {
	ForModel string
	ForUser  string
}

// lockPatience is how long a hook waits for the tag database.
const lockPatience = time.Second

// handling is one event being handled.
type handling struct {
	Event
	s         *Session
	notices   []string
	send      func(Answer) error
	sent      bool
	minor     error // failures that cost the user nothing now
	originErr error // how the session began could not be noted
}

// step is what to do for an event.
func (e Event) step() func(*handling) error {
	starts := e.Name == "SessionStart"
	restores := starts && (e.Source == sourceCompact || e.Source == sourceClear)
	isSubagent := e.Agent != ""
	switch {
	case e.Session == "", e.Part != "" && (isSubagent || !restores):
		return nil
	case e.Name == "SubagentStart", isSubagent && restores:
		return (*handling).startSubagent
	case isSubagent:
		return nil
	case restores && e.Source == sourceCompact:
		return (*handling).restoreAfterCompaction
	case restores:
		return (*handling).restoreAfterClear
	case starts:
		return (*handling).start
	case e.Name == "PreCompact":
		return (*handling).steer
	case e.Name == "PostCompact":
		return (*handling).resetReminders
	case e.Name == "UserPromptSubmit" && transcript.Typed(e.Prompt):
		return (*handling).prompt
	case e.Name == "SessionEnd":
		return (*handling).end
	}
	return nil
}

// Failure is what to tell the user when the event could not be handled. It is empty if that costs them nothing.
func (e Event) Failure(cause error) Answer {
	verb, _ := transcript.PinCommand(e.Prompt)
	stakes := map[string]string{"": "your pins", "snapshot": "the snapshot", "focus": "the focus rows", "words": "your messages"}
	var loss string
	switch {
	case e.step() == nil:
		return Answer{}
	case verb != "":
		loss = strings.Fields(verb)[0] + " that"
	case e.Name == "SubagentStart" || e.Agent != "":
		loss = "give the subagent your pins"
	case e.Name == "UserPromptSubmit":
		loss = "check that Claude has your pins"
	case e.Name == "SessionStart" && e.Source != "resume" && e.Source != sourceFork:
		return Answer{ForUser: plain.Line(fmt.Sprintf("clamp could not restore %s: %v. It will try again with your next prompt. Run `clamp doctor`.", stakes[e.Part], cause))}
	default:
		return Answer{}
	}
	return Answer{ForUser: plain.Line(fmt.Sprintf("clamp could not %s: %v. Run `clamp doctor`.", loss, cause))}
}

// Handle answers a hook's event through send, at most once, and then records
// what was delivered. It opens the store if the workspace has none. The error
// is for the log: the user has been told all that concerns them.
func (w *Workspace) Handle(e Event, send func(Answer) error) error {
	step := e.step()
	if step == nil {
		return nil
	}
	own := *w
	h := &handling{Event: e, send: send}
	h.s = own.sessionInHook(e.Session, own.whereNow(e.Transcript), e.Cwd, w.Getenv("CLAUDE_PROJECT_DIR"))
	h.noteInLedger()
	if own.Store == nil {
		store, err := tags.Open(w.Dirs.File("tags.db"), lockPatience)
		if err != nil && e.Part != "" {
			return err // the main hook says so
		}
		if err != nil {
			return h.fail(err)
		}
		defer store.Close()
		own.Store = store
	}
	if err := step(h); err != nil {
		return h.fail(err)
	}
	h.tolerate(h.answer(""))
	if e.Part == "" {
		h.tolerate(h.s.ledger().Failure().Remove())
	}
	return h.minor
}

// sessionInHook is a session of whose transcript nothing is read until it is needed.
func (w *Workspace) sessionInHook(id, path string, folders ...string) *Session {
	s := w.newSession(id, transcript.Absent(path, ""))
	s.inHook = true
	s.place.hints = folders
	return s
}

// process is what the end of one session and the start of the next have in
// common across a /clear. Older clients do not give their pid.
func (h *handling) process() string {
	if pid := h.s.w.Getenv("CLAUDE_PID"); pid != "" {
		return pid
	}
	return h.Cwd
}

// noteInLedger keeps what only this event can tell. It needs no database, so
// whatever goes wrong afterwards can be made up for later.
func (h *handling) noteInLedger() {
	w := h.s.w
	now := w.Now()
	book := h.s.ledger()
	h.tolerate(book.Touch(now))
	cleared := ledger.LastCleared(w.Dirs, h.process())
	if h.Name == "SessionEnd" && h.Reason == sourceClear {
		h.tolerate(cleared.Save(ledger.Last{Session: h.Session, At: now}))
	}
	if h.Name != "SessionStart" || h.Agent != "" || h.Source == sourceCompact {
		return
	}
	h.tolerate(book.Launched().Save(now))
	if _, known := book.Origin().Load(); known || h.Source == "resume" {
		return
	}
	origin := ledger.Origin{Source: h.Source, At: now, Path: h.s.Index.Path}
	// A /clear starts its new session at once; an older ending is some other one's.
	last, _ := cleared.Load()
	if h.Source == sourceClear && last.Session != h.Session && now.Sub(last.At) < time.Minute {
		origin.From = last.Session
	}
	h.originErr = book.Origin().Save(origin)
	h.tolerate(h.originErr)
}

// end is when old sessions are forgotten, since nothing waits for it.
func (h *handling) end() error {
	if h.Reason == sourceClear {
		return nil
	}
	return h.s.w.trim(h.Session)
}

func (h *handling) tolerate(err error) { h.minor = errors.Join(h.minor, err) }

func (h *handling) tell(format string, args ...any) {
	if notice := plain.Line(fmt.Sprintf(format, args...)); notice != "" {
		h.notices = append(h.notices, notice)
	}
}

// answer sends the notices with some text for the model, unless an answer has gone already.
func (h *handling) answer(forModel string) error {
	if h.sent || (forModel == "" && len(h.notices) == 0) {
		return nil
	}
	h.sent = true
	return h.send(Answer{ForModel: forModel, ForUser: strings.Join(h.notices, " ")})
}

// fail tells the user, but of a lasting failure only once, and not on every prompt.
func (h *handling) fail(cause error) error {
	failure := h.s.ledger().Failure()
	verb, _ := transcript.PinCommand(h.Prompt)
	_, told := failure.Load()
	message := h.Failure(cause).ForUser
	if message != "" && (!told || h.Name != "UserPromptSubmit" || verb != "") {
		h.tell("%s", message)
		h.tolerate(failure.Save(cause.Error()))
	}
	h.tolerate(h.answer(""))
	return errors.Join(cause, h.minor)
}

// kind is the part of the plan that the hook carries at a compaction or a /clear.
func (e Event) kind() restore.Kind {
	if e.Part == "" {
		return restore.Pins
	}
	return restore.Kind(e.Part)
}
