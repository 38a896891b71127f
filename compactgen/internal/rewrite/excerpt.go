package rewrite

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// cut takes a dropped row, or the dropped lines of it, out of a longer text.
// If they are not found as they were tagged, the DROP is left for the summariser.
func (d *dropper) cut(text string, row *transcript.Row) string {
	if row == nil {
		return text
	}
	drop, found := d.Drops[row.ID]
	if !found {
		return text
	}
	unwanted := strings.TrimSpace(cmp.Or(drop.Excerpt, d.Text(row)))
	mark := cutMark(drop, d.Repeats[row.ID])
	if strings.Contains(text, mark) {
		d.out.Removed[row.ID] = true // by an earlier prune
		return text
	}
	at := find(text, unwanted, d.Repeats[row.ID])
	if at < 0 {
		return text
	}
	d.out.Removed[row.ID] = true
	return text[:at] + cutText(mark, drop.Note) + text[at+len(unwanted):]
}

// find is where some lines stand in a text, after a number of their repeats, or -1.
// It prefers whole lines. The client may have put a wrapper on the first or the last.
func find(text, lines string, repeats int) int {
	if lines == "" {
		return -1
	}
	places := placesOf(text, lines)
	if len(places) == 0 {
		return strings.Index(text, lines)
	}
	return places[min(repeats, len(places)-1)]
}

// placesOf lists where some lines stand in a text with only white space beside them.
func placesOf(text, lines string) (places []int) {
	for from := 0; ; {
		at := strings.Index(text[from:], lines)
		if at < 0 {
			return places
		}
		at += from
		before := strings.TrimRight(text[:at], " \t")
		after := strings.TrimLeft(text[at+len(lines):], " \t\r")
		if (before == "" || strings.HasSuffix(before, "\n")) && (after == "" || after[0] == '\n') {
			places = append(places, at)
		}
		from = at + 1
	}
}

// Repeats counts how often the lines of an excerpt also start above their own first line, which counts from 1.
func Repeats(text, excerpt string, firstLine int) (count int) {
	lines := strings.TrimSpace(excerpt)
	if lines == "" {
		return 0
	}
	for _, at := range placesOf(text, lines) {
		if strings.Count(text[:at], "\n") < firstLine-1 {
			count++
		}
	}
	return count
}

// cutMark starts what stands for dropped lines. Its code tells a later prune which lines those were.
func cutMark(drop tags.Tag, repeats int) string {
	const codeLength = 4
	return "[clamp removed lines that the user dropped (" + transcript.NewID(drop.Excerpt, repeats)[:codeLength] + ")."
}

func cutText(mark, lesson string) string { return mark + lessonText(lesson) + "]" }

// disown asks the model to pass over dropped lines that cannot be cut.
func (d *dropper) disown(message Placed) {
	if len(d.Drops) == 0 || !d.mustStayWhole(message) {
		return
	}
	rows := slices.Clone(message.Own)
	for _, result := range message.Results {
		if call := d.calls[result.ID]; call != nil {
			rows = append(rows, call)
		}
	}
	for _, row := range rows {
		drop := d.Drops[row.ID]
		if drop.Excerpt == "" {
			continue
		}
		const startUnits = 30
		text := fmt.Sprintf("[clamp left the message above whole, to keep its picture. The user dropped %s of it, from %s; disregard that.%s]",
			plain.Count(1+strings.Count(strings.TrimSpace(drop.Excerpt), "\n"), "line"), quoted(drop.Excerpt, startUnits), lessonText(drop.Note))
		if !slices.ContainsFunc(d.before, func(p Placed) bool { return p.Text == text }) {
			d.gap.after = append(d.gap.after, note(text))
			d.out.Pictured++
			d.out.Changed = true
		}
	}
}
