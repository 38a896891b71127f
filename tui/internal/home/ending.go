package home

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"clamp/compactgen/project"
	"clamp/transcript"
	"clamp/transcript/client"
	"clamp/transcript/plain"
	"clamp/tui/internal/action"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

// ending is where a session stopped, as read for the preview.
type ending struct {
	project.Ending
	answer *render.Document // the last one, made readable
	err    error
}

func (s sessionItem) prepare() action.Action {
	file := s.file
	return s.home.sessions.endings.load(file.Path, file.Size, func() ending {
		read, err := project.EndingOf(file)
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
	request := h.labelled(render.Bold, "You", h.wrapped(tidy(last.Request), width, max(2, view.height/5)))
	if len(request) > 0 {
		request = append(request, gap...)
	}
	work := slices.Concat(gap, s.drawWork(end.Ending, width, max(1, view.height/10)))
	answer := s.drawAnswer(end, width)
	if !view.scrolled {
		answer = h.withoutMiddle(answer, view.height-len(request)-len(work))
	}
	lines := slices.Concat(request, h.labelled(render.Magenta, end.Agent, answer), work, s.drawFacts(width))
	if len(end.Exchanges) > 1 {
		lines = append(append(lines, gap...), h.section("Before that", view.width))
	}
	for _, earlier := range end.Exchanges[1:] {
		lines = slices.Concat(lines, s.drawEarlier(earlier, end.Agent, width), gap)
	}
	return lines
}

// tidy takes the blank lines out of a text that has little room.
func tidy(text string) string {
	lines := slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return strings.TrimSpace(line) == "" })
	return strings.Join(lines, "\n")
}

func (s sessionItem) drawAnswer(end ending, width int) (lines []string) {
	const mostLines = 400
	theme := s.home.Theme
	last := end.Exchanges[0]
	switch {
	case last.Answer == "":
	case theme.Bare:
		lines = []string{"…"}
	default:
		for _, row := range end.answer.Draw(theme.Palette, 0, width, mostLines, "") {
			lines = append(lines, row.Text)
		}
	}
	if last.Outcome != "" && s.state() != client.Working {
		lines = append(lines, s.home.inked(render.Yellow, render.Wrap(last.Outcome, width))...)
	}
	return lines
}

// withoutMiddle keeps an answer's start, which has the result, and its end, which has the next step.
func (h *Home) withoutMiddle(lines []string, height int) []string {
	const leastForBothEnds = 4
	if len(lines) <= height {
		return lines
	}
	lines = slices.DeleteFunc(lines, func(line string) bool { return strings.TrimSpace(line) == "" })
	height = max(2, height)
	if len(lines) <= height {
		return lines
	}
	tail := 0
	if height >= leastForBothEnds {
		tail = height / 3
	}
	head := height - tail - 1
	note := h.Theme.In(render.Faint, "… "+strconv.Itoa(len(lines)-head-tail)+" more lines (Shift-↓)")
	return slices.Concat(lines[:head], []string{note}, lines[len(lines)-tail:])
}

func (s sessionItem) drawWork(end project.Ending, width, linesEach int) []string {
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
	var names []string
	for _, path := range paths {
		names = append(names, path[strings.LastIndexAny(path, `/\`)+1:])
	}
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

func (s sessionItem) drawFacts(width int) []string {
	const idLength = 8 // enough for --session
	h := s.home
	d := s.known()
	size := ""
	if d.Context > 0 {
		size = plain.Tokens(d.Context) + " of " + plain.Tokens(s.limit().Goal()) + " tokens"
	}
	place := ""
	if d.place() != "" {
		place = "in " + d.place()
	}
	id := []rune(plain.Line(s.id))
	names := joinFacts(d.Branch, place, string(id[:min(len(id), idLength)]))
	facts := joinFacts(size, h.Theme.UnlessBare(names, ""))
	return h.labelled(render.Faint, "Session", h.inked(render.Faint, render.Wrap(facts, width)))
}

func (s sessionItem) drawEarlier(exchange project.Exchange, agent string, width int) []string {
	const linesEach = 2
	h := s.home
	brief := func(text string) []string {
		return h.wrapped(render.WithoutMarks(plain.Line(plain.Clip(text, 2*linesEach*width))), width, linesEach)
	}
	return slices.Concat(
		h.labelled(render.Bold, "You", brief(exchange.Request)),
		h.labelled(render.Magenta, agent, h.inked(render.Faint, brief(cmp.Or(exchange.Outcome, exchange.Answer)))),
	)
}
