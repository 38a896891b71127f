package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"clamp/compactgen"
	"clamp/compactgen/session"
	"clamp/tags/home"
	"clamp/tags/snapshot"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// snapshotOwner is the session that the command names or runs inside, else the project alone.
func (e *env) snapshotOwner() (*session.Session, error) {
	w, err := e.workspace()
	if err != nil {
		return nil, err
	}
	if e.sessionName != "" || w.Inside() != "" {
		s, err := e.sessionOpenedBy(w.Preview)
		if err == nil || e.sessionName != "" {
			return s, err
		}
	}
	nearest, _ := transcript.ProjectAt(w.Dirs.Claude, e.dir)
	return w.ForProject(cmp.Or(nearest, e.dir))
}

func setupSave(f *flags) func(*env, []string) error {
	fromTags := f.Bool("from-tags", false, "build it from the tags, with no model turn")
	f.session()
	return func(e *env, args []string) (err error) {
		var snap *snapshot.Snapshot
		var s *session.Session
		switch {
		case *fromTags == (len(args) == 1):
			return usage("save takes the snapshot's JSON, or - to read it from stdin, or --from-tags")
		case !*fromTags:
			snap, err = e.save(args[0])
		default:
			s, err = e.session()
			if err == nil {
				snap, err = s.SaveFromTags()
			}
		}
		if err != nil {
			return err
		}
		e.print("Saved " + snap.Name + ". It is restored after the next /clear or compaction.")
		if plain.Units(snap.Text(e.now())) > compactgen.Budget {
			e.warn(fmt.Sprintf("it is over %d characters, so it will be restored shortened", compactgen.Budget))
		}
		return nil
	}
}

func (e *env) save(arg string) (snap *snapshot.Snapshot, err error) {
	data := []byte(arg)
	if arg == "-" {
		data, err = home.ReadAll(e.stdin, snapshot.MaxSize)
	}
	if err == nil {
		snap, err = snapshot.Parse(data)
	}
	if err != nil {
		return nil, fmt.Errorf("the snapshot was not saved: %w\nGive one JSON object, such as: %s", err, `{"goal": "...", "next_action": "..."}`)
	}
	owner, err := e.snapshotOwner()
	if err != nil {
		return nil, err
	}
	// What the transcript adds is welcome, but no reason to lose the snapshot.
	if s, err := e.session(); err == nil {
		s.Derive(snap)
	}
	// A session that has just started may be known only by its id.
	if err := owner.Shelf().Save(snap, cmp.Or(owner.ID, e.opened.Inside()), e.now()); err != nil {
		return nil, fmt.Errorf("the snapshot was not saved: %w", err)
	}
	return snap, nil
}

// snapshots lists those of the project and of the session, newest first.
func (e *env) snapshots() ([]*snapshot.Snapshot, *session.Session, error) {
	owner, err := e.snapshotOwner()
	if err != nil {
		return nil, nil, err
	}
	all, skipped := owner.Snapshots()
	if skipped != nil {
		e.warn(skipped.Error())
	}
	return all, owner, nil
}

const noSnapshots = "this project has no snapshot that can be read; /clamp-save or `clamp save` makes one"

func setupLoad(f *flags) func(*env, []string) error {
	asJSON := f.json()
	f.session()
	return func(e *env, _ []string) error {
		all, owner, err := e.snapshots()
		if err != nil || len(all) == 0 {
			return cmp.Or(err, errors.New(noSnapshots))
		}
		// A shortened snapshot sends the model here, and must not lead it to another session's.
		snap := all[0]
		if owner.ID != "" {
			own, _ := owner.Handoff() // broken files have been named
			snap = cmp.Or(own.Snapshot, snap)
		}
		if *asJSON {
			e.print(string(snap.JSON()))
		} else {
			e.print(snap.Text(e.now()))
		}
		return nil
	}
}

func setupList(f *flags) func(*env, []string) error {
	asJSON := f.json()
	f.session()
	return func(e *env, args []string) error {
		count, err := strconv.Atoi(cmp.Or(append(args, "10")...))
		if err != nil || count < 1 {
			return usage("%q is not a number of snapshots", args[0])
		}
		all, _, err := e.snapshots()
		if err != nil {
			return err
		}
		var objects []string
		for _, snap := range all[:min(count, len(all))] {
			if *asJSON {
				objects = append(objects, string(snap.JSON()))
			} else {
				e.row("%-8s  %s", plain.Age(e.now().Sub(snap.Saved)), snap.Name)
				e.row("    goal: %s", cmp.Or(snap.Line(snapshot.Goal), "-"))
				e.row("    next: %s", cmp.Or(snap.Line(snapshot.NextAction), "-"))
			}
		}
		if *asJSON {
			e.print("[" + strings.Join(objects, ",") + "]")
		} else if len(all) == 0 {
			e.warn(noSnapshots)
		}
		return nil
	}
}

func setupCarry(f *flags) func(*env, []string) error {
	return withSession(f, func(e *env, s *session.Session, args []string) error {
		from, err := e.sessionNamed(args[0], e.open)
		if err != nil {
			return err
		}
		pins, withSnapshot, err := s.Carry(from)
		if err != nil {
			return err
		}
		var carried []string
		if pins > 0 {
			carried = append(carried, plain.Count(pins, "pin"))
		}
		if withSnapshot {
			carried = append(carried, "the snapshot")
		}
		if e.opened.Config.KeepWords {
			carried = append(carried, "the conversation")
		}
		if len(carried) == 0 {
			return fmt.Errorf("session %s has no pin and no snapshot, and keep_words is off", from.ID)
		}
		agent := transcript.ClientOf(s.Index.Path).Agent
		e.print("Brought over " + joinWithAnd(carried) + ". " + agent + " gets that with your next prompt.")
		e.warnOfPins(s)
		return nil
	})
}

// joinWithAnd writes "a, b and c".
func joinWithAnd(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " and " + items[last]
}
