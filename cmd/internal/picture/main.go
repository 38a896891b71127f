// Command picture turns a terminal screen with colour codes, on stdin, into an SVG.
package main

import (
	"fmt"
	"html"
	"io"
	"log"
	"os"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/pflag"
)

const (
	cellWidth  = 9
	cellHeight = 18
	margin     = 12
)

// A theme is the background, the six hues, and the foreground.
type theme [8]string

var (
	dark  = theme{"#1c1d24", "#ee6f76", "#8ccf7e", "#e5c76b", "#6cb0f0", "#c98be0", "#6cc8c8", "#dadce4"}
	light = theme{"#fcfbf7", "#c4302b", "#2b7d2f", "#9a6b00", "#1f5fc4", "#9035a8", "#0b7c86", "#24262c"}
)

type pen struct {
	colour                       int
	bold, faint, italic, reverse bool
}

const foreground = 7

func (p *pen) set(codes string) {
	for code := range strings.SplitSeq(codes, ";") {
		switch n, _ := strconv.Atoi(code); {
		case n == 0:
			*p = pen{colour: foreground}
		case n >= 31 && n <= 37, n == 39:
			p.colour = min(n-30, foreground)
		default:
			p.bold = (p.bold && n != 22) || n == 1
			p.faint = (p.faint && n != 22) || n == 2
			p.italic = (p.italic && n != 23) || n == 3
			p.reverse = (p.reverse && n != 27) || n == 7
		}
	}
}

// draw places each character itself, so that the grid holds in any font.
func (p pen) draw(out io.Writer, colours theme, text string, column, row int) {
	x := margin + column*cellWidth
	y := margin + row*cellHeight
	colour := colours[p.colour]
	style := ""
	if p.reverse {
		fmt.Fprintf(out, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`, x, y, ansi.StringWidth(text)*cellWidth, cellHeight, colour)
		colour = colours[0]
	}
	for attribute, set := range map[string]bool{` font-weight="bold"`: p.bold, ` opacity=".55"`: p.faint, ` font-style="italic"`: p.italic} {
		if set {
			style += attribute
		}
	}
	fmt.Fprintf(out, `<g fill="%s"%s>`, colour, style)
	for _, r := range text {
		switch {
		case r >= '▁' && r <= '█':
			height := float64(r-'▁'+1) * cellHeight / 8
			fmt.Fprintf(out, `<rect x="%d" y="%g" width="%d" height="%g"/>`, x, float64(y+cellHeight)-height, cellWidth, height)
		case r != ' ':
			fmt.Fprintf(out, `<text x="%d" y="%d">%s</text>`, x, y+14, html.EscapeString(string(r)))
		}
		x += ansi.StringWidth(string(r)) * cellWidth
	}
	fmt.Fprint(out, "</g>")
}

func main() {
	onLight := pflag.Bool("light", false, "use a light theme")
	pflag.Parse()
	colours := dark
	if *onLight {
		colours = light
	}
	screen, err := io.ReadAll(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	var body strings.Builder
	lines := strings.Split(strings.TrimSuffix(string(screen), "\n"), "\n")
	width := 0
	p := pen{colour: foreground}
	for row, line := range lines {
		column := 0
		for i, text := range strings.Split(line, "\x1b[") {
			if codes, rest, _ := strings.Cut(text, "m"); i > 0 {
				p.set(codes)
				text = rest
			}
			if text != "" {
				p.draw(&body, colours, text, column, row)
			}
			column += ansi.StringWidth(text)
		}
		body.WriteString("\n")
		width = max(width, column)
	}
	fmt.Printf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="15">`+
		`<rect width="100%%" height="100%%" rx="8" fill="%s"/>`+"\n%s</svg>\n", width*cellWidth+2*margin, len(lines)*cellHeight+2*margin, colours[0], body.String())
}
