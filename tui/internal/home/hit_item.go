package home

import (
	"cmp"
	"slices"
	"time"

	"clamp/compactgen/session"
	"clamp/transcript"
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

func (i hitItem) key() string { return i.Session.Path + " " + i.Row.ID }

func (i hitItem) heading() string {
	switch {
	case i.Near:
		return "Near hits: no row has all of that"
	case i.home.sessions.search.answered.mine:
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
		lead = fromWordStart(render.FitEnd(lead, width/4))
	}
	return render.WithoutMarks(lead + i.Snippet[start:])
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
		return Chosen{Path: i.Session.Path, RowID: i.Row.ID, Detour: true}
	}
	theme := i.home.Theme
	return i.withBody(func(body transcript.Body) action.Action {
		return dialog.ReadText(theme, "From a subagent", body.Text())
	})
}

func (i hitItem) take(use Use) action.Action {
	request := Take{Hit: *i.Hit, As: use, Newest: i.Session.Path}
	key := i.home.projectOf(i.Session)
	inProject := func(e *entry) bool { return !i.home.listsProjects() || e.known().key == key }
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
