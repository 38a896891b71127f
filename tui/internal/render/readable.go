package render

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"clamp/transcript"
)

// A text longer than this is shown as it was written.
const readableBytes = 256 << 10

// Call is what is known of a tool call beside its text.
type Call struct {
	Patch string // the edit as the client recorded it, if it did
	File  string // a shorter path for the file that it names, if it names one
}

// Readable returns the document for a reader: Markdown without its marks, an edit
// as a diff, and wrapped lines indented.
func (d *Document) Readable(call Call) *Document {
	readable := *d
	if len(d.text) <= readableBytes {
		sections := withDiff(d.sections, call.Patch)
		for i, s := range sections {
			switch {
			case s.Style == transcript.Markdown:
				sections[i] = withTables(parseMarkdown(s.Text).withoutMarks())
			case s.Style == transcript.Caption && call.File != "" && strings.HasPrefix(s.Text, "file_path: "):
				sections[i].Text = call.File
			}
		}
		if len(sections) > 1 && sections[0].Text == "" {
			sections = sections[1:] // the gap below a call that has no arguments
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
	patch = withoutCommonIndent(patch)
	diff := section{Section: transcript.Section{Text: patch}, inks: make([]Ink, len(patch))}
	paintDiff(diff.inks, patch, insideHunk)
	return slices.Insert(kept, place, diff)
}

// withoutCommonIndent moves a diff's lines to the left together, so that deep code fits a narrow pane.
func withoutCommonIndent(patch string) string {
	lines := strings.Split(patch, "\n")
	hasCode := func(line string) bool { return strings.IndexAny(line, "+- ") == 0 && strings.TrimSpace(line[1:]) != "" }
	first := slices.IndexFunc(lines, hasCode)
	if first < 0 {
		return patch
	}
	code := lines[first][1:]
	indent := strings.TrimSuffix(code, strings.TrimLeft(code, " \t"))
	for _, line := range lines {
		for hasCode(line) && !strings.HasPrefix(line[1:], indent) {
			indent = indent[:len(indent)-1]
		}
	}
	for i, line := range lines {
		if hasCode(line) {
			lines[i] = line[:1] + line[1+len(indent):]
		}
	}
	return strings.Join(lines, "\n")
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
