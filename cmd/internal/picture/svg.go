package main

import (
	"fmt"
	"strings"
)

const (
	cellWidth  = 9
	cellHeight = 19
	margin     = 12
)

// drawSVG defines each distinct line once, which keeps an animation small. A viewer
// that does not animate shows the first frame.
func drawSVG(frames []frame, colours theme) string {
	var definitions, body strings.Builder
	ids := map[string]int{}
	columns, rows := 0, 0
	for n, f := range frames {
		fmt.Fprintf(&body, `<g id="f%d"`, n)
		if n > 0 {
			body.WriteString(` visibility="hidden"`)
		}
		body.WriteString(">")
		for row, runs := range f.lines {
			line := drawLine(runs)
			if _, known := ids[line]; !known {
				ids[line] = len(ids)
				fmt.Fprintf(&definitions, "<g id=\"l%d\">%s</g>\n", ids[line], line)
			}
			fmt.Fprintf(&body, `<use href="#l%d" y="%d"/>`, ids[line], row*cellHeight)
		}
		body.WriteString("</g>\n")
		columns = max(columns, f.columns)
		rows = max(rows, len(f.lines))
	}
	width := columns*cellWidth + 2*margin
	height := rows*cellHeight + 2*margin
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="%d %d %[1]d %[2]d" xml:space="preserve">
<style>%[5]s%[6]s</style>
<rect x="%[3]d" y="%[4]d" width="%[1]d" height="%[2]d" rx="8" fill="%[7]s"/>
<defs>
%[8]s</defs>
%[9]s</svg>
`, width, height, -margin, -margin, styles(colours), animation(frames), colours[background], definitions.String(), body.String())
}

// styles has a class for each colour and each attribute of a pen.
func styles(colours theme) string {
	css := "text{font-family:DejaVu Sans Mono,Menlo,Consolas,monospace;font-size:15px;white-space:pre;stroke:none}" +
		"rect{stroke:none}path{fill:none}.b{font-weight:bold}.f{opacity:.55}.i{font-style:italic}"
	for n, colour := range colours {
		css += fmt.Sprintf(".c%d{fill:%s;stroke:%[2]s}", n, colour)
	}
	return css
}

// animation shows each frame in turn. It is CSS, since a page that shows the picture as an image runs no script.
func animation(frames []frame) string {
	if len(frames) < 2 {
		return ""
	}
	total := 0.0
	for _, f := range frames {
		total += f.seconds
	}
	var css strings.Builder
	start := 0.0
	for n, f := range frames {
		end := start + f.seconds
		fmt.Fprintf(&css, "\n#f%d{animation:f%[1]d %gs step-end infinite}", n, total)
		fmt.Fprintf(&css, "@keyframes f%d{0%%{visibility:hidden}%.2f%%{visibility:visible}%.2f%%,to{visibility:hidden}}", n, 100*start/total, 100*end/total)
		start = end
	}
	return css.String()
}
