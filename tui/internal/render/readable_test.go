package render

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"clamp/transcript"
	"clamp/transcript/plain"
)

func readable(call Call, sections ...transcript.Section) *Document {
	return NewDocument(transcript.Body{Sections: sections}).Readable(call)
}

func drawn(d *Document, width int) (lines []string) {
	for _, row := range d.Draw(palette(), 0, width, 10_000, "") {
		lines = append(lines, strings.TrimRight(ansi.Strip(row.Text), " "))
	}
	return lines
}

func edit(before, after string) []transcript.Section {
	return []transcript.Section{
		{Style: transcript.Caption, Text: "file_path: /srv/shop/cart.go"},
		{Style: transcript.Caption, Text: "old_string:"},
		{Style: transcript.Removed, Text: before},
		{Style: transcript.Caption, Text: "new_string:"},
		{Style: transcript.Added, Text: after},
		{Style: transcript.Caption, Text: "replace_all: false"},
	}
}

func TestMarkdownReadsWithoutItsMarks(t *testing.T) {
	const long = "a cell that is too long to stand beside another"
	for source, want := range map[string]string{
		"## Plan\n\nIt is **firm** and *new*.":              "Plan\n\nIt is firm and new.",
		"Match `**/*.go` with snake_case_name.":             "Match **/*.go with snake_case_name.",
		"2 * 3 * 4, and items[0]":                           "2 * 3 * 4, and items[0]",
		"See [the guide](docs/a.md).":                       "See the guide (docs/a.md).",
		"- one\n  * two\n1. three":                          "• one\n  • two\n1. three",
		"Run:\n```sh\nls **\n```\nDone.":                    "Run:\nls **\nDone.",
		"| Key | Use |\n|---|---|\n| `a|b` | **or** |\nEnd": "Key  Use\na|b  or\nEnd",
		"| A | B |\n|---|---|\n| 1 | " + long + " |":        "• A: 1\n  B: " + long,
		"```\n| A |\n|---|\n| 1 |\n```":                     "| A |\n|---|\n| 1 |\n",
		"| A | B |\n|---|---|\n| only one |":                "| A | B |\n|---|---|\n| only one |",
	} {
		if got := readable(Call{}, transcript.Section{Style: transcript.Markdown, Text: source}).Text(); got != want {
			t.Errorf("%q reads as %q, want %q", source, got, want)
		}
	}
}

func TestCodeBelowATableKeepsItsColours(t *testing.T) {
	p := palette()
	source := "| A | B |\n|-----|-----|\n| 1 | 2 |\n\n```go\nreturn nil\n```"
	rows := readable(Call{}, transcript.Section{Style: transcript.Markdown, Text: source}).Coloured().Draw(p, 0, 40, 9, "")
	if want := p.In(Magenta, "return"); !strings.HasPrefix(rows[3].Text, want) {
		t.Errorf("got %+v", rows)
	}
}

func TestWrappedListsKeepTheirIndent(t *testing.T) {
	d := readable(Call{}, transcript.Section{Style: transcript.Markdown, Text: "- keep the old token alive\n  1. for one more minute"})
	want := []string{"• keep the old", "  token alive", "  1. for one", "     more minute"}
	if got := drawn(d, 16); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnEditReadsAsADiff(t *testing.T) {
	sections := edit("\t\tif a {\n\t\t\told()\n\t\t}", "\t\tif a {\n\t\t\tnew()\n\t\t}")
	for _, c := range []struct {
		call Call
		want string
	}{
		{call: Call{File: "cart.go"}, want: "cart.go\n if a {\n-\told()\n+\tnew()\n }"},
		{call: Call{Patch: "@@ -7,2 +7,2 @@\n   ctx\n-    old\n+    new"}, want: "file_path: /srv/shop/cart.go\n@@ -7,2 +7,2 @@\n ctx\n-  old\n+  new"},
	} {
		if got := readable(c.call, sections...).Text(); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
	p := palette()
	rows := readable(Call{}, edit("old", "new")...).Coloured().Draw(p, 0, 40, 9, "")
	if rows[1].Text != p.In(Red, "-old") || rows[2].Text != p.In(Green, "+new") {
		t.Errorf("got %+v", rows)
	}
}

func TestALineLosesItsMarks(t *testing.T) {
	for line, want := range map[string]string{
		"## Done --- **All** of `it` passes":   "Done All of it passes",
		"**a** **b** **1**":                    "a b 1",
		"Copy [a.js](file:///srv/a.js) over":   "Copy a.js over",
		"Cut short in [a.js](file:///srv/sh":   "Cut short in a.js",
		"Find src/**/*.go and call table[i]()": "Find src/**/*.go and call table[i]()",
		`First \ second, with --force on #12`:  "First second, with --force on #12",
	} {
		if got := WithoutMarks(line); got != want {
			t.Errorf("%q gives %q, want %q", line, got, want)
		}
	}
}

var markdownPieces = []string{
	"word", "Word", " ", "    ", "\n", "\n\n", "\t", "# ", "**", "*", "_", "`", "\n```go\n", "\n```\n", "\n~~~", "\n- ", "\n1. ", "\n> ", "[", "](", ")", "<b>",
	"|", "\n| a | b |", "\n|---|---|", "\n| a |\n|-|\n| word", `\`, "日本語", "👩‍💻", "e\u0301", "\n+", "\n-", "\n@@ ",
	"\x1b[2J", "\x1b]52;c;", "\r", "\b", "\u009b", "\u202e", "&#27;", "&#x202e;", "\xff",
}

func randomText(random *rand.Rand) string {
	var text strings.Builder
	for range random.IntN(40) {
		text.WriteString(markdownPieces[random.IntN(len(markdownPieces))])
	}
	return plain.Text(text.String()) // as every body is
}

func isUnsafe(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }

func TestReadableTextIsSafeFitsAndLosesNoWord(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 14))
	p := palette()
	var ownCodes []string
	for _, code := range slices.Concat(p.open[:], p.shut[:]) {
		if code != "" {
			ownCodes = append(ownCodes, code, "")
		}
	}
	withoutColours := strings.NewReplacer(ownCodes...)
	for round := range 500 {
		source := randomText(random)
		sections := []transcript.Section{{Style: transcript.Markdown, Text: source}}
		if round%3 == 0 {
			sections = edit(randomText(random), source)
		}
		d := readable(Call{}, sections...).Coloured()
		width := 8 + random.IntN(70)
		all := ""
		for _, row := range d.Draw(p, 0, width, 10_000, "ord") {
			line := withoutColours.Replace(row.Text)
			if strings.ContainsFunc(line, isUnsafe) || !utf8.ValidString(line) || Width(line) > width {
				t.Fatalf("at width %d, %+v gives the line %q", width, sections, line)
			}
			all += line
		}
		if squash(all) != squash(d.Text()) {
			t.Fatalf("%q was drawn as %q", d.Text(), all)
		}
		// What follows an opening fence names the language, and is left out with it.
		hasFence := strings.Contains(source, "```") || strings.Contains(source, "~~~")
		if len(sections) == 1 && !hasFence && strings.Count(d.Text(), "ord") < strings.Count(source, "ord") {
			t.Fatalf("%q reads as %q", source, d.Text())
		}
	}
}
