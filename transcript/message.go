package transcript

import (
	"cmp"
	"regexp"
	"strings"

	"clamp/transcript/plain"
)

const labelUnits = 120

func labelOf(text string) string {
	const enough = 12 * labelUnits
	label := plain.Clip(plain.Line(text[:min(len(text), enough)]), labelUnits)
	if len(label) == len(text) {
		return label
	}
	return strings.Clone(label) // the copy lets go of the long text that it was cut from
}

// add appends the row made from the block at position within the record.
func (r *record) add(position int, row Row) *Row {
	row.UUID = r.identity()
	id := spellID(row.UUID, position)
	row.ID = r.ids.keep(id[:])
	row.Time = r.time
	row.details = row.detail()
	row.setCategory()
	if r.sidechain {
		row.wording = modelsWords
	}
	r.rows = append(r.rows, &row)
	return &row
}

func (r *record) addAssistantRows(f *fields) {
	for i := range f.content {
		b := &f.content[i]
		row := Row{own: b.wordsAt()}
		switch {
		case b.isResult():
			r.addResult(i, b, located{})
			continue
		case b.isCall():
			row = callRow(b)
		case strings.HasSuffix(b.kind, "thinking"):
			row.Kind = Thinking
			row.ownEstimate = b.estimate()
			row.Source = sourceThought
			row.Label = cmp.Or(labelOf(b.opening()), "(not recorded)")
		default:
			row.Kind = Reply
			row.ownEstimate = b.estimate()
			row.Source = sourceClaude
			row.Label = labelOf(b.opening())
			if row.Label == "" {
				continue
			}
			if f.apiError {
				row.Kind = Context
				row.Source = sourceSystem
			}
			if r.fromMod {
				row.Kind = Context
				row.Source = sourceHook
			}
		}
		r.add(i, row)
	}
}

// addUserRows splits a user record into tool results, what the client added,
// and at most one row for the rest.
func (r *record) addUserRows(f *fields) {
	rest := make([]block, 0, 1)
	first := 0
	for i := range f.content {
		b := &f.content[i]
		if b.isResult() {
			r.addResult(i, b, f.display)
			continue
		}
		if source := b.clientSource(); source != "" {
			r.addClientRow(i, source, f)
			continue
		}
		if len(rest) == 0 {
			first = i
		}
		rest = append(rest, *b)
	}
	r.addMessageRow(first, rest, f)
	r.text = hashText(f.content)
}

// mayBeUsers reports whether nothing on the record shows that someone else wrote it.
func (r *record) mayBeUsers(f *fields) bool {
	otherOrigin := f.origin != "" && f.origin != "human"
	automated := f.scheduled || f.promptSource == "system"
	return !r.fromMod && !f.meta && !f.summary && !otherOrigin && !automated
}

// typed reports whether the client vouches that the user typed the record.
func (f *fields) typed() bool {
	return !f.plan && (f.promptSource == "typed" || f.promptSource == "queued")
}

// addClientRow adds a block that opens with the client's markup. The user's words may be in it or after it.
func (r *record) addClientRow(position int, source string, f *fields) {
	b := &f.content[position]
	row := Row{Kind: Context, Source: source, own: b.at, ownEstimate: b.estimate()}
	row.Label = clientLabel(source, b.opening())
	row.details = &details{subject: commandOf(b.opening())}
	if r.fromMod {
		row.Source = sourceHook
	}
	var said speech
	if r.mayBeUsers(f) {
		said = speechOf(f.content[position:position+1], f.typed())
	}
	if said.words == "" {
		r.add(position, row)
		return
	}
	row.opensTurn = !said.aside
	row.Label = labelOf(said.words)
	r.addSpeech(position, row, said, f)
}

// addMessageRow adds the one row for blocks that are neither results nor the client's.
func (r *record) addMessageRow(position int, blocks []block, f *fields) {
	row := Row{Kind: Context, Source: sourceSystem, own: f.contentAt}
	media := ""
	for i := range blocks {
		row.ownEstimate += blocks[i].estimate()
		if blocks[i].isMedia() {
			media = blocks[i].words()
		}
	}
	var said speech
	if r.mayBeUsers(f) {
		said = speechOf(blocks, f.typed())
		if f.plan && said.question != planQuestion {
			said = speech{source: sourcePlan}
		}
		row.opensTurn = !said.aside
	}
	row.Label = labelOf(said.words)
	if row.Label != "" {
		r.addSpeech(position, row, said, f)
		return
	}
	for i := range blocks {
		text := withoutPasteMarks(withoutSummaryPreamble(f.summary, blocks[i].opening()))
		row.Label = cmp.Or(row.Label, labelOf(text))
	}
	row.Label = cmp.Or(row.Label, media)
	switch {
	case row.Label == "":
		return
	case f.summary:
		row.Kind = Summary
		row.Source = sourceSummary
	case r.fromMod:
		row.Source = sourceHook
	case said.source != "":
		row.Source = said.source
	case r.mayBeUsers(f):
		row.Kind = Prompt // a picture without a word
		row.Source = sourceUser
	}
	r.add(position, row)
}

// addSpeech adds a row, labelled with its words, as the user's.
func (r *record) addSpeech(position int, row Row, said speech, f *fields) {
	row.Kind = Prompt
	row.Source = sourceUser
	if f.typed() {
		row.wording = typedWords
	}
	if said.aside && said.question != "" {
		row.Label = labelOf(said.question + " " + row.Label)
	}
	if row.Label == said.words && said.question == "" {
		row.wording = wordsInLabel
	}
	added := r.add(position, row)
	if row.opensTurn {
		added.ID = cmp.Or(pinIDOf(said.words), added.ID)
	}
}

func withoutSummaryPreamble(summary bool, text string) string {
	if _, body, found := strings.Cut(text, "\nSummary:"); summary && found {
		return body
	}
	return text
}

func (b *block) clientSource() string { return clientSource(b.opening()) }

var (
	markup      = regexp.MustCompile(`</?[a-z_-]+>`)
	commandName = regexp.MustCompile(`(?s)<command-name>(.*?)</command-name>(?:.*?<command-args>([^<]*))?`)
	reportTitle = regexp.MustCompile(`(?s)<summary>(.*?)</summary>(?:.*?<result>([^<]*))?`)
)

func clientLabel(source, text string) string {
	if m := commandName.FindStringSubmatch(text); m != nil {
		return labelOf(m[1] + " " + m[2])
	}
	if m := reportTitle.FindStringSubmatch(text); m != nil && source == sourceReport {
		return labelOf(strings.TrimSuffix(m[1]+": "+m[2], ": "))
	}
	return cmp.Or(labelOf(markup.ReplaceAllString(text, " ")), "(no output)")
}

// commandOf is the name of the slash command that a text records, or "".
func commandOf(text string) string {
	if m := commandName.FindStringSubmatch(text); m != nil {
		return plain.Line(m[1])
	}
	return ""
}
