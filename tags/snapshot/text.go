package snapshot

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"clamp/transcript/plain"
)

// Opening is how the text of a snapshot starts.
const Opening = "clamp snapshot:"

// Text is the whole snapshot for a reader, the next action first.
func (s *Snapshot) Text(now time.Time) string {
	return strings.Join(append([]string{s.heading(now, false)}, s.sections(false)...), "\n\n")
}

func (s *Snapshot) heading(now time.Time, lastingOnly bool) string {
	subject := " the working state of this task, saved "
	if lastingOnly {
		subject = " what still holds of the working state saved "
	}
	return Opening + subject + plain.Age(now.Sub(s.Saved)) + "."
}

// Restore is what a hook gives the model, within budget UTF-16 units. With
// lastingOnly it leaves out what goes stale, such as the next action.
func (s *Snapshot) Restore(now time.Time, lastingOnly bool, budget int) string {
	sections := s.sections(lastingOnly)
	if len(sections) == 0 {
		return ""
	}
	parts := append([]string{s.heading(now, lastingOnly)}, sections...)
	if text := strings.Join(parts, "\n\n"); plain.Units(text) <= budget {
		return text
	}
	const notice = "\n\n(Shortened. `clamp load` prints the whole snapshot.)"
	room := budget - len(notice)
	// One long field must not push out the rest, so the longest are cut first.
	const shortest = 300
	for limit := room; ; limit = max(shortest, limit*9/10) {
		clipped := make([]string, len(parts))
		for i, part := range parts {
			clipped[i] = plain.Clip(part, limit)
		}
		if text := strings.Join(clipped, "\n\n"); plain.Units(text) <= room || limit <= shortest {
			return plain.Clip(text, room) + notice
		}
	}
}

func (s *Snapshot) sections(lastingOnly bool) (sections []string) {
	fields := slices.Clone(s.fields)
	slices.SortStableFunc(fields, func(a, b field) int { return cmp.Compare(rank(a.name), rank(b.name)) })
	for _, f := range fields {
		i := rank(f.name)
		content := items(f.value)
		if len(content) == 0 || (lastingOnly && (i == len(recommended) || !recommended[i].lasting)) {
			continue
		}
		title := plain.Line(f.name)
		if i < len(recommended) {
			title = strings.ToUpper(title[:1]) + strings.ReplaceAll(title[1:], "_", " ")
		}
		if slices.Contains(s.Derived, f.name) {
			title += " (derived from the transcript)"
		}
		if f.value.Kind() == '[' {
			sections = append(sections, title+":\n- "+strings.Join(content, "\n- "))
		} else {
			sections = append(sections, title+": "+content[0])
		}
	}
	return sections
}
