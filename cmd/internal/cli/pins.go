package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/tags/home"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// pinOwner opens the session that a command on pins concerns. The project's
// pins need none: without one, the folder names the project.
func (e *env) pinOwner(projectOnly bool) (*session.Session, error) {
	w, err := e.workspace()
	switch {
	case err != nil:
		return nil, err
	case !projectOnly || e.sessionName != "":
		return e.session()
	case w.Inside() != "":
		if s, err := e.sessionOpenedBy(w.Preview); err == nil {
			return s, nil
		}
	}
	return w.ForProject(e.dir)
}

// textOf joins arguments, or reads stdin for "-", which keeps several lines as they are.
func (e *env) textOf(args []string) (string, error) {
	if !slices.Equal(args, []string{"-"}) {
		return strings.Join(args, " "), nil
	}
	const mostBytesPerUnit = 4
	data, err := home.ReadAll(e.stdin, mostBytesPerUnit*tags.MaxText)
	return strings.TrimPrefix(string(data), "\ufeff"), err
}

func setupPin(f *flags) func(*env, []string) error {
	forProject := f.Bool("project", false, "pin it for every session of this project")
	f.session()
	return func(e *env, args []string) error {
		text, err := e.textOf(args)
		if err != nil {
			return err
		}
		s, err := e.pinOwner(*forProject)
		if err != nil {
			return err
		}
		id, advice, err := s.AddPin(text, *forProject)
		if err != nil {
			return err
		}
		e.print("Pinned as " + id)
		if *forProject {
			e.warn("it applies to every session of " + transcript.ProjectKey(s.Project()))
		}
		e.warn(advice)
		e.warnWithoutHooks(s)
		return nil
	}
}

// pinsRequest is one run of `clamp pins`.
type pinsRequest struct {
	*env
	s                        *session.Session
	args                     []string
	projectOnly, asJSON, yes bool
}

type pinsAction struct {
	name, args string
	fewest     int
	run        func(pinsRequest) error
}

var pinsActions = []pinsAction{
	{name: "list", run: pinsRequest.list},
	{name: "clear", run: pinsRequest.clear},
	{name: "edit", args: "ID TEXT", fewest: 2, run: pinsRequest.edit},
	{name: "remove", args: "ID...", fewest: 1, run: pinsRequest.remove},
	{name: "promote", args: "ID...", fewest: 1, run: pinsRequest.promote},
	{name: "share", args: "ID...", fewest: 1, run: pinsRequest.share},
}

func setupPins(f *flags) func(*env, []string) error {
	projectOnly := f.Bool("project", false, "only the project's pins, which need no session")
	asJSON := f.json()
	yes := f.yes()
	f.session()
	return func(e *env, args []string) error {
		if len(args) == 0 {
			args = []string{"list"}
		}
		i := slices.IndexFunc(pinsActions, func(a pinsAction) bool { return a.name == args[0] })
		if i < 0 {
			return usage("pins takes list, clear, edit, remove, promote or share, not %q", args[0])
		}
		action := pinsActions[i]
		args = args[1:]
		if len(args) < action.fewest || (action.fewest == 0 && len(args) > 0) {
			return usage("usage: clamp pins %s %s", action.name, action.args)
		}
		if len(args) > 0 {
			args[0] = strings.ToLower(args[0])
		}
		s, err := e.pinOwner(*projectOnly)
		// The id of a project pin says enough, where the folder has no session or several.
		if err != nil && action.fewest > 0 && e.sessionName == "" {
			if project, _ := e.pinOwner(true); project != nil && project.Tag(args[0]).Kind == tags.Pin {
				s = project
				err = nil
			}
		}
		if err != nil {
			return err
		}
		return action.run(pinsRequest{env: e, s: s, args: args, projectOnly: *projectOnly, asJSON: *asJSON, yes: *yes})
	}
}

// pinJSON is a row with where its pin applies and comes from.
type pinJSON struct {
	rowJSON
	Scope    string    `json:"scope"`
	Time     time.Time `json:"time"`
	Origin   string    `json:"origin"` // the id of a session
	SharedIn string    `json:"shared_in,omitempty"`
}

func (r pinsRequest) list() error {
	defer r.warn(r.s.BudgetWarning())
	var listed []pinJSON
	for _, pin := range r.s.AllPins() {
		if pin.ForProject || !r.projectOnly {
			listed = append(listed, r.describePin(pin))
		}
	}
	if r.asJSON {
		return printJSON(r.env, listed)
	}
	for _, pin := range listed {
		if err := r.printRows([]rowJSON{pin.rowJSON}, false, ""); err != nil {
			return err
		}
		r.row("%22s%s", "", r.aboutPin(pin))
	}
	if len(listed) == 0 {
		r.warn("nothing is pinned")
	}
	return nil
}

func (r pinsRequest) describePin(pin session.Pin) pinJSON {
	described := pinJSON{rowJSON: describeRow(r.s, r.s.RowOf(pin.Tag)), Scope: "session", Time: pin.Time, SharedIn: pin.SharedIn}
	if pin.ForProject {
		described.Scope = "project"
	}
	if pin.Origin != "" {
		described.Origin = transcript.IDOf(pin.Origin)
	}
	if pin.Excerpt != "" {
		described.title = plain.Line(pin.Excerpt)
	}
	return described
}

// aboutPin gives a pin's scope, age and origin.
func (r pinsRequest) aboutPin(pin pinJSON) string {
	facts := []string{pin.Scope, plain.Age(r.now().Sub(pin.Time))}
	switch {
	case pin.SharedIn != "":
		facts = append(facts, "shared in "+pin.SharedIn)
	case pin.Origin == "":
		facts = append(facts, "from the command line")
	case pin.Origin != r.s.ID:
		facts = append(facts, fmt.Sprintf("from session %.8s", pin.Origin))
	}
	return strings.Join(facts, " · ")
}

// clear never takes the project's pins along with a session's.
func (r pinsRequest) clear() error {
	var rows []*transcript.Row
	for _, pin := range r.s.AllPins() {
		if pin.ForProject == r.projectOnly && pin.SharedIn == "" {
			rows = append(rows, r.s.RowOf(pin.Tag))
		}
	}
	if err := r.confirm("Unpin "+plain.Count(len(rows), "pin")+"?", r.yes || len(rows) == 0); err != nil {
		return err
	}
	if err := r.s.Mark(session.Edit{}, rows...); err != nil {
		return err
	}
	r.print("Cleared " + plain.Count(len(rows), "pin"))
	return nil
}

func (r pinsRequest) edit() error {
	text, err := r.textOf(r.args[1:])
	if err != nil {
		return err
	}
	if err := r.s.EditPin(r.args[0], text); err != nil {
		return err
	}
	r.print("Edited " + r.args[0])
	r.warnOfPins(r.s)
	return nil
}

func (r pinsRequest) remove() error {
	rows, err := rowsNamed(r.s, r.args)
	if err != nil {
		return err
	}
	for _, row := range rows {
		if r.s.Tag(row.ID).Kind != tags.Pin {
			return fmt.Errorf("row %s is not pinned; `clamp pins list` shows the ids", row.ID)
		}
	}
	if err := r.s.Mark(session.Edit{}, rows...); err != nil {
		return err
	}
	r.print("Removed " + plain.Count(len(rows), "pin"))
	return nil
}

func (r pinsRequest) promote() error {
	if r.s.Project() == "" {
		return errors.New("the session's project is not known")
	}
	if err := r.s.Promote(true, r.args...); err != nil {
		return err
	}
	r.print("Pinned for every session of " + transcript.ProjectKey(r.s.Project()) + ": " + plain.Count(len(r.args), "pin"))
	r.warnWithoutHooks(r.s)
	return nil
}

func (r pinsRequest) share() error {
	path, err := r.s.Share(r.args, func(diff string) error {
		r.printDiff(diff)
		return r.confirm("Write this into the repository?", r.yes)
	})
	if err != nil {
		return err
	}
	r.print("Shared in "+path, "Commit that file, and Claude Code loads it for the whole team. To change these pins, edit it.")
	return nil
}
