// Package live keeps an open session up to date while Claude Code writes to it.
package live

import (
	"errors"
	"io/fs"
	"sync/atomic"
	"time"

	"clamp/compactgen/session"
	"clamp/transcript"
	"clamp/tui/internal/action"
)

// Session is an open session, shared by the views of one tab.
type Session struct {
	*session.Session

	Client          transcript.Client // that writes the transcript
	Folder          string            // the project's
	TokensPerPrompt int
	TagsAtStart     int   // how many tags it had when it was opened
	Trouble         error // why the transcript cannot be followed

	workspace   *session.Workspace
	rowsVersion int
	anyVersion  int
	stale       bool // the file must be read again
	loading     bool
	progress    atomic.Int32 // percent
	readers     int          // background work on the index, which must not be updated meanwhile

	projectPins     map[string]int
	projectPinsSeen Seen
	suggestions     suggestions
}

// New wraps a session, of which only the end may have been read so far.
func New(workspace *session.Workspace, opened *session.Session) *Session {
	s := &Session{
		Session:     opened,
		Client:      transcript.ClientOf(opened.Index.Path),
		TagsAtStart: opened.Totals().Tags,
		workspace:   workspace,
		stale:       opened.Index.Partial,
	}
	s.RowsChanged()
	return s
}

// InstallCommand is what sets the hooks up for the session's client, in backquotes.
func (s *Session) InstallCommand() string { return InstallCommandOf(s.Client) }

// InstallCommandOf names the command that installs the hooks for a client.
func InstallCommandOf(client transcript.Client) string {
	if isDefault := client == transcript.Clients()[0]; isDefault {
		return "`clamp install`"
	}
	return "`clamp install --" + client.Name + "`"
}

// Now is the time by the workspace's clock.
func (s *Session) Now() time.Time { return s.workspace.Now() }

// Changed tells the views that the tags, or anything else that they show, may have changed.
func (s *Session) Changed() { s.anyVersion++ }

// RowsChanged tells the views that there are new rows.
func (s *Session) RowsChanged() {
	s.rowsVersion++
	s.Folder = s.Project()
	s.TokensPerPrompt = s.Index.TokensPerPrompt()
	s.Changed()
}

// Seen is the state of a session that a view last caught up with.
type Seen struct{ rows, anything int }

// NewRows reports, once for each change, that the session's rows have changed.
func (seen *Seen) NewRows(s *Session) bool {
	changed := seen.rows != s.rowsVersion
	seen.rows = s.rowsVersion
	return changed
}

// AnyChange reports, once for each change, that the session's rows or tags have changed.
func (seen *Seen) AnyChange(s *Session) bool {
	changed := seen.anything != s.anyVersion
	seen.anything = s.anyVersion
	return changed
}

// Complete reports whether the whole file has been indexed.
func (s *Session) Complete() bool { return !s.loading && !s.stale }

// Progress is how much of the file has been indexed, in percent.
func (s *Session) Progress() int { return int(s.progress.Load()) }

// Load reads the whole file in the background, if that is due.
func (s *Session) Load() action.Action {
	if !s.stale || s.loading {
		return nil
	}
	s.loading = true
	path := s.Index.Path
	return action.Background(func() action.Func {
		fresh, err := s.workspace.Open(path, func(share float64) { s.progress.Store(int32(share * 100)) })
		return func() action.Action { return s.finishLoading(fresh, err) }
	})
}

func (s *Session) finishLoading(fresh *session.Session, err error) action.Action {
	s.loading = false
	s.stale = false
	s.Trouble = err
	if err != nil {
		return nil
	}
	if s.Index.Partial {
		s.TagsAtStart = fresh.Totals().Tags
	}
	err = s.Replace(fresh)
	s.RowsChanged()
	return action.Batch{action.Fail(fresh.Warning), action.Fail(err)}
}

// Read runs work that reads the index in the background. The index stays as it is meanwhile.
func (s *Session) Read(work action.Background) action.Action {
	s.readers++
	return action.Background(func() action.Func {
		finish := work()
		return func() action.Action {
			s.readers--
			return finish()
		}
	})
}

// Reading reports whether background work uses an index, which so must not be updated.
func (s *Session) Reading() bool { return s.loading || s.readers > 0 }

// News is what a look at the transcript found.
type News struct {
	Changed    bool  // the screen is affected
	Compacted  bool  // a compaction has run
	NewTrouble bool  // Session.Trouble has just been set
	Stale      bool  // Load has work to do
	Err        error // the rows were read, but the tags could not be brought up to date
}

var errDeleted = deleted{}

type deleted struct{}

func (deleted) Error() string { return "The transcript has been deleted. Its tags are kept." }

// Poll takes in what Claude Code has written. A file that is no transcript any
// more would be read whole on every poll, so that is tried only with retry.
func (s *Session) Poll(retry bool) News {
	if s.Reading() {
		return News{Changed: s.loading}
	}
	compactions := len(s.Index.Compactions)
	hadTrouble := s.Trouble != nil
	var news News
	grown, err := s.Follow()
	switch {
	case errors.Is(err, transcript.ErrReload):
		isBack := errors.Is(s.Trouble, errDeleted) || errors.Is(s.Trouble, fs.ErrNotExist)
		s.stale = !hadTrouble || retry || isBack
		return News{Stale: s.stale}
	case errors.Is(err, fs.ErrNotExist):
		s.Trouble = errDeleted
	case grown:
		s.Trouble = nil
		news.Err = err
		s.RowsChanged()
	default:
		s.Trouble = err
	}
	hasTrouble := s.Trouble != nil
	news.Changed = grown || hadTrouble != hasTrouble
	news.NewTrouble = hasTrouble && !hadTrouble
	news.Compacted = len(s.Index.Compactions) > compactions
	return news
}

// IsProjectPin reports whether a row is pinned for the whole project.
func (s *Session) IsProjectPin(id string) bool {
	_, found := s.ProjectPins()[id]
	return found
}

// ProjectPins gives the size in tokens of each of the project's pins, by id.
func (s *Session) ProjectPins() map[string]int {
	if s.projectPinsSeen.AnyChange(s) {
		s.projectPins = map[string]int{}
		for _, pin := range s.AllPins() {
			if pin.ForProject {
				s.projectPins[pin.ID] = pin.Tokens
			}
		}
	}
	return s.projectPins
}

// Version grows with every change.
func (s *Session) Version() int { return s.anyVersion }
