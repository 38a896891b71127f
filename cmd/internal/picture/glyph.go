package main

import (
	"fmt"
	"html"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// strokes are a frame's corners and sides as paths from a cell's top left. A font's own would leave gaps between lines.
var strokes = map[rune]string{
	'│': "m4.5 0v19",
	'╭': "m4.5 19v-5q0-4.5 4.5-4.5",
	'╮': "m4.5 19v-5q0-4.5-4.5-4.5",
	'╰': "m4.5 0v5q0 4.5 4.5 4.5",
	'╯': "m4.5 0v5q0 4.5-4.5 4.5",
	'├': "m4.5 0v19m0-9.5h4.5",
	'┤': "m4.5 0v19m0-9.5h-4.5",
}

func drawLine(runs []run) string {
	var out strings.Builder
	for _, r := range runs {
		if r.reverse {
			fmt.Fprintf(&out, `<rect class="c%d" x="%d" width="%d" height="%d"/>`, r.colour, r.column*cellWidth, ansi.StringWidth(r.text)*cellWidth, cellHeight)
			r.colour = background
		}
		if shapes := r.shapes(); shapes != "" {
			fmt.Fprintf(&out, `<g class="%s">%s</g>`, r.classes(), shapes)
		}
	}
	return out.String()
}

func (p pen) classes() string {
	classes := fmt.Sprint("c", p.colour)
	if p.bold {
		classes += " b"
	}
	if p.faint {
		classes += " f"
	}
	if p.italic {
		classes += " i"
	}
	return classes
}

// shapes places each piece of the text itself, so that the grid holds in any font.
func (r run) shapes() (shapes string) {
	x := r.column * cellWidth
	for rest := r.text; rest != ""; {
		piece := firstPiece(rest)
		width := ansi.StringWidth(piece) * cellWidth
		shapes += drawPiece(piece, x, width)
		x += width
		rest = rest[len(piece):]
	}
	return shapes
}

// firstPiece is a stretch of spaces, of ASCII words or of one bar's character, or else one character.
func firstPiece(text string) string {
	first, _ := utf8.DecodeRuneInString(text)
	switch {
	case strings.ContainsRune(" ─━┄░", first), isBlock(first):
		return text[:len(text)-len(strings.TrimLeft(text, string(first)))]
	case first < utf8.RuneSelf:
		if end := strings.IndexFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }); end >= 0 {
			text = text[:end]
		}
		words, _, _ := strings.Cut(text, "  ")
		return strings.TrimRight(words, " ")
	}
	cluster, _ := ansi.FirstGraphemeCluster(text, ansi.GraphemeWidth)
	return cluster
}

func isBlock(r rune) bool { return r >= '▁' && r <= '█' }

func drawPiece(piece string, x, width int) string {
	bar := func(top, height float64, more string) string {
		return fmt.Sprintf(`<rect x="%d" y="%g" width="%d" height="%g"%s/>`, x, top, width, height, more)
	}
	switch first, _ := utf8.DecodeRuneInString(piece); {
	case first == ' ':
		return ""
	case first == '─':
		return bar(9, 1, "")
	case first == '━':
		return bar(8, 3, "")
	case first == '┄':
		return fmt.Sprintf(`<path d="M%d 9.5h%d" stroke-dasharray="2 2.5"/>`, x, width)
	case first == '░':
		return bar(0, cellHeight, ` opacity=".25"`)
	case isBlock(first):
		height := float64(first-'▁'+1) * cellHeight / 8
		return bar(cellHeight-height, height, "")
	case strokes[first] != "":
		return fmt.Sprintf(`<path d="M%d 0%s"/>`, x, strokes[first])
	case utf8.RuneCountInString(piece) == 1:
		return fmt.Sprintf(`<text x="%d" y="14">%s</text>`, x, html.EscapeString(piece))
	}
	return fmt.Sprintf(`<text x="%d" y="14" textLength="%d">%s</text>`, x, width, html.EscapeString(piece))
}
