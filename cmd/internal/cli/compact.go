package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"clamp/cmd/internal/install"
	"clamp/compactgen"
	"clamp/compactgen/deliver"
	"clamp/compactgen/session"
	"clamp/tmux"
)

func setupCompact(f *flags) func(*env, []string) error {
	copyIt := f.Bool("copy", false, "put it on the clipboard")
	send := f.Bool("send", false, "type it into the session's tmux pane, and see that it ran")
	pane := f.String("pane", "", "with --send, the pane's `ID`, such as %3")
	wait := f.Bool("wait", false, "with --send, wait while Claude is busy")
	run := withSession(f, func(e *env, s *session.Session, _ []string) error {
		hooked := install.Active(e.opened.Dirs, s.Project())
		instruction := s.Instruction()
		if hooked {
			instruction = s.BriefInstruction()
		}
		switch {
		case instruction == "":
			return errors.New(s.WhyNoInstruction())
		case *send:
			return e.send(s, instruction, *pane, *wait)
		case *copyIt:
			clipboard := deliver.Clipboard{Getenv: e.getenv}
			if isTerminal(e.stderr) {
				clipboard.Terminal = e.stderr
			}
			copied := clipboard.Copy(instruction, hooked && s.Steers(instruction))
			e.print(copied.Text)
			e.warn(copied.Advice)
		default:
			e.print(compactgen.Command + instruction)
		}
		return nil
	})
	return func(e *env, args []string) error {
		switch {
		case *copyIt && *send:
			return usage("use --copy or --send, not both")
		case !*send && (*pane != "" || *wait):
			return usage("--pane and --wait go with --send")
		}
		return run(e, args)
	}
}

func (e *env) send(s *session.Session, instruction, pane string, wait bool) error {
	courier := deliver.Courier{Server: tmux.Find(e.getenv), Dirs: e.opened.Dirs, Transcript: s.Index.Path}
	if courier.Server == nil {
		return errors.New("--send works only inside tmux; use --copy")
	}
	if pane == "" {
		targets, err := courier.Targets()
		if err != nil {
			return err
		}
		i := slices.IndexFunc(targets, func(t deliver.Target) bool { return t.Ours })
		if i < 0 {
			return errors.New("no pane of this tmux server is known to run the session; name one with --pane, or use --copy")
		}
		pane = targets[i].ID
	}
	watch, err := courier.Send(pane, instruction)
	if errors.Is(err, deliver.Refusal{Verdict: deliver.Busy}) {
		if !wait {
			return fmt.Errorf("%w; --wait sends it when Claude is idle", err)
		}
		watch, err = courier.SendWhenIdle(context.Background(), pane, instruction)
	}
	if err != nil {
		return err
	}
	e.warn("sent to " + pane + "; waiting for the compaction")
	done, err := watch.Wait()
	if err == nil {
		e.print(done.Describe())
	}
	return err
}
