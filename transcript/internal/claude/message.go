package claude

import (
	"cmp"
	"strings"

	"clamp/transcript/internal/row"
	"clamp/transcript/plain"
)

func (rec *record) addAssistantRows(f *fields) {
	for i := range f.content {
		b := &f.content[i]
		b.pack(rec.IDs)
		draft := row.Draft{Own: b.wordsAt()}
		switch {
		case b.isResult():
			rec.addResult(i, b, located{})
			continue
		case b.isCall():
			draft = callRow(b)
		case strings.HasSuffix(b.kind, "thinking"):
			draft.Kind = row.Thinking
			draft.Estimate = b.estimate()
			draft.Source = row.SourceThought
			draft.Label = cmp.Or(row.LabelOf(b.opening()), row.NotRecorded)
		default:
			draft.Kind = row.Reply
			draft.Estimate = b.estimate()
			draft.Source = row.SourceClaude
			draft.Label = row.LabelOf(b.opening())
			if draft.Label == "" {
				continue
			}
			// The client itself answers so for a prompt that was left open.
			if f.apiError || draft.Label == "No response requested." {
				draft.Kind = row.Context
				draft.Source = row.SourceSystem
			}
			if rec.FromMod {
				draft.Kind = row.Context
				draft.Source = row.SourceHook
			}
		}
		rec.Add(i, draft)
	}
}

// addUserRows splits a user record into tool results, what the client added,
// and at most one row for the rest.
func (rec *record) addUserRows(f *fields) {
	rest := make([]block, 0, 1)
	first := 0
	for i := range f.content {
		b := &f.content[i]
		b.pack(rec.IDs)
		if b.isResult() {
			rec.addResult(i, b, f.display)
			continue
		}
		if source := b.clientSource(); source != "" {
			rec.addClientRow(i, source, f)
			continue
		}
		if len(rest) == 0 {
			first = i
		}
		rest = append(rest, *b)
	}
	rec.addMessageRow(first, rest, f)
	rec.Text = hashText(f.content)
}

// mayBeUsers reports whether nothing on the record shows that someone else wrote it.
func (rec *record) mayBeUsers(f *fields) bool {
	otherOrigin := f.origin != "" && f.origin != "human"
	automated := f.scheduled || f.promptSource == "system"
	return !rec.FromMod && !f.meta && !f.summary && !otherOrigin && !automated
}

// typed reports whether the client vouches that the user typed the record.
func (f *fields) typed() bool {
	return !f.plan && (f.promptSource == "typed" || f.promptSource == "queued")
}

// addClientRow adds a block that opens with the client's markup. The user's words may be in it or after it.
func (rec *record) addClientRow(position int, source string, f *fields) {
	b := &f.content[position]
	draft := row.Draft{Kind: row.Context, Source: source, Own: b.at, Estimate: b.estimate()}
	draft.Label = clientLabel(source, b.opening())
	draft.Details = &row.Details{Subject: commandOf(b.opening()), Hidden: f.meta}
	if rec.FromMod {
		draft.Source = row.SourceHook
	}
	var said speech
	if rec.mayBeUsers(f) {
		said = speechOf(f.content[position:position+1], f.typed())
	}
	if said.words == "" {
		rec.Add(position, draft)
		return
	}
	draft.OpensTurn = !said.aside
	draft.Label = row.LabelOf(said.words)
	rec.addSpeech(position, draft, said, f)
}

// addMessageRow adds the one row for blocks that are neither results nor the client's.
func (rec *record) addMessageRow(position int, blocks []block, f *fields) {
	draft := row.Draft{Kind: row.Context, Source: row.SourceSystem, Own: f.contentAt}
	if f.meta {
		draft.Details = &row.Details{Hidden: true}
	}
	media := ""
	for i := range blocks {
		draft.Estimate += blocks[i].estimate()
		if blocks[i].isMedia() {
			media = blocks[i].words()
		}
	}
	var said speech
	if rec.mayBeUsers(f) {
		said = speechOf(blocks, f.typed())
		if f.plan && said.question != row.PlanQuestion {
			said = speech{source: row.SourcePlan}
		}
		draft.OpensTurn = !said.aside
	}
	draft.Label = row.LabelOf(said.words)
	if draft.Label != "" {
		rec.addSpeech(position, draft, said, f)
		return
	}
	for i := range blocks {
		text := blocks[i].opening()
		if _, afterPreamble, found := strings.Cut(text, "\nSummary:"); f.summary && found {
			text = afterPreamble
		}
		draft.Label = cmp.Or(draft.Label, row.LabelOf(withoutPasteMarks(text)))
	}
	draft.Label = cmp.Or(draft.Label, media)
	switch {
	case draft.Label == "":
		return
	case f.summary:
		draft.Kind = row.Summary
		draft.Source = row.SourceSummary
	case rec.FromMod:
		draft.Source = row.SourceHook
	case said.source != "":
		draft.Source = said.source
	case rec.mayBeUsers(f):
		draft.Kind = row.Prompt // a picture without a word
		draft.Source = row.SourceUser
	}
	rec.Add(position, draft)
}

// addSpeech adds a row, labelled with its words, as the user's.
func (rec *record) addSpeech(position int, draft row.Draft, said speech, f *fields) {
	draft.Kind = row.Prompt
	draft.Source = row.SourceUser
	if f.typed() {
		draft.Wording = row.TypedWords
	}
	if said.aside && said.question != "" {
		draft.Label = row.LabelOf(said.question + " " + draft.Label)
	}
	if draft.Label == said.words && said.question == "" {
		draft.Wording = row.WordsInLabel
	}
	added := rec.Add(position, draft)
	if draft.OpensTurn && added.FromUser() {
		added.ID = cmp.Or(row.PinIDOf(said.words), added.ID)
	}
}

func (b *block) clientSource() string { return clientSource(b.opening()) }

var (
	markup      = plain.Pattern(`</?[a-z_-]+>`)
	commandName = plain.Pattern(`(?s)<command-name>(.*?)</command-name>(?:.*?<command-args>([^<]*))?`)
	reportTitle = plain.Pattern(`(?s)<summary>(.*?)</summary>(?:.*?<result>([^<]*))?`)
)

func clientLabel(source, text string) string {
	if m := commandName().FindStringSubmatch(text); m != nil {
		return row.LabelOf(m[1] + " " + m[2])
	}
	if m := reportTitle().FindStringSubmatch(text); m != nil && source == row.SourceReport {
		return row.LabelOf(strings.TrimSuffix(m[1]+": "+m[2], ": "))
	}
	return cmp.Or(row.LabelOf(markup().ReplaceAllString(text, " ")), "(no output)")
}

// commandOf is the name of the slash command that a text records, or "".
func commandOf(text string) string {
	if m := commandName().FindStringSubmatch(text); m != nil {
		return plain.Line(m[1])
	}
	return ""
}
