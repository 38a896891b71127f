package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/tags/home"
	"clamp/transcript/plain"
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
func (e *env) session() (*session.Session, error) {
	w, err := e.workspace()
	if err != nil {
		return nil, err
	}
	path, err := w.Choose(e.sessionName, e.dir)
	if err != nil {
		return nil, err
	}
	return e.open(path)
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

// progress shows on a terminal how far a slow read has come.
func (e *env) progress() func(float64) {
	if !isTerminal(e.stderr) {
		return nil
	}
	start, shown := e.now(), -1
	return func(share float64) {
		if percent := int(share * 100); percent != shown && e.now().Sub(start) > 300*time.Millisecond {
			fmt.Fprintf(e.stderr, "\rreading %d%%", percent)
			shown = percent
		}
		if share >= 1 && shown >= 0 {
			fmt.Fprint(e.stderr, "\r"+ansi.EraseEntireLine)
		}
	}
}

func isTerminal(file *os.File) bool { return term.IsTerminal(file.Fd()) }

func (e *env) write(text string) {
	_, err := e.stdout.WriteString(text)
	e.outErr = cmp.Or(e.outErr, err)
}

// print is the way to stdout for anything that may hold foreign text.
func (e *env) print(lines ...string) {
	for _, line := range lines {
		e.write(strings.TrimSuffix(plain.Text(line), "\n") + "\n")
	}
}

func (e *env) printf(format string, args ...any) { e.print(fmt.Sprintf(format, args...)) }

// row prints one line of a listing, which on a terminal must not wrap.
func (e *env) row(format string, args ...any) {
	line := strings.TrimRight(plain.Text(fmt.Sprintf(format, args...)), " ")
	if width, _, err := term.GetSize(e.stdout.Fd()); err == nil && width > 0 {
		line = ansi.Truncate(line, width, "…")
	}
	e.print(line)
}

func (e *env) warn(message string) {
	if message != "" {
		fmt.Fprintln(e.stderr, "clamp: "+plain.Text(message))
	}
}

func printJSON[T any](e *env, values []T) error {
	data, err := json.Marshal(values, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true), jsontext.EscapeForJS(true))
	if err == nil {
		e.print(string(data))
	}
	return err
}

// confirm asks a question whose answer is no unless the user says otherwise.
func (e *env) confirm(question string, yes bool) error {
	switch {
	case yes:
		return nil
	case !isTerminal(e.stdin):
		return errors.New("nothing was changed: there is no terminal to ask on, so add --yes")
	case !e.ask(question):
		return errors.New("nothing was changed")
	}
	return nil
}

func (e *env) ask(question string) bool {
	fmt.Fprint(e.stderr, question+" [y/N] ")
	answer, _ := bufio.NewReader(e.stdin).ReadString('\n') // no answer is no
	answer = strings.ToLower(strings.TrimSpace(answer))
	return answer == "y" || answer == "yes"
}

// orNull makes an unknown count null in JSON.
func orNull(n int) *int {
	if n == 0 {
		return nil
	}
	return &n
}
