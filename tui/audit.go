package tui

import (
	"fmt"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/compactgen"
	"clamp/tags"
	"clamp/transcript"
	"clamp/tui/internal/render"
)

// audit is the receipt of the last compaction.
type audit struct {
	pane
	findings []compactgen.Finding
	tally    string
}

func newAudit(t *tab) *audit {
	v := &audit{}
	v.init(t, func(i int) *transcript.Row { return t.RowOf(v.findings[i].Tag) })
	return v
}

func (a *app) sayCompacted() {
	a.say(fmt.Sprintf("The compaction ran. %d shows the receipt.", auditView+1))
}

func (v *audit) settle() tea.Cmd {
	if v.outdated() {
		was := v.row()
		all, err := v.t.Audit()
		v.findings, v.tally = compactgen.Receipt(all), compactgen.Tally(all)
		v.a.failed(err)
		v.resizeAround(len(v.findings), was)
	}
	return v.pane.settle()
}

func (v *audit) keys() []binding { return append(v.pane.keys(), binding{show: "r", hint: "repack"}) }

func (v *audit) draw(width, height int) []string {
	l := listing{title: v.a.In(render.Bold, "Receipt"), empty: "This session has not been compacted yet.", item: v.item}
	if last := v.t.Index.LastCompaction(); last != nil {
		l.title += v.a.In(render.Faint, " · ") + v.a.In(render.Yellow, strings.TrimPrefix(last.Describe(), "compacted "))
		l.intro, l.empty = v.intro, fmt.Sprintf("No row from before it is tagged. %d lists all that was left behind.", lostView+1)
	}
	return v.split(width, height, l)
}

func (v *audit) intro(width int) []string {
	if len(v.findings) == 0 {
		return nil
	}
	lines := v.a.wrapped(render.Plain, v.tally, width)
	if caveat := v.a.wrapped(render.Faint, compactgen.AuditCaveat, width); len(caveat) == 1 {
		lines = append(lines, caveat...)
	}
	return lines
}

func (v *audit) item(i, width int) []string {
	found, ink := v.findings[i], render.Green
	switch {
	case found.Outcome == compactgen.Missing:
		ink = render.Red
	case found.Outcome == compactgen.Dropped:
		ink = render.Faint
	case found.Remark() != "", found.Tag.Kind == tags.Drop:
		ink = render.Yellow
	}
	lines := []string{v.line(i, width, v.a.In(ink, render.Right(string(found.Outcome), len(compactgen.Summarized))))}
	if remark := found.Remark(); remark != "" && !v.a.bare {
		for _, line := range v.a.wrapped(render.Faint, remark, width-5) {
			lines = append(lines, "     "+line)
		}
	}
	return lines
}
