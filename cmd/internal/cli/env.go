package cli

import (
	"cmp"
	"os"
	"time"

	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/tags/home"
)

const lockPatience = 5 * time.Second

// env is a command's surroundings.
type env struct {
	stdin, stdout, stderr *os.File
	getenv                func(string) string
	now                   func() time.Time
	dir                   string
	sessionName           string

	opened *session.Workspace
	outErr error
}

func (e *env) close() {
	if e.opened != nil {
		_ = e.opened.Store.Close() // every write has been committed
	}
}

func (e *env) workspace() (*session.Workspace, error) {
	if e.opened != nil {
		return e.opened, nil
	}
	dirs, err := home.Find(e.getenv)
	if err != nil {
		return nil, err
	}
	config, err := dirs.Config()
	if err != nil {
		return nil, err
	}
	store, err := tags.Open(dirs.File("tags.db"), lockPatience)
	if err != nil {
		return nil, err
	}
	e.opened = &session.Workspace{Dirs: dirs, Config: config, Store: store, Getenv: e.getenv, Now: e.now}
	return e.opened, nil
}

// session opens the session that the command concerns.
func (e *env) session() (*session.Session, error) { return e.sessionOpenedBy(e.open) }

func (e *env) sessionOpenedBy(open func(path string) (*session.Session, error)) (*session.Session, error) {
	return e.sessionNamed(e.sessionName, open)
}

// sessionNamed opens the session that a name, which may be empty, leads to.
func (e *env) sessionNamed(name string, open func(path string) (*session.Session, error)) (*session.Session, error) {
	w, err := e.workspace()
	if err != nil {
		return nil, err
	}
	path, notFound := w.Choose(name, e.dir)
	if notFound == nil {
		return open(path)
	}
	s, err := w.WithoutFile(cmp.Or(name, w.Inside()), e.dir)
	if s == nil {
		return nil, notFound
	}
	if name != "" {
		e.warn("there is no transcript at " + s.Index.Path + "; only the session's tags are known")
	}
	return s, err
}

func (e *env) open(path string) (*session.Session, error) {
	s, err := e.opened.Open(path, e.progress())
	if err == nil && s.Warning != nil {
		e.warn(s.Warning.Error())
	}
	return s, err
}

// withSession is a command that starts by opening its session.
func withSession(f *flags, run func(*env, *session.Session, []string) error) func(*env, []string) error {
	f.session()
	return func(e *env, args []string) error {
		s, err := e.session()
		if err != nil {
			return err
		}
		return run(e, s, args)
	}
}
