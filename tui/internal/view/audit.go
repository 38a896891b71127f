package view

import (
	"strings"

	"clamp/compactgen"
	"clamp/tags"
	"clamp/transcript"
	"clamp/tui/internal/action"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

// audit is the receipt of the last compaction.
type audit struct {
	rowView
	findings []compactgen.Finding
	tally    string
}

func newAudit(env Env) View {
	a := &audit{}
	a.init(env, func(i int) *transcript.Row { return a.Session.RowOf(a.findings[i].Tag) })
	return a
}

func (a *audit) Sync(bool) action.Action {
	if !a.seen.AnyChange(a.Session) {
		return a.SyncDetail()
	}
	was := a.Row()
	all, err := a.Session.Audit()
	a.findings = compactgen.Receipt(all)
	a.tally = compactgen.Tally(all)
	a.ResizeAround(len(a.findings), was)
	return action.Batch{action.Fail(err), a.SyncDetail()}
}

func (a *audit) Keys() widget.KeyMap {
	return append(a.rowView.Keys(), widget.Binding{Label: "r", Hint: "repack"})
}

func (a *audit) Draw(width, height int) []string {
	theme := a.Theme
	listing := widget.Listing{
		Title: theme.In(render.Bold, "Receipt"),
		Empty: "This session has not been compacted yet.",
		Item:  a.item,
	}
	if last := a.Session.Index.LastCompaction(); last != nil {
		listing.Title += theme.In(render.Faint, " · ") + theme.In(render.Yellow, strings.TrimPrefix(last.Describe(), "compacted "))
		listing.Intro = a.intro
		listing.Empty = "No row from before it is tagged. " + Lost.Key() + " lists all that was left behind."
	}
	return a.DrawSplit(width, height, listing)
}

func (a *audit) intro(width int) []string {
	if len(a.findings) == 0 {
		return nil
	}
	lines := a.Theme.Paragraph(render.Plain, a.tally, width)
	if caveat := a.Theme.Paragraph(render.Faint, compactgen.AuditCaveat, width); len(caveat) == 1 {
		lines = append(lines, caveat...)
	}
	return lines
}

func outcomeInk(finding compactgen.Finding) render.Ink {
	switch {
	case finding.Outcome == compactgen.Missing:
		return render.Red
	case finding.Outcome == compactgen.Dropped:
		return render.Faint
	case finding.Remark() != "", finding.Tag.Kind == tags.Drop:
		return render.Yellow
	}
	return render.Green
}

func (a *audit) item(i, width int) []string {
	const indent = "     "
	finding := a.findings[i]
	outcome := render.Right(string(finding.Outcome), len(compactgen.Summarized))
	lines := []string{a.Line(i, width, a.Theme.In(outcomeInk(finding), outcome))}
	for _, line := range a.Theme.Paragraph(render.Faint, a.Theme.UnlessBare(finding.Remark(), ""), width-len(indent)) {
		lines = append(lines, indent+line)
	}
	return lines
}
