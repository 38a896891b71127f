package home

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"clamp/compactgen/project"
	"clamp/compactgen/session"
	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/action"
	"clamp/tui/internal/dialog"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

// Take asks the app to take a hit into the session that the user works in.
type Take struct {
	action.Marker
	Hit     transcript.Hit
	Content session.Content
	As      Use
	Newest  string // the transcript that gets it if the user works in none
}

// Use is what becomes of a hit that is taken.
type Use int

// The uses.
const (
	Pinned Use = iota
	SentBack
)

// hitItem is a row that the search has found.
type hitItem struct {
	home *Home
	*transcript.Hit
}

// surroundings are a hit's row and its neighbours, as read for the preview.
type surroundings struct {
	project.Surroundings
	err error
}

func (i hitItem) key() string { return i.Session.Path + " " + i.Row.ID }

func (i hitItem) heading() string {
	if i.home.sessions.search.answered.mine {
		return "In your words"
	}
	return "In what was said"
}

func (i hitItem) when() time.Time { return cmp.Or(i.Row.Time, i.Session.Modified) }

// found is the words that matched, folded, the longest first.
func (i hitItem) found() (words []string) {
	for _, match := range i.Matches {
		words = append(words, transcript.Fold(i.Snippet[match[0]:match[1]]))
	}
	slices.SortFunc(words, func(a, b string) int { return len(b) - len(a) })
	return words
}

// speaker says who a row of the hit's transcript came from.
func (i hitItem) speaker(row *transcript.Row) (render.Ink, string) {
	if i.Subagent && row.Kind != transcript.Tool {
		return render.Faint, "Agent"
	}
	return widget.SpeakerInk(row), i.home.Theme.ShortRowName(row)
}

func (i hitItem) line(width int, at position) string {
	h := i.home
	ink, who := i.speaker(i.Row)
	left := h.Theme.In(ink, render.Fit(who, labelWidth-1))
	right := h.Theme.In(render.Faint, render.Right(h.sessions.calendar.short(i.when()), whenWidth))
	room := width - render.Width(left+right)
	text := render.Fit(h.Theme.UnlessBare(i.fromFirstMatch(room), string(i.Row.Kind)), room)
	if at == underCursor {
		return left + h.Theme.In(render.Selected, text) + right
	}
	return left + h.marked(render.Plain, text, i.found()) + right
}

// fromFirstMatch leaves out as much of the snippet's start as it takes to bring the matches into a width.
func (i hitItem) fromFirstMatch(width int) string {
	if len(i.Matches) == 0 || render.Width(i.Snippet[:i.Matches[len(i.Matches)-1][1]]) < width {
		return render.WithoutMarks(i.Snippet)
	}
	start := i.Matches[0][0]
	lead := i.Snippet[:start]
	if render.Width(lead) > width/4 {
		lead = render.FitEnd(lead, width/4)
		if _, wholeWords, cut := strings.Cut(lead, " "); cut {
			lead = "…" + wholeWords
		}
	}
	return render.WithoutMarks(lead + i.Snippet[start:])
}

func (i hitItem) prepare() action.Action {
	hit := *i.Hit
	return i.home.sessions.search.surroundings.load(i.key()+i.Snippet, 0, func() surroundings {
		around, err := project.Around(hit)
		return surroundings{Surroundings: around, err: err}
	})
}

func (i hitItem) preview(view viewport) widget.Panel {
	h := i.home
	title := cmp.Or(i.Title, plain.Line(i.Session.ID()))
	if e := h.catalog.byID[i.Session.ID()]; e != nil && e.details != nil {
		title = e.title()
	}
	panel := widget.Panel{Title: h.Theme.UnlessBare(title, "session"), Status: widget.When(i.when(), h.Workspace.Now())}
	around, ready := h.sessions.search.surroundings.get(i.key() + i.Snippet)
	switch {
	case !ready:
	case around.err != nil:
		panel.Lines = h.problem(around.err, view)
	default:
		panel.Lines = i.drawAround(around.Surroundings, view)
	}
	return panel
}

// drawAround gives the rows before the hit a third of the height, and the hit itself at least a half.
func (i hitItem) drawAround(around project.Surroundings, view viewport) (lines []string) {
	for _, neighbour := range slices.Backward(around.Before) {
		drawn := i.drawNeighbour(neighbour, view)
		if len(lines)+len(drawn) > view.height/3 {
			break
		}
		lines = append(drawn, lines...)
	}
	var after []string
	for _, neighbour := range around.After {
		after = append(after, i.drawNeighbour(neighbour, view)...)
	}
	room := max(view.height/2, view.height-len(lines)-len(after))
	return slices.Concat(lines, i.drawOwn(around.Text, view.textWidth(), room), after)
}

func (i hitItem) drawNeighbour(neighbour project.Neighbour, view viewport) []string {
	h := i.home
	width := view.textWidth()
	ink, who := i.speaker(neighbour.Row)
	lines := []string{h.Theme.UnlessBare(widget.Label(neighbour.Row, width), "…")}
	if neighbour.Text != "" {
		const linesPerRow = 8
		lines = h.wrapped(render.WithoutMarks(plain.Line(neighbour.Text)), width, max(1, view.height/linesPerRow))
	}
	return h.labelled(ink, who, h.inked(render.Faint, lines))
}

// drawOwn is the part of the hit's text that has most of the matches, with the cursor's mark beside it.
func (i hitItem) drawOwn(text string, width, height int) []string {
	h := i.home
	all := render.Wrap(h.Theme.UnlessBare(text, "…"), width)
	all = slices.DeleteFunc(all, func(line string) bool { return strings.TrimSpace(line) == "" })
	words := i.found()
	first := max(0, min(bestLine(all, words)-height/3, len(all)-height))
	lines := render.FirstLines(all[first:], height, width)
	for n, line := range lines {
		lines[n] = h.marked(render.Plain, line, words)
	}
	ink, who := i.speaker(i.Row)
	lines = h.labelled(ink, who, lines)
	for n, line := range lines {
		lines[n] = h.Theme.CursorMark(true) + strings.TrimPrefix(line, " ")
	}
	return lines
}

// bestLine is the first of the lines that have the most of some words.
func bestLine(lines, words []string) (best int) {
	most := 0
	for n, line := range lines {
		line = transcript.Fold(line)
		count := 0
		for _, word := range words {
			if strings.Contains(line, word) {
				count++
			}
		}
		if count > most {
			best = n
			most = count
		}
	}
	return best
}

func (i hitItem) keys() widget.KeyMap {
	keys := widget.KeyMap{
		{Keys: "enter", Label: "Enter", Hint: "open", Do: i.open},
		{Keys: "ctrl+p", Label: "Ctrl-P", Hint: "pin", Do: func() action.Action { return i.take(Pinned) }},
		{Keys: "ctrl+t", Label: "Ctrl-T", Hint: "send back", Do: func() action.Action { return i.take(SentBack) }},
	}
	for _, key := range i.home.launchKeys(i.Session) {
		key.Spare = true
		keys = append(keys, key)
	}
	return keys
}

// open reads a subagent's row on a page of its own, since no session lists it.
func (i hitItem) open() action.Action {
	if !i.Subagent {
		return Chosen{Path: i.Session.Path, RowID: i.Row.ID}
	}
	theme := i.home.Theme
	return i.withBody(func(body transcript.Body) action.Action {
		return dialog.ReadText(theme, "From a subagent", body.Text())
	})
}

func (i hitItem) take(use Use) action.Action {
	request := Take{Hit: *i.Hit, As: use, Newest: i.Session.Path}
	key := transcript.ProjectKey(i.Project)
	inProject := func(e *entry) bool { return e.known().key == key }
	if n := slices.IndexFunc(i.home.catalog.entries, inProject); n >= 0 {
		request.Newest = i.home.catalog.entries[n].file.Path
	}
	return i.withBody(func(body transcript.Body) action.Action {
		request.Content = session.ContentOf(request.Hit.Row, body)
		return request
	})
}

// withBody reads the hit's text and makes an action of it, both in the background.
func (i hitItem) withBody(makeAction func(transcript.Body) action.Action) action.Background {
	return func() action.Func {
		body, err := i.Body()
		if err != nil {
			return action.Return(action.Fail(err))
		}
		return action.Return(makeAction(body))
	}
}
