package render

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"clamp/transcript"
)

// A text longer than this is shown as it was written.
const readableBytes = 256 << 10

// Readable returns the document for a reader: Markdown without its marks, an edit
// as a diff, and wrapped lines indented. Patch is the edit as the client recorded it, or "".
func (d *Document) Readable(patch string) *Document {
	readable := *d
	needsWork := slices.ContainsFunc(d.sections, func(s section) bool { return s.Style == transcript.Markdown || isEditSide(s) })
	if needsWork && len(d.text) <= readableBytes {
		sections := withDiff(d.sections, patch)
		for i, s := range sections {
			if s.Style == transcript.Markdown {
				sections[i] = parseMarkdown(s.Text).withoutMarks()
			}
		}
		readable = *documentOf(sections)
	}
	readable.hangs = true
	return &readable
}

func isEditSide(s section) bool { return s.Style == transcript.Removed || s.Style == transcript.Added }

// withDiff puts one diff in the place of the old and new texts of an edit, and of their captions.
func withDiff(all []section, patch string) (kept []section) {
	var before, after []string
	place := -1
	for i, s := range all {
		namesASide := s.Style == transcript.Caption && i+1 < len(all) && isEditSide(all[i+1])
		switch {
		case s.Style == transcript.Removed:
			before = append(before, s.Text)
		case s.Style == transcript.Added:
			after = append(after, s.Text)
		case namesASide:
			place = len(kept)
		case s.Style != transcript.Caption || s.Text != "replace_all: false":
			kept = append(kept, s)
		}
	}
	if place < 0 || len(before) != len(after) {
		return slices.Clone(all)
	}
	if patch == "" {
		patch = diffOf(before, after)
	}
	diff := section{Section: transcript.Section{Text: patch}, inks: make([]Ink, len(patch))}
	paintDiff(diff.inks, patch, true)
	return slices.Insert(kept, place, diff)
}

// diffOf compares each old text with its new one. Their places in the file are not known, so the hunks have no numbers.
func diffOf(before, after []string) string {
	signs := map[udiff.OpKind]string{udiff.Delete: "-", udiff.Insert: "+", udiff.Equal: " "}
	var hunks []string
	for i := range before {
		old := withFinalNewline(before[i])
		edits := udiff.Lines(old, withFinalNewline(after[i]))
		diff, _ := udiff.ToUnifiedDiff("", "", old, edits, udiff.DefaultContextLines) // its own edits always apply
		for _, hunk := range diff.Hunks {
			var text strings.Builder
			for _, line := range hunk.Lines {
				text.WriteString(signs[line.Kind] + line.Content)
			}
			hunks = append(hunks, text.String())
		}
	}
	return strings.TrimSuffix(strings.Join(hunks, "…\n"), "\n")
}

func withFinalNewline(text string) string {
	if text == "" {
		return ""
	}
	return text + "\n"
}
