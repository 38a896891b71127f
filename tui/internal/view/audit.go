package view

import (
	"cmp"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/compactgen"
	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/action"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

// audit says what the last compaction did with the tagged rows and the user's messages.
type audit struct {
	rowView
	report
	reader    backgroundReader
	announced compactionState
}

func newAudit(env Env) View {
	a := &audit{reader: newBackgroundReader(env)}
	a.init(env, func(i int) *transcript.Row { return a.rows[i] })
	return a
}

// report is all that the view shows of a compaction.
type report struct {
	findings []compactgen.Finding
	rows     []*transcript.Row // of the findings
	sizes    string
	words    string // what became of the user's messages
	tally    string // what became of the tagged rows; empty if there were none
}

// readReport is slow. Before any compaction the report is empty.
func readReport(s *session.Session) (r report, err error) {
	last := s.Index.LastCompaction()
	if last == nil {
		return r, nil
	}
	tagged, tagsErr := s.Audit()
	messages, sentence, wordsErr := s.AuditWords()
	r.sizes = describeSizes(last)
	r.words = sentence
	r.findings = compactgen.Receipt(tagged)
	if len(r.findings) > 0 {
		r.tally = "Tagged: " + compactgen.Tally(r.findings) + "."
	}
	for _, message := range messages {
		if s.Tag(message.Tag.ID).Kind == tags.None {
			r.findings = append(r.findings, message)
		}
	}
	place := map[compactgen.Outcome]int{compactgen.Missing: -1, compactgen.Dropped: 1}
	slices.SortStableFunc(r.findings, func(a, b compactgen.Finding) int { return place[a.Outcome] - place[b.Outcome] })
	for _, finding := range r.findings {
		r.rows = append(r.rows, s.RowOf(finding.Tag))
	}
	return r, cmp.Or(tagsErr, wordsErr)
}

func describeSizes(last *transcript.Compaction) string {
	text := "Compacted"
	if last.Pruned() {
		text = "Pruned"
	}
	if last.Before > 0 {
		text += " from " + plain.Tokens(last.Before)
	}
	if last.After > 0 {
		text += " to " + plain.Tokens(last.After)
	}
	if last.Before > 0 || last.After > 0 {
		text += " tokens"
	}
	return text + "."
}

func (a *audit) Sync(bool) action.Action {
	var work action.Action
	if !a.reader.busy && !a.Session.Index.Partial && a.seen.AnyChange(a.Session) {
		work = a.read(func() action.Action { return nil })
	}
	if row := a.Row(); row != nil && row.Bytes() == 0 {
		tag := a.findings[a.Cursor].Tag
		a.showText(cmp.Or(tag.Text, tag.Label))
		return work
	}
	return action.Batch{work, a.SyncDetail()}
}

// read brings the report up to date in the background, and then runs done.
func (a *audit) read(done action.Func) action.Action {
	return a.reader.start(func(s *session.Session) action.Func {
		fresh, err := readReport(s)
		return func() action.Action {
			was := a.Row()
			a.report = fresh
			a.ResizeAround(len(a.rows), was)
			if err != nil {
				return action.Fail(err)
			}
			return done()
		}
	})
}

// MustWait holds the keys that were typed before there was a list.
func (a *audit) MustWait(key tea.KeyMsg) bool {
	return a.reader.busy && a.Count == 0 && (a.Keys().Has(key) || a.TagKeys().Has(key))
}

func (a *audit) TagKeys() widget.KeyMap {
	keys := a.rowView.TagKeys().WithoutHints()
	if a.Count == 0 || a.Zoomed {
		return keys
	}
	return append(keys, widget.Binding{Label: "r", Hint: "send back"}, widget.Binding{Label: "p", Hint: "pin"})
}

func (a *audit) Draw(width, height int) []string {
	listing := widget.Listing{
		Title: a.Theme.Title("Audit", ""),
		Empty: "No compaction yet. After one, this shows which of your messages and tags survived it. " + Keep.Key() + " shows what would come back.",
		Item:  a.item,
	}
	last := a.Session.Index.LastCompaction()
	switch {
	case a.Session.Index.Partial, last != nil && a.sizes == "":
		listing.Empty = "Reading…"
	case last != nil:
		listing.Title = a.Theme.Title("Audit", " · "+describeTime(last))
		listing.Intro = a.intro
		listing.Empty = Lost.Key() + " lists all that left the context."
	}
	return a.DrawSplit(width, height, listing)
}

func describeTime(last *transcript.Compaction) string {
	when := last.Time.Local().Format("15:04")
	if last.Auto {
		return "automatic, at " + when
	}
	return "manual, at " + when
}

func (r report) summary() string {
	return strings.TrimSpace(r.sizes + " " + r.words + " " + r.tally)
}

func (a *audit) intro(width int) []string { return a.Theme.Paragraph(render.Plain, a.summary(), width) }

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
	outcome := render.Right(finding.Word(), len(compactgen.Summarized))
	lines := []string{a.Line(i, width, a.Theme.In(outcomeInk(finding), outcome))}
	add := func(text string, most int) {
		wrapped := render.Wrap(a.Theme.UnlessBare(text, ""), width-len(indent)-2)
		if len(wrapped) > most {
			wrapped[most-1] = render.Cut(strings.Join(wrapped[most-1:], " "), width-len(indent)-2)
			wrapped = wrapped[:most]
		}
		for _, line := range wrapped {
			lines = append(lines, indent+" "+a.Theme.In(render.Faint, line))
		}
	}
	// The summary's sentence is the evidence for a verdict that rests on the summary.
	restsOnSummary := finding.Outcome == compactgen.Summarized || finding.Outcome == compactgen.Missing
	if finding.Sentence != "" && restsOnSummary {
		add("summary: “"+render.WithoutMarks(plain.Line(finding.Sentence))+"”", 2)
	}
	add(finding.Remark(), 1)
	return lines
}
