package plain

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"
)

func TestText(t *testing.T) {
	for in, want := range map[string]string{
		"tab\tand\nline 日本 👩‍💻":             "tab\tand\nline 日本 👩‍💻",
		"\x1b[31mred\x1b[0m":                "red",
		"a\x1b]0;title\x07b\x1b]8;;x\x1b\\": "ab",
		"end paste\x1b[201~; rm":            "end paste; rm",
		"\x1b]0;never ends\nkept":           "\ufffd]0;never ends\nkept",
		"one\r\ntwo\rthree":                 "one\ntwo\nthree",
		"back\bspace\u009b2J\u202eevil\xff": "back\ufffdspace\ufffd2Jevil\ufffd",
		"\x1b\x1b[0m[2J":                    "\ufffd[2J",
	} {
		if got := Text(in); got != want {
			t.Errorf("Text(%q) = %q, want %q", in, got, want)
		}
	}
}

func checkText(t *testing.T, in string, limit int) {
	out := Text(in)
	unsafe := func(r rune) bool {
		return (unicode.IsControl(r) && r != '\n' && r != '\t') || r == '\u202e' || r == '\u2066'
	}
	if !utf8.ValidString(out) || strings.ContainsFunc(out, unsafe) || Text(out) != out || strings.Contains(Line(in), "\n") {
		t.Fatalf("Text(%q) = %q", in, out)
	}
	clipped := Clip(out, limit)
	if Units(clipped) > limit || !utf8.ValidString(clipped) || (Units(out) <= limit) != (clipped == out) {
		t.Fatalf("Clip(%q, %d) = %q", out, limit, clipped)
	}
}

func TestTextIsAlwaysSafe(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"\x1b", "[", "]", "0", ";", "m", "\x07", "\\", "\r", "\n", "a", " ", "😀", "\xf0", "\u202e", "\u009b", "\x00"}
	for range 5000 {
		var in strings.Builder
		for range random.IntN(12) {
			in.WriteString(pieces[random.IntN(len(pieces))])
		}
		checkText(t, in.String(), random.IntN(10))
	}
}

func FuzzText(f *testing.F) {
	f.Add("\x1b[1mbold\x1b]0;x\x07\r\n😀", uint8(5))
	f.Fuzz(func(t *testing.T, in string, limit uint8) { checkText(t, in, int(limit)) })
}

func TestFigures(t *testing.T) {
	got := strings.Join([]string{
		Tokens(999), Tokens(4149), Tokens(9950), Tokens(144_098), Tokens(999_600), Count(1, "pin"), Count(0, "pin"),
		Age(-time.Hour), Age(5 * time.Minute), Age(30 * time.Hour), Age(100 * time.Hour), Clip("a😀b", 3),
	}, "|")
	if want := "999|4.1k|10k|144k|1.0M|1 pin|0 pins|just now|5m ago|30h ago|4d ago|a…"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestShortcutsForASCIIEqualTheLongWay(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "~", " ", " ", "word", "\n", "\t", "\r", "\x7f", "\x1f", "é"}
	for range 5000 {
		text := ""
		for range random.IntN(6) {
			text += pieces[random.IntN(len(pieces))]
		}
		safe := strings.Map(safeRune, strings.ReplaceAll(text, "\r\n", "\n"))
		if Text(text) != safe || Line(text) != strings.Join(strings.Fields(safe), " ") {
			t.Errorf("%q gives the text %q and the line %q", text, Text(text), Line(text))
		}
	}
}
