package view

import (
	"strconv"
	"strings"

	"clamp/compactgen"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

func (r *receipt) Draw(width, height int) []string {
	listing := widget.Listing{
		Title:   r.Theme.TitleWithin("Lost", " · "+describeCompaction(r.Session.Index.LastCompaction(), r.env.Now()), widget.ListWidth(width)),
		Intro:   r.intro,
		Empty:   "o lists all that left the context.",
		Item:    r.item,
		Remarks: r.evidence(),
		Around:  r.around,
		Beneath: r.chart(),
	}
	if r.Session.Index.Partial || r.sizes == "" {
		listing.Empty = "Reading…"
	}
	return r.DrawSplit(width, height, listing)
}

func (r *receipt) intro(width int) []string {
	return r.Theme.Paragraph(render.Plain, strings.TrimSpace(r.words+" "+r.tally), width)
}

func outcomeInk(finding compactgen.Finding) render.Ink {
	switch finding.Outcome {
	case compactgen.Missing:
		return render.Red
	case compactgen.Summarized, compactgen.Restored, compactgen.Kept:
		return render.Green
	}
	return render.Faint
}

// item has a heading above the first finding with each outcome, so that no line has to repeat it.
func (r *receipt) item(i, width int) []string {
	finding := r.findings[i]
	cells := r.RowCells(i)
	switch {
	case isLostPoint(finding):
		cells.Warnings += " key point"
		cells.Label = func(int) string {
			return r.Theme.UnlessBare(render.WithoutMarks(plain.Line(finding.Tag.Excerpt)), "…")
		}
	case finding.Shortened && finding.Tag.RowKind != transcript.Reply, finding.Shortened && finding.Tag.Kind != tags.None:
		// Most conclusions come back as their point, so that is no news.
		cells.Warnings += " shortened"
	case finding.Tag.Kind == tags.Drop && finding.Outcome == compactgen.Summarized:
		cells.Warnings += " still there"
	}
	lines := r.DrawCells(i, width, cells)
	if i > 0 && r.findings[i-1].Word() == finding.Word() {
		return lines
	}
	heading := r.Theme.In(outcomeInk(finding), finding.Word()) + r.Theme.In(render.Faint, " · "+strconv.Itoa(r.counts[finding.Word()]))
	return append([]string{r.Theme.Rule(heading, width)}, lines...)
}

// evidence is what the verdict on the row under the cursor rests on.
func (r *receipt) evidence() (remarks []render.Passage) {
	if r.Count == 0 || r.Theme.Bare {
		return nil
	}
	finding := r.findings[r.Cursor]
	if remark := finding.Remark(); remark != "" {
		remarks = append(remarks, render.Passage{Ink: outcomeInk(finding), Text: finding.Word() + " · " + remark})
	}
	restsOnSummary := finding.Outcome == compactgen.Summarized || finding.Outcome == compactgen.Missing
	if finding.Sentence != "" && restsOnSummary {
		sentence := widget.Quote(render.WithoutMarks(plain.Line(finding.Sentence)))
		remarks = append(remarks, render.Passage{Ink: render.Faint, Text: "The summary says " + sentence})
	}
	return remarks
}
