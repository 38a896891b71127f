package view

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"clamp/compactgen"
	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/tags/snapshot"
	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/render"
)

// keptKind is what an item of the Keep view stands for.
type keptKind int

const (
	keptPin keptKind = iota
	keptSnapshot
	keptFocus
	keptMessage // with the rest of its exchange
	keptWork    // the list of files, or of commands
)

// The fits of items that the plan has no text for.
const (
	fitRepeat  compactgen.Fit = "repeat"
	fitInRules compactgen.Fit = "in rules"
	fitDropped compactgen.Fit = "dropped"
)

// keptItem is one line of the Keep view.
type keptItem struct {
	kind keptKind
	row  *transcript.Row // made up for a snapshot or a list
	tag  tags.Tag
	pin  session.Pin // of keptPin
	fit  compactgen.Fit
	text string // whole
	line string // the start of text, on one line
	time time.Time

	// These are of keptMessage.
	exchange  *render.Document // as it comes back; nil if none of it does
	tokens    int              // of that text
	answer    *transcript.Row  // nil if there is none
	hasAnswer bool             // some of what the agent said comes back
}

func (it keptItem) isRow() bool { return it.kind != keptSnapshot && it.kind != keptWork }

// keepList is a restore plan as the Keep view lists it.
type keepList struct {
	plan   session.Plan
	items  []keptItem
	tokens int
	// needsWords says that some messages are from before a fork, which only the session's own reading of them can tag.
	needsWords bool
}

// readKeepList is slow. With an error it still has all that could be read.
func readKeepList(s *session.Session) (keepList, error) {
	plan, err := s.Plan()
	list := keepList{plan: plan, tokens: transcript.Estimate(plan.Text())}
	list.addPins(s)
	list.addSnapshot(s)
	for _, item := range plan.Part("focus").Items {
		tag := s.Tag(item.ID)
		list.add(keptItem{kind: keptFocus, row: s.RowOf(tag), tag: tag, fit: compactgen.Fit(item.Fit), text: item.Text, time: item.Time})
	}
	list.addMessages(s)
	words := plan.Part("words")
	list.addWork("Files", words.Files, filepath.Base)
	list.addWork("Shell", words.Commands, plain.Line)
	return list, err
}

func (l *keepList) add(it keptItem) {
	const longestLine = 300
	it.line = plain.Line(plain.Clip(cmp.Or(it.line, it.text, it.row.Label), longestLine))
	it.tokens = cmp.Or(it.tokens, transcript.Estimate(it.text))
	l.items = append(l.items, it)
}

func (l *keepList) addPins(s *session.Session) {
	fits := map[string]compactgen.Fit{}
	for _, item := range l.plan.Part("pins").Items {
		fits[item.ID] = compactgen.Fit(item.Fit)
	}
	for _, pin := range s.AllPins() {
		it := keptItem{kind: keptPin, row: s.RowOf(pin.Tag), tag: pin.Tag, pin: pin, text: pin.Text, time: pin.Time}
		it.fit = cmp.Or(fits[pin.ID], fitRepeat)
		if pin.SharedIn != "" {
			it.fit = cmp.Or(fits[pin.ID], fitInRules)
		}
		it.line = pin.Excerpt
		if pin.RowKind == transcript.Tool {
			it.line = it.row.Name() + " " + cmp.Or(pin.Excerpt, pin.Label)
		}
		l.add(it)
	}
}

func (l *keepList) addSnapshot(s *session.Session) {
	part := l.plan.Part("snapshot")
	for _, item := range part.Items {
		l.add(keptItem{
			kind: keptSnapshot,
			row:  madeUpRow("Snapshot", part.Text),
			fit:  compactgen.Fit(item.Fit),
			text: plain.Text(part.Text),
			line: snapshotLine(s),
			time: item.Time,
		})
	}
}

// snapshotLine is what the snapshot says to do next, unless work has gone on from it.
func snapshotLine(s *session.Session) string {
	handoff, _ := s.Handoff() // the plan reports a broken file
	switch {
	case handoff.Snapshot == nil:
		return ""
	case handoff.Fresh:
		return cmp.Or(handoff.Line(snapshot.NextAction), handoff.Line(snapshot.Goal))
	}
	return handoff.Line(snapshot.Goal)
}

// addMessages lists the dropped among the others, so that they can be taken back.
func (l *keepList) addMessages(s *session.Session) {
	first := len(l.items)
	listed := map[string]bool{}
	for _, item := range l.plan.Part("words").Items {
		row := l.find(s, item.ID)
		if row == nil {
			continue
		}
		listed[item.ID] = true
		it := keptItem{kind: keptMessage, row: row, tag: s.Tag(item.ID), fit: compactgen.Fit(item.Fit), text: item.Text, time: item.Time}
		if strings.HasPrefix(item.Question, "/") {
			it.line = item.Question + " " + item.Text
		}
		if item.Exchange != "" {
			it.exchange = render.TextDocument(plain.Text(strings.TrimSpace(item.Exchange)))
			it.tokens = transcript.Estimate(item.Exchange)
		}
		it.answer = l.find(s, item.AnswerID)
		it.hasAnswer = item.HasReply
		l.add(it)
	}
	for _, tag := range tags.Only(tags.Drop, s.Tags()) {
		if tag.RowKind == transcript.Prompt && tag.State != transcript.Rewound && !listed[tag.ID] {
			l.add(keptItem{kind: keptMessage, row: s.RowOf(tag), tag: tag, fit: fitDropped, text: tag.Label, time: tag.Time})
		}
	}
	slices.SortStableFunc(l.items[first:], func(a, b keptItem) int { return a.time.Compare(b.time) })
}

// find also looks before a fork. It returns nil for an empty id, or if the parent's file has just gone.
func (l *keepList) find(s *session.Session, id string) *transcript.Row {
	if row := s.Index.Find(id); row != nil || id == "" {
		return row
	}
	l.needsWords = true
	row, _ := s.Row(id)
	return row
}

func (l *keepList) addWork(name string, entries []string, short func(string) string) {
	if len(entries) == 0 {
		return
	}
	var names []string
	for _, entry := range entries {
		names = append(names, short(entry))
	}
	text := plain.Text(strings.Join(entries, "\n"))
	l.add(keptItem{
		kind: keptWork,
		row:  madeUpRow(name, text),
		fit:  compactgen.Whole,
		text: text,
		line: fmt.Sprintf("%d: %s", len(entries), strings.Join(names, ", ")),
	})
}

// madeUpRow gives the detail a title for a text that is no row. No real id has a space.
func madeUpRow(name, text string) *transcript.Row {
	return &transcript.Row{ID: "the " + name, Kind: transcript.Context, Source: name, State: transcript.Live, Tokens: transcript.Estimate(text)}
}
