package render

import (
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"

	"clamp/transcript"
)

func palette() *Palette {
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(termenv.ANSI)
	return NewPalette(renderer)
}

func squash(text string) string { return strings.Join(strings.Fields(text), "") }

func TestDrawingAltersNothingAndFits(t *testing.T) {
	random, p := rand.New(rand.NewPCG(2, 2)), palette()
	pieces := []string{"word", " ", " ", "\n", "\t", "# ", "**", "`", "\n```go\n", "\n```\n", "- ", "> ", "日本語", "👩‍💻", "e\u0301", `"s"`, "[a](b)", "@@ ", "+"}
	for round := range 400 {
		text := ""
		for range random.IntN(60) {
			text += pieces[random.IntN(len(pieces))]
		}
		section := transcript.Section{Text: text, Style: transcript.Style(round % 3), File: "a.go"}
		d, width := NewDocument(transcript.Body{Sections: []transcript.Section{section}}).Coloured(), 4+random.IntN(30)
		rows, drawn := d.Draw(p, 0, width, 1000, "ord"), ""
		for i, row := range rows {
			if drawn += ansi.Strip(row.Text); Width(ansi.Strip(row.Text)) > width {
				t.Fatalf("%q is wider than %d", row.Text, width)
			}
			if i > 0 && (d.Scroll(row.Start, -1, width, 1) != rows[i-1].Start || d.Scroll(rows[i-1].Start, 1, width, 1) != row.Start) {
				t.Fatalf("scrolling %q at width %d skips row %d", text, width, i)
			}
		}
		if squash(drawn) != squash(text) {
			t.Fatalf("%q was drawn as %q", text, drawn)
		}
	}
}

func TestColours(t *testing.T) {
	p := palette()
	d := NewDocument(transcript.Body{Sections: []transcript.Section{
		{Text: "# Plan\n\nIt is **firm**: `x`.\n\n```go\nreturn 1\n```", Style: transcript.Markdown},
		{Text: "12\tdef f(): pass", Style: transcript.Code, File: "/a/b.py"},
		{Text: "- a list\n@@ -1 +1 @@\n-old\n+new"},
		{Text: "was", Style: transcript.Removed},
	}}).Coloured()
	drawn := ""
	for _, row := range d.Draw(p, 0, 80, 99, "list") {
		drawn += row.Text + "\n"
	}
	for _, want := range []string{
		p.In(Heading, "Plan"), p.In(Bold, "firm"), p.In(Code, "x"), p.In(Magenta, "return"), p.In(Faint, "12    "), p.In(Magenta, "def"),
		"\n- a " + p.In(Found, "list"), p.In(Red, "-old"), p.In(Green, "+new"), p.In(Red, "was"),
	} {
		if !strings.Contains(drawn, want) {
			t.Errorf("%q is not in %q", want, drawn)
		}
	}
}

func TestTheEndOfAHugeLine(t *testing.T) {
	d := TextDocument(strings.Repeat("é", 2<<20) + "end")
	if rows := d.Draw(palette(), d.Bottom(40, 5), 40, 5, ""); len(rows) != 5 || rows[4].End != len(d.Text()) {
		t.Errorf("got %+v", rows)
	}
}
