// Package render lays safe text out in terminal cells, and colours it.
package render

import (
	"strings"

	"github.com/charmbracelet/lipgloss"
)

// Ink is a meaning that has a look. Only the terminal's own 16 colours are
// used, so that light and dark themes both work.
type Ink uint8

// The inks. Outside highlighted source code, each colour means one thing.
const (
	Plain Ink = iota
	Faint     // facts about a thing
	Bold      // the user's words, and titles
	Italic
	Red     // it goes, or has been lost
	Green   // it is kept, or safe
	Yellow  // it needs attention
	Blue    // tools and code
	Magenta // the agent speaks
	Cyan    // the cursor, and keys to press
	Code
	Heading
	Selected
	Found
	inkCount
)

// Palette holds each ink's escape codes, because lipgloss is too slow to call for every cell.
type Palette struct{ open, shut [inkCount]string }

// NewPalette asks a renderer what its terminal supports.
func NewPalette(r *lipgloss.Renderer) *Palette {
	s := r.NewStyle()
	colour := func(number lipgloss.Color) lipgloss.Style { return s.Foreground(number) }
	styles := [inkCount]lipgloss.Style{
		Plain: s, Faint: s.Faint(true), Bold: s.Bold(true), Italic: s.Italic(true),
		Red: colour("1"), Green: colour("2"), Yellow: colour("3"), Blue: colour("4"), Magenta: colour("5"), Cyan: colour("6"),
		Code: colour("4"), Heading: s.Bold(true), Selected: colour("6").Reverse(true), Found: colour("3").Reverse(true),
	}
	p := &Palette{}
	for ink, style := range styles {
		p.open[ink], p.shut[ink], _ = strings.Cut(style.Render("@"), "@")
	}
	return p
}

// In writes text, which must have no colours of its own, in an ink.
func (p *Palette) In(ink Ink, text string) string {
	if text == "" {
		return ""
	}
	return p.open[ink] + text + p.shut[ink]
}
