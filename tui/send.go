package tui

import (
	"context"
	"errors"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/compactgen/deliver"
)

func (c *composer) send() tea.Cmd {
	a := c.a
	c.sendOnList = false
	switch {
	case a.Guide != nil:
		a.Guide.Compact(c.instruction)
	case c.courier.Server == nil:
	case !c.listed:
		c.sendOnList = true
		return nil
	case len(c.targets) == 0:
		a.warn("There is no other tmux pane. Paste it instead.")
		return nil
	default:
		return c.sendTo(c.targets[c.panes.cursor].ID)
	}
	a.closeDialog()
	return nil
}

func (c *composer) sendTo(pane string) tea.Cmd {
	a := c.a
	a.closeDialog()
	a.say("Sending…")
	return func() tea.Msg {
		watch, err := c.courier.Send(pane, c.instruction)
		return step(func() tea.Cmd {
			var refusal deliver.Refusal
			switch {
			case !errors.As(err, &refusal):
				return c.report(watch, err)
			case refusal.Verdict == deliver.Busy:
				a.notice = notice{}
				a.dialog = &question{a, "Claude is busy. Wait, and send when it is idle?", func() tea.Cmd { return c.sendWhenIdle(pane) }}
			default:
				a.dialog = c
				a.warn("Not sent: " + string(refusal.Verdict) + ".")
			}
			return nil
		})
	}
}

func (c *composer) sendWhenIdle(pane string) tea.Cmd {
	if c.a.stopWaiting != nil {
		c.a.stopWaiting()
	}
	ctx, cancel := context.WithCancel(context.Background())
	c.a.stopWaiting = func() {
		cancel()
		c.a.stopWaiting = nil
	}
	return func() tea.Msg {
		watch, err := c.courier.SendWhenIdle(ctx, pane, c.instruction)
		return step(func() tea.Cmd {
			if ctx.Err() == nil {
				c.a.stopWaiting()
			} else if watch == nil {
				return nil
			}
			return c.report(watch, err)
		})
	}
}

// report says "sent", and only once the transcript shows it, "compacted".
func (c *composer) report(watch *deliver.Watch, err error) tea.Cmd {
	a := c.a
	if a.failed(err) {
		return nil
	}
	a.say("Sent. Watching for the compaction…")
	return func() tea.Msg {
		_, err := watch.Wait()
		return step(just(func() {
			if !a.failed(err) {
				a.sayCompacted()
			}
		}))
	}
}
