package transcript

import (
	"cmp"
	"regexp"
	"strings"

	"clamp/transcript/plain"
)

const labelUnits = 120

func labelOf(text string) string {
	// The copy lets go of the long text that the label was cut from.
	const enough = 12 * labelUnits
	return strings.Clone(plain.Clip(plain.Line(text[:min(len(text), enough)]), labelUnits))
}

// add appends the row made from the block at position within the record.
func (r *record) add(position int, row Row) {
	row.ID = NewID(r.uuid, position)
	row.UUID = r.uuid
	row.Time = r.time
	row.category = categoryOf(row.Kind, row.Source)
	r.rows = append(r.rows, &row)
}

func (r *record) addAssistantRows(f *fields) {
	for i := range f.content {
		b := &f.content[i]
		row := Row{own: b.wordsAt()}
		switch {
		case b.isResult():
			r.addResult(b)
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
		}
		r.add(i, row)
	}
}

// addUserRows splits a user record into tool results, what the client added,
// and at most one row for the rest.
func (r *record) addUserRows(f *fields) {
	rest := Row{Kind: Prompt, Source: sourceUser, own: f.contentAt}
	switch {
	case f.summary:
		rest.Kind = Summary
		rest.Source = sourceSummary
	case f.meta, f.origin != "" && f.origin != "human":
		rest.Kind = Context
		rest.Source = sourceSystem
	}
	first := -1
	media := ""
	for i := range f.content {
		b := &f.content[i]
		if b.isResult() {
			r.addResult(b)
			continue
		}
		if source := b.clientSource(); source != "" {
			r.add(i, Row{Kind: Context, Source: source, Label: clientLabel(source, b), subject: commandOf(b.opening()), own: b.at, ownEstimate: b.estimate()})
			continue
		}
		if first < 0 {
			first = i
		}
		if b.isMedia() {
			media = b.words()
		}
		rest.Label = cmp.Or(rest.Label, labelOf(withoutPasteMarks(withoutSummaryPreamble(f.summary, b.opening()))))
		rest.ownEstimate += b.estimate()
	}
	rest.Label = cmp.Or(rest.Label, media)
	if rest.Label != "" {
		r.add(first, rest)
		if rest.Kind == Prompt {
			added := r.rows[len(r.rows)-1]
			added.ID = cmp.Or(pinIDOf(f.content[first].words()), added.ID)
		}
	}
}

func withoutSummaryPreamble(summary bool, text string) string {
	if _, body, found := strings.Cut(text, "\nSummary:"); summary && found {
		return body
	}
	return text
}

// clientOpenings are how the text starts that the client writes in the user's name.
var clientOpenings = []struct{ prefix, source string }{
	{prefix: "<command-name>", source: sourceCommand},
	{prefix: "<command-message>", source: sourceCommand},
	{prefix: "<local-command-stdout>", source: sourceCommand},
	{prefix: "<local-command-stderr>", source: sourceCommand},
	{prefix: "<bash-input>", source: sourceShell},
	{prefix: "<bash-stdout>", source: sourceShell},
	{prefix: "<bash-stderr>", source: sourceShell},
	{prefix: "<task-notification>", source: sourceReport},
	{prefix: "<teammate-message", source: sourceReport},
	{prefix: "<user-prompt-submit-hook>", source: sourceHook},
	{prefix: "<local-command-caveat>", source: sourceSystem},
	{prefix: "<user-memory-input>", source: sourceSystem},
	{prefix: "<ide_", source: sourceSystem},
	{prefix: "<system-reminder>", source: sourceSystem},
	{prefix: "[Request interrupted by user", source: sourceSystem},
}

func clientSource(text string) string {
	for _, known := range clientOpenings {
		if strings.HasPrefix(text, known.prefix) {
			return known.source
		}
	}
	return ""
}

func (b *block) clientSource() string { return clientSource(b.opening()) }

// Typed reports whether a submitted prompt is the user's own, rather than a
// notice that the client submits for them.
func Typed(prompt string) bool {
	source := clientSource(strings.TrimSpace(prompt))
	return source != sourceReport
}

var (
	markup      = regexp.MustCompile(`</?[a-z_-]+>`)
	commandName = regexp.MustCompile(`(?s)<command-name>(.*?)</command-name>(?:.*?<command-args>([^<]*))?`)
	reportTitle = regexp.MustCompile(`(?s)<summary>(.*?)</summary>(?:.*?<result>([^<]*))?`)
)

func clientLabel(source string, b *block) string {
	text := b.opening()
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
