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
	"clamp/transcript/plain"
)

func setupCompact(f *flags) func(*env, []string) error {
	copyIt := f.Bool("copy", false, "put it on the clipboard")
	send := f.Bool("send", false, "run it in the session, through the plugin or tmux, and see that it ran")
	prune := f.Bool("prune", false, "no summary: keep the talk, remove old calls and DROPs (needs the plugin)")
	preview := f.Bool("preview", false, "with --prune, print the context that it would leave, and change nothing")
	pane := f.String("pane", "", "with --send, the pane's `ID`, such as %3")
	wait := f.Bool("wait", false, "with --send, wait while Claude is busy")
	run := withSession(f, func(e *env, s *session.Session, _ []string) error {
		if err := (deliver.Courier{Transcript: s.Index.Path}).CanSteer(); err != nil {
			return err
		}
		if *preview {
			return e.previewPrune(s)
		}
		hooked := install.Active(e.opened.Dirs, s.Project())
		instruction := s.Instruction()
		if hooked {
			instruction = s.BriefInstruction()
		}
		if *prune {
			var err error
			instruction, err = s.PruneInstruction(s.Tags())
			if err != nil {
				return fmt.Errorf("no prune: %w", err)
			}
			e.warn(fmt.Sprintf("a prune frees about %s tokens", plain.Tokens(s.PruneFrees(s.Tags()))))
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
		case *preview && !*prune:
			return usage("--preview goes with --prune")
		case *preview && (*copyIt || *send):
			return usage("--preview changes nothing; leave out --copy and --send")
		case !*send && (*pane != "" || *wait):
			return usage("--pane and --wait go with --send")
		}
		return run(e, args)
	}
}

func (e *env) previewPrune(s *session.Session) error {
	preview, err := s.PreviewPrune()(s.Tags())
	if err != nil {
		return fmt.Errorf("no prune: %w", err)
	}
	e.print(preview.Text)
	freed := plain.Tokens(preview.Frees)
	if now := s.Index.Context; now > preview.Frees {
		freed += " of " + plain.Tokens(now)
	}
	e.warn("a prune would free about " + freed + " tokens, and leave this beside the system prompt, the tools and CLAUDE.md")
	return nil
}

func (e *env) send(s *session.Session, instruction, pane string, wait bool) error {
	courier := deliver.Courier{Server: tmux.Find(e.getenv), Dirs: e.opened.Dirs, Transcript: s.Index.Path}
	route := "through the plugin"
	if pane != "" || !e.opened.Plugin(s.ID).Sends {
		var err error
		pane, err = paneFor(courier, pane)
		if err != nil {
			return err
		}
		route = "to " + pane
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
	e.warn("sent " + route + "; waiting for the compaction")
	done, err := watch.Wait()
	if err == nil {
		e.print(done.Describe())
	}
	return err
}

// paneFor is the pane that the user has named, or else the one that runs the session.
func paneFor(courier deliver.Courier, named string) (string, error) {
	if courier.Server == nil {
		return "", errors.New("--send works only inside tmux, or with the plugin; use --copy")
	}
	if named != "" {
		return named, nil
	}
	targets, err := courier.Targets()
	if err != nil {
		return "", err
	}
	i := slices.IndexFunc(targets, func(t deliver.Target) bool { return t.Ours })
	if i < 0 {
		return "", errors.New("no pane of this tmux server is known to run the session; name one with --pane, or use --copy")
	}
	return targets[i].ID, nil
}
