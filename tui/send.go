package tui

import (
	"context"
	"errors"

	"clamp/compactgen"
	"clamp/compactgen/deliver"
	"clamp/tags"
	"clamp/tui/internal/action"
	"clamp/tui/internal/dialog"
	"clamp/tui/internal/render"
	"clamp/tui/internal/view"
)

var (
	compactionSent = action.Say("Sent. Watching for the compaction…")
	compactionRan  = action.Say("The compaction ran. " + view.Lost.Key() + " shows the receipt.")
)

func (a *app) courier() deliver.Courier {
	return deliver.Courier{Server: a.server, Dirs: a.workspace.Dirs, Transcript: a.tab.Index.Path}
}

// instructionFor is what follows /compact for some of a session's tags. With
// the hooks, which restore the pins, it says as little as will do.
func (t *tab) instructionFor(chosen []tags.Tag, hooked bool) string {
	instruction := compactgen.Instruction(chosen)
	if hooked {
		instruction = t.BriefInstructionFor(chosen)
	}
	if instruction == "" && len(chosen) < t.Totals().Tags {
		// A hook would steer a plain /compact by every tag, but it leaves clamp's own words alone.
		return "Summarize everything else aggressively."
	}
	return instruction
}

// openCompact shows the dialog whose result is a dialog.Send.
func (a *app) openCompact() action.Action {
	if err := a.courier().CanSteer(); err != nil {
		return dialog.Read(a.theme, "Nothing is sent", func(int) *render.Document { return render.TextDocument(err.Error() + ".") })
	}
	a.pollStore() // a tag from another process must not wait for the next tick
	t := a.tab
	hooked := a.HooksActive(t.Folder)
	options := dialog.CompactOptions{
		Theme:       a.theme,
		Session:     t.Session,
		Draft:       &t.draft,
		Instruction: func(chosen []tags.Tag) string { return t.instructionFor(chosen, hooked) },
		Plugin:      a.workspace.Plugin(t.ID),
	}
	if a.Guide != nil {
		return dialog.Compact(options)
	}
	clipboard := deliver.Clipboard{Getenv: a.workspace.Getenv, Terminal: a.terminal}
	options.Copy = func(instruction string) func() string {
		byHook := t.Steers(instruction) && hooked
		return func() string { return clipboard.Copy(instruction, byHook).Advice }
	}
	if a.server != nil && !a.NoTmux && !options.Plugin.Sends {
		options.Panes = a.courier().Targets
	}
	return dialog.Compact(options)
}

func (a *app) send(request dialog.Send) action.Action {
	if a.Guide != nil {
		a.Guide.Compact(request.Instruction)
		return nil
	}
	courier := a.courier()
	from := a.tab
	work := action.Background(func() action.Func {
		watch, err := courier.Send(request.Pane, request.Instruction)
		return func() action.Action {
			if refusal, refused := errors.AsType[deliver.Refusal](err); refused {
				return a.refused(request, from, refusal.Verdict)
			}
			return watchFor(watch, err)
		}
	})
	return action.Batch{action.Say("Sending…"), work}
}

// refused offers a way on, unless the user has turned to something else meanwhile.
func (a *app) refused(request dialog.Send, from *tab, verdict deliver.Verdict) action.Action {
	notSent := action.Warn("Not sent: " + string(verdict) + ".")
	switch {
	case a.tab != from || a.focusedView() == nil:
		return notSent
	case verdict == deliver.Busy:
		wait := sendWhenIdle{request: request}
		return action.Batch{action.Notice{}, dialog.Confirm(a.theme, "Claude is busy. Wait, and send when it is idle?", wait)}
	}
	return action.Batch{dialog.Open{Dialog: request.Dialog}, notSent}
}

// sendWhenIdle is the result of a yes to waiting for Claude.
type sendWhenIdle struct {
	action.Marker
	request dialog.Send
}

func (a *app) waitAndSend(request dialog.Send) action.Background {
	a.cancelWaiting()
	ctx, cancel := context.WithCancel(context.Background())
	a.stopWaiting = cancel
	courier := a.courier()
	return func() action.Func {
		watch, err := courier.SendWhenIdle(ctx, request.Pane, request.Instruction)
		return func() action.Action {
			cancelled := ctx.Err() != nil
			if !cancelled {
				a.cancelWaiting()
			} else if watch == nil {
				return nil
			}
			return watchFor(watch, err)
		}
	}
}

func (a *app) cancelWaiting() {
	if a.stopWaiting != nil {
		a.stopWaiting()
		a.stopWaiting = nil
	}
}

// watchFor says "sent", and only once the transcript shows it, "compacted".
func watchFor(watch *deliver.Watch, err error) action.Action {
	if err != nil {
		return action.Fail(err)
	}
	work := action.Background(func() action.Func {
		if _, err := watch.Wait(); err != nil {
			return action.Return(action.Fail(err))
		}
		return action.Return(compactionRan)
	})
	return action.Batch{compactionSent, work}
}
