package claude

import (
	"strings"

	"clamp/transcript/internal/row"
	"clamp/transcript/plain"
)

const interruptOpening = "[Request interrupted by user"

type knownOpening struct{ prefix, source string }

// clientOpenings start the blocks that get a row of their own within a user record.
// Row ids depend on that split, so new kinds of text go in noticeOpenings or noticeTags.
var clientOpenings = []knownOpening{
	{prefix: "<command-name>", source: row.SourceCommand},
	{prefix: "<command-message>", source: row.SourceCommand},
	{prefix: "<local-command-stdout>", source: row.SourceCommand},
	{prefix: "<local-command-stderr>", source: row.SourceCommand},
	{prefix: "<bash-input>", source: row.SourceShell},
	{prefix: "<bash-stdout>", source: row.SourceShell},
	{prefix: "<bash-stderr>", source: row.SourceShell},
	{prefix: "<task-notification>", source: row.SourceReport},
	{prefix: "<teammate-message", source: row.SourceReport},
	{prefix: "<user-prompt-submit-hook>", source: row.SourceHook},
	{prefix: "<local-command-caveat>", source: row.SourceSystem},
	{prefix: "<user-memory-input>", source: row.SourceSystem},
	{prefix: "<ide_", source: row.SourceSystem},
	{prefix: "<system-reminder>", source: row.SourceSystem},
	{prefix: interruptOpening, source: row.SourceSystem},
}

// noticeOpenings start other text that is submitted in the user's name, not always with a mark on its record.
var noticeOpenings = []knownOpening{
	{prefix: "Another Claude session sent a message:\n", source: row.SourceReport},
	{prefix: "Another Claude session sent a message while you were working:\n", source: row.SourceReport},
	{prefix: "A background agent completed a task:\n", source: row.SourceReport},
	{prefix: "[Cross-session ", source: row.SourceReport},
	{prefix: "[SYSTEM NOTIFICATION", source: row.SourceReport},
	{prefix: `{"task_id"`, source: row.SourceReport},
	{prefix: "Base directory for this skill: ", source: row.SourceSystem},
	{prefix: "Caveat: The messages below were generated", source: row.SourceSystem},
	{prefix: "This session is being continued from a previous conversation", source: row.SourceSystem},
	{prefix: "Your claude.ai usage limit has reset", source: row.SourceSystem},
	{prefix: "[Image: source: ", source: row.SourceSystem},
	{prefix: "[Image: original ", source: row.SourceSystem},
	{prefix: "Unknown skill: ", source: row.SourceSystem},
	{prefix: "Unknown slash command: ", source: row.SourceSystem},
}

var (
	// noticeTags name the elements that carry another agent's message or an automated prompt.
	// The client keeps adding such elements, with names that end alike.
	noticeTags = plain.Pattern(`^(channel|tick|[a-z-]+-(message|notification|event|task|wakeup|activity))$`)
	// hookFeedback is how the client passes on what a hook objects to, as in "Stop hook feedback:".
	hookFeedback = plain.Pattern(`^[A-Z][\w:]+ (hook (feedback|blocking error|success|additional context)|operation blocked by hook)\b.*:`)
)

func sourceByOpening(text string, openings []knownOpening) string {
	for _, known := range openings {
		if strings.HasPrefix(text, known.prefix) {
			return known.source
		}
	}
	return ""
}

func clientSource(text string) string { return sourceByOpening(text, clientOpenings) }

// noticeSource says who wrote a text that opens with tag, or "" if nothing shows that the user did not.
func noticeSource(text, tag string) string {
	const longestHookName = 100
	start := text[:min(len(text), longestHookName)]
	switch {
	case tag != "" && noticeTags().MatchString(tag):
		return row.SourceReport
	case strings.Contains(start, " hook") && hookFeedback().MatchString(start):
		return row.SourceSystem
	}
	return sourceByOpening(text, noticeOpenings)
}

// Typed reports whether a submitted prompt is the user's own, rather than a
// notice that the client submits for them.
func Typed(prompt string) bool { return readSpeech(prompt, false).source != row.SourceReport }

// openingTag is the name of the element that a text starts with, or "". A tag
// that is never closed and runs on into a sentence is only being talked about.
func openingTag(text string) string {
	if !strings.HasPrefix(text, "<") {
		return ""
	}
	end := strings.IndexAny(text, " \n>")
	if end < 0 {
		return ""
	}
	name := text[1:end]
	if strings.HasPrefix(text[end:], "> ") && !strings.Contains(text, "</"+name+">") {
		return ""
	}
	return name
}

// elementText is what stands between the first opening tag of an element and its last closing one.
func elementText(text, name string) string {
	_, inside, _ := strings.Cut(text, "<"+name+">")
	if end := strings.LastIndex(inside, "</"+name+">"); end >= 0 {
		return inside[:end]
	}
	return inside
}

// wrapperTag opens the context that the client, an editor or a host app puts around a prompt.
var wrapperTag = plain.Pattern(`<(system[-_](?:reminder|instructions?)|ide_\w+)(?: [^<>]*)?>`)

// clientsMarkup runs to the last closing tag of the elements that the client makes, or to the end of its note on an interruption.
var clientsMarkup = plain.Pattern(`(?s)^(?:<.*</(?:(?:local-)?command-\w+|bash-\w+|user-[a-z-]+|task-notification|teammate-message)>|\[[^\]]*\])`)

// quotesMarkup reports whether a text opens with the client's markup, and goes on
// as a sentence on the same line. The client itself writes no such thing.
func quotesMarkup(text string) bool {
	if clientSource(text) == "" {
		return false
	}
	if strings.HasSuffix(text, "</bash-stderr>") || strings.HasSuffix(text, "-stdout>") {
		return false // the usual case, and the text may be long
	}
	markup := clientsMarkup().FindString(text)
	return markup != "" && strings.HasPrefix(text[len(markup):], " ")
}

// afterElement is what follows the end of an open element. An editor's element quotes a file,
// which may hold the closing tag itself. So it runs to the last, or the file could speak for the user.
func afterElement(text, name string) (after string, closed bool) {
	closer := "</" + name + ">"
	at := strings.Index(text, closer)
	if strings.HasPrefix(name, "ide_") {
		at = strings.LastIndex(text, closer)
	}
	if at < 0 {
		return "", false
	}
	return text[at+len(closer):], true
}

// withoutWrappers removes the elements that wrapperTag opens, except where a sentence quotes one.
func withoutWrappers(text string) string {
	if !strings.Contains(text, "<system") && !strings.Contains(text, "<ide_") {
		return text
	}
	var kept strings.Builder
	startsLine := true
	for {
		found := wrapperTag().FindStringSubmatchIndex(text)
		if found == nil {
			break
		}
		before := text[:found[0]]
		after, closed := afterElement(text[found[1]:], text[found[2]:found[3]])
		if !closed {
			break
		}
		if lead := strings.TrimRight(before, " \t"); lead != "" {
			startsLine = strings.HasSuffix(lead, "\n")
		}
		endsLine := after == "" || after[0] == '\n' || after[0] == '<'
		if startsLine || endsLine {
			kept.WriteString(before)
		} else {
			kept.WriteString(text[:len(text)-len(after)])
		}
		text = after
	}
	kept.WriteString(text)
	return strings.TrimSpace(kept.String())
}

// withoutPasteMarks drops the lines that the client puts around a long paste.
func withoutPasteMarks(prompt string) string {
	const mark = `pasted_content id="`
	if !strings.Contains(prompt, mark) {
		return prompt
	}
	var text strings.Builder
	for line := range strings.Lines(prompt) {
		if !strings.HasPrefix(line, "<"+mark) && !strings.HasPrefix(line, "</"+mark) {
			text.WriteString(line)
		}
	}
	return text.String()
}

// PromptText is a submitted prompt without what the client or an editor has put around the user's words.
func PromptText(prompt string) string { return withoutPasteMarks(withoutWrappers(prompt)) }
