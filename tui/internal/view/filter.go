package view

import (
	"cmp"
	"slices"

	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/transcript"
)

// filter is which rows a turns view lists, and in what order. Its zero value is all of them.
type filter struct {
	lost   bool
	kind   transcript.Kind
	tag    tags.Kind
	bySize bool
}

const (
	everyTag            = tags.None
	anyTag    tags.Kind = "tagged"
	everyKind           = transcript.Kind("")
)

func next[T comparable](current T, cycle ...T) T {
	return cycle[(slices.Index(cycle, current)+1)%len(cycle)]
}

func (f *filter) nextKind() {
	f.kind = next(f.kind, everyKind, transcript.Prompt, transcript.Reply, transcript.Tool, transcript.Thinking, transcript.Summary, transcript.Context)
}

func (f *filter) nextTag() {
	f.tag = next(f.tag, everyTag, anyTag, tags.Pin, tags.Drop, tags.Arch, tags.Bug, tags.Task, tags.API)
}

func (f filter) describe() (words []string) {
	if f.kind != everyKind {
		words = append(words, string(f.kind)+" only")
	}
	if f.tag != everyTag {
		words = append(words, f.tag.Word())
	}
	if f.bySize {
		words = append(words, "by size")
	}
	return words
}

// tagged is the ids that pass the tag filter, for use off the main loop.
func (f filter) tagged(s *session.Session) map[string]bool {
	if f.tag == everyTag {
		return nil
	}
	ids := map[string]bool{}
	for _, tag := range s.Tags() {
		ids[tag.ID] = f.tag == anyTag || f.tag == tag.Kind
	}
	return ids
}

func (f filter) apply(index *transcript.Index, tagged map[string]bool) []*transcript.Row {
	rows := []*transcript.Row{}
	for row := range index.All() {
		rightState := !f.lost || row.State != transcript.Live
		rightKind := f.kind == everyKind || f.kind == row.Kind
		rightTag := tagged == nil || tagged[row.ID]
		if rightState && rightKind && rightTag {
			rows = append(rows, row)
		}
	}
	if f.bySize {
		// What fills the window comes first, however large the rows that have left it.
		weight := func(row *transcript.Row) int {
			const inContext = 1 << 30
			if row.State == transcript.Live {
				return row.Tokens + inContext
			}
			return row.Tokens
		}
		slices.SortStableFunc(rows, func(a, b *transcript.Row) int { return cmp.Compare(weight(b), weight(a)) })
	}
	return rows
}
