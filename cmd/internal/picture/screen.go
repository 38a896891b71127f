package main

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// The places in a theme that are no hue.
const (
	background = 0
	foreground = 7
)

// pen is the state that a terminal's colour codes set.
type pen struct {
	colour                       int
	bold, faint, italic, reverse bool
}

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

// run is some text of a line, all written with one pen.
type run struct {
	pen
	column int
	text   string
}

// frame is one screen.
type frame struct {
	lines   [][]run
	columns int
	seconds float64
}

func readFrames(input string) (frames []frame, err error) {
	var current frame
	p := pen{colour: foreground}
	for line := range strings.SplitSeq(strings.TrimSuffix(input, "\n"), "\n") {
		seconds, endsFrame := strings.CutPrefix(line, "\f")
		if !endsFrame {
			current.addLine(&p, line)
			continue
		}
		current.seconds, err = strconv.ParseFloat(seconds, 64)
		if err != nil || current.seconds <= 0 {
			return nil, fmt.Errorf("screen %d must stay for a number of seconds, not %q", len(frames)+1, seconds)
		}
		frames = append(frames, current)
		current = frame{}
		p = pen{colour: foreground}
	}
	if len(current.lines) > 0 {
		current.seconds = 1
		frames = append(frames, current)
	}
	return frames, nil
}

// addLine leaves the pen as the line has set it, since a colour may go on in the next.
func (f *frame) addLine(p *pen, line string) {
	var runs []run
	column := 0
	for i, text := range strings.Split(line, "\x1b[") {
		if codes, rest, _ := strings.Cut(text, "m"); i > 0 {
			p.set(codes)
			text = rest
		}
		if text != "" {
			runs = append(runs, run{pen: *p, column: column, text: text})
		}
		column += ansi.StringWidth(text)
	}
	f.lines = append(f.lines, runs)
	f.columns = max(f.columns, column)
}
