package view

import (
	"cmp"
	"slices"

	"clamp/tags"
	"clamp/transcript"
)

// filter is which rows a turns view lists, and in what order. Its zero value is the outline of them all.
type filter struct {
	lost     bool
	kind     transcript.Kind
	tag      tags.Kind
	bySize   bool
	unfolded bool // every row has a line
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
	if f.unfolded {
		words = append(words, "every row")
	}
	return words
}

// folds reports whether the rows are listed as an outline.
func (f filter) folds() bool { return f == filter{lost: f.lost} }

// apply lists the rows that pass. It only reads, so it can run off the main loop.
func (f filter) apply(index *transcript.Index, all []tags.Tag) outline {
	wanted := map[string]bool{}
	kept := map[string]bool{}
	for _, tag := range all {
		wanted[tag.ID] = f.tag == anyTag || f.tag == tag.Kind
		kept[tag.ID] = tag.Kind != tags.Drop
	}
	var rows []*transcript.Row
	for _, row := range transcript.InFileOrder(index) {
		rightState := !f.lost || row.State != transcript.Live
		rightKind := f.kind == everyKind || f.kind == row.Kind
		// A tag on unrecorded thinking, from a command or an older release, can still be found and cleared.
		rightTag := wanted[row.ID] || (f.tag == everyTag && !row.IsBlank())
		if rightState && rightKind && rightTag {
			rows = append(rows, row)
		}
	}
	if f.folds() {
		return newOutline(index, rows, kept)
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
	return outline{rows: rows}
}
