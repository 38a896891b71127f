package transcript

import (
	"bytes"
	"slices"
	"time"
)

// layout is what can be told of a line from how the client lays a record out,
// without decoding it. A line with any other layout is only slower to search.
type layout struct {
	shown   []byte // the line, without the bulk of what no row is made from
	user    bool   // the record is known to be of type user
	answers bool   // the client's copy of a result may hold the user's answers
}

// longestOpening is how far into a line its type, and the start of its first block, are looked for.
const longestOpening = 1024

func layoutOf(line []byte) layout {
	topLevel, _, _ := bytes.Cut(line[min(len(line), 1):min(len(line), longestOpening)], []byte("{"))
	// Both names below are split, so that the search for them starts at a rare letter.
	before, rest, _ := bytes.Cut(topLevel, []byte(`ype":"`))
	if !bytes.HasSuffix(before, []byte(`"t`)) {
		return layout{shown: line}
	}
	kind, rest, _ := bytes.Cut(rest, []byte(`"`))
	switch {
	case string(kind) == "progress", string(kind) == "api-request", string(kind) == "file-history-snapshot":
		return layout{}
	case string(kind) != "user" || !bytes.HasSuffix(rest, []byte(`"message":`)):
		return layout{shown: line}
	}
	// The client's copy of a result follows the message.
	before, display, found := bytes.Cut(line, []byte(`UseResult":`))
	if !found || !bytes.HasSuffix(before, []byte(`,"tool`)) || displayedAnswers(display) != nil {
		return layout{shown: line, user: true, answers: found}
	}
	return layout{shown: before, user: true}
}

var (
	textMark      = newNeedle(`"text"`)
	nextBlockMark = newNeedle(`},{"`)
	timeMark      = newNeedle(`"timestamp":`)
)

// mostAuthorPoints is at least what any row of the line gets for who wrote it.
func (l layout) mostAuthorPoints() int {
	opening := l.shown[:min(len(l.shown), longestOpening)]
	if l.user {
		if at := bytes.Index(opening, []byte(`"type":"tool_result"`)); at >= 0 && l.isOnlyOutput(at) {
			return pointsTool
		}
		return pointsUser
	}
	_, message, _ := bytes.Cut(opening, []byte(`"message":{`))
	beforeContent, content, _ := bytes.Cut(message, []byte(`"content":`))
	switch {
	case !bytes.Contains(beforeContent, []byte(`"role":"assistant"`)):
		return pointsUser
	case bytes.HasPrefix(content, []byte(`[{"type":"t`)) && !textMark.isIn(l.shown):
		return pointsTool
	}
	return pointsReply
}

// isOnlyOutput reports whether the result at a place is the line's only block, and has no words of the user's.
func (l layout) isOnlyOutput(at int) bool {
	const firstWords = 256
	has := func(text string) bool {
		return bytes.Contains(l.shown[at:min(len(l.shown), at+firstWords)], []byte(text))
	}
	responds := l.answers || slices.ContainsFunc(answerOpenings, has) || slices.ContainsFunc(rejectionOpenings, has)
	return !responds && !nextBlockMark.isIn(l.shown)
}

// onlyCallID is the id of the call that a line makes, or "" if it is not certain that there is just one.
func (l layout) onlyCallID() string {
	_, rest, found := bytes.Cut(l.shown, []byte(`"content":[{"type":"tool_use","id":"`))
	id, rest, _ := bytes.Cut(rest, []byte(`"`))
	if !found || bytes.Contains(rest, []byte(`"type":"tool_use"`)) {
		return ""
	}
	return string(id)
}

// isOlder reports whether every time in a line is certainly before a moment.
func isOlder(line []byte, moment time.Time) bool {
	dated := false
	for at := timeMark.index(line); at >= 0; at = timeMark.index(line) {
		line = bytes.TrimLeft(line[at+len(timeMark.want):], ` "`)
		text, _, _ := bytes.Cut(line, []byte(`"`))
		var written time.Time
		err := written.UnmarshalText(text)
		if err != nil || !written.Before(moment) {
			return false
		}
		dated = true
	}
	return dated
}
