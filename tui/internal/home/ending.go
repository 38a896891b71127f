package home

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"clamp/compactgen/session"
	"clamp/transcript"
	"clamp/transcript/client"
	"clamp/transcript/plain"
	"clamp/tui/internal/action"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

// ending is where a session stopped, as read for the preview.
type ending struct {
	session.Ending
	answer *render.Document // the last one, made readable
	err    error
}

func (s sessionItem) prepare() action.Action {
	file := s.file
	return s.home.sessions.endings.load(file.Path, file.Size, func() ending {
		read, err := session.EndingOf(file)
		if len(read.Exchanges) == 0 {
			return ending{err: err}
		}
		markdown := transcript.Section{Text: read.Exchanges[0].Answer, Style: transcript.Markdown}
		answer := render.NewDocument(transcript.Body{Sections: []transcript.Section{markdown}})
		return ending{Ending: read, answer: answer.Readable(render.Call{}).Coloured()}
	})
}

func (s sessionItem) preview(view viewport) widget.Panel {
	h := s.home
	panel := widget.Panel{
		Title:  h.Theme.UnlessBare(s.title(), "session"),
		Status: widget.When(s.file.Modified, h.Workspace.Now()),
	}
	end, ready := h.sessions.endings.get(s.file.Path)
	switch {
	case !ready:
	case end.err != nil:
		panel.Lines = h.problem(end.err, view)
	case len(end.Exchanges) == 0:
		panel.Lines = h.Theme.Paragraph(render.Faint, "Nothing has been said in this session.", view.width)
	default:
		panel.Lines = s.drawEnding(end, view)
	}
	return panel
}

func (h *Home) problem(err error, view viewport) []string {
	return h.Theme.Paragraph(render.Red, h.Theme.UnlessBare(plain.Line(err.Error()), "It cannot be read."), view.width)
}

// drawEnding fits the last exchange and the work into the height. What came before follows, the newest first.
func (s sessionItem) drawEnding(end ending, view viewport) []string {
	const heightForGaps = 20
	h := s.home
	width := view.textWidth()
	last := end.Exchanges[0]
	var gap []string
	if view.height >= heightForGaps {
		gap = []string{""}
	}
	request := h.labelled(render.Bold, "You", h.bothEnds(last.Request, width, max(2, view.height/5)))
	if len(request) > 0 {
		request = append(request, gap...)
	}
	work := slices.Concat(gap, s.drawWork(end.Ending, width, max(1, view.height/10)))
	outcome := s.drawOutcome(end.Ending, width)
	paragraphs := s.drawAnswer(end, width)
	answer := slices.Concat(paragraphs...)
	if room := view.height - len(request) - len(work) - len(outcome); len(answer) > room && !view.scrolled {
		answer = h.withoutMiddle(paragraphs, max(2, room))
	}
	answer = append(answer, outcome...)
	lines := slices.Concat(request, h.labelled(render.Magenta, s.client().Agent, answer), work, s.drawFacts(width))
	if len(end.Exchanges) > 1 {
		lines = append(append(lines, gap...), h.section("Before that", view.width))
	}
	for _, earlier := range end.Exchanges[1:] {
		lines = slices.Concat(lines, s.drawEarlier(earlier, width), gap)
	}
	return lines
}

// drawAnswer lays the last answer out, with the lines of each paragraph or list item together.
func (s sessionItem) drawAnswer(end ending, width int) (paragraphs [][]string) {
	const mostLines = 1000
	theme := s.home.Theme
	text := end.answer.Text()
	switch {
	case text == "":
		return nil
	case theme.Bare:
		return [][]string{{"…"}}
	}
	for _, row := range end.answer.Draw(theme.Palette, 0, width, mostLines, "") {
		if row.Start == 0 || text[row.Start-1] == '\n' {
			paragraphs = append(paragraphs, nil)
		}
		last := &paragraphs[len(paragraphs)-1]
		*last = append(*last, row.Text)
	}
	return paragraphs
}

// drawOutcome does not call a turn unfinished while the client is still in it.
func (s sessionItem) drawOutcome(end session.Ending, width int) []string {
	const mostLines = 2
	h := s.home
	call := "."
	if end.Pending != "" && !h.Theme.Bare {
		call = ": " + end.Pending
	}
	lines := func(ink render.Ink, text string) []string {
		return h.inked(ink, render.FirstLines(render.Wrap(text, width), mostLines, width))
	}
	switch s.state() {
	case client.Working:
		return lines(render.Faint, "Working"+call)
	case client.NeedsYou:
		return lines(render.Yellow, "Waiting for you"+call)
	}
	return lines(render.Yellow, end.Exchanges[0].Outcome)
}

func (s sessionItem) drawWork(end session.Ending, width, linesEach int) []string {
	h := s.home
	var commits []string
	for _, commit := range end.Commits[:min(len(end.Commits), linesEach)] {
		commits = append(commits, render.Cut(h.Theme.UnlessBare(commit, "…"), width))
	}
	return slices.Concat(
		h.labelled(render.Blue, "Edited", h.fileList(end.Edited, width, linesEach)),
		h.labelled(render.Blue, "Commit", commits),
	)
}

// fileList names as many files as fit, by their paths if all do, and counts the rest.
func (h *Home) fileList(paths []string, width, height int) []string {
	if h.Theme.Bare && len(paths) > 0 {
		return []string{plain.Count(len(paths), "file")}
	}
	if lines := render.Wrap(strings.Join(paths, ", "), width); len(lines) <= height {
		return lines
	}
	names := shortNames(paths)
	for shown := len(names); ; shown-- {
		text := strings.Join(names[:shown], ", ")
		if shown < len(names) {
			text += " +" + strconv.Itoa(len(names)-shown)
		}
		if lines := render.Wrap(text, width); len(lines) <= height || shown == 1 {
			return render.FirstLines(lines, height, width)
		}
	}
}

// shortNames leaves out the folders, but for the last one where two files have one name.
func shortNames(paths []string) []string {
	count := map[string]int{}
	for _, path := range paths {
		count[filepath.Base(path)]++
	}
	names := make([]string, len(paths))
	for i, path := range paths {
		names[i] = filepath.Base(path)
		if count[names[i]] > 1 {
			names[i] = filepath.Join(filepath.Base(filepath.Dir(path)), names[i])
		}
	}
	return names
}

func (s sessionItem) drawFacts(width int) []string {
	h := s.home
	d := s.known()
	size := ""
	switch {
	case transcript.IsKept(s.file.Path):
		size = "a recap that clamp kept; " + s.client().Title + " has deleted the rest"
	case d.Context > 0:
		size = plain.Tokens(d.Context) + " of " + plain.Tokens(s.limit().Goal()) + " tokens"
	}
	place := ""
	if d.place() != "" {
		place = "in " + d.place()
	}
	names := joinFacts(d.Branch, place, plain.Line(transcript.ShortID(s.id)))
	facts := joinFacts(size, h.Theme.UnlessBare(names, ""))
	return h.labelled(render.Faint, "Session", h.inked(render.Faint, render.Wrap(facts, width)))
}

func (s sessionItem) drawEarlier(exchange session.Exchange, width int) []string {
	const linesEach = 2
	h := s.home
	brief := func(text string) []string {
		return h.wrapped(render.WithoutMarks(plain.Line(plain.Clip(text, 2*linesEach*width))), width, linesEach)
	}
	return slices.Concat(
		h.labelled(render.Bold, "You", brief(exchange.Request)),
		h.labelled(render.Magenta, s.client().Agent, h.inked(render.Faint, brief(cmp.Or(exchange.Outcome, exchange.Answer)))),
	)
}
