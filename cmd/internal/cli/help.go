package cli

import (
	"fmt"
	"runtime/debug"
	"strings"
)

// version is set when a release is built.
var version string

func versionText() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

func (c command) help(f *flags) string {
	var text strings.Builder
	if c.name != "" {
		fmt.Fprintf(&text, "clamp %s: %s\n\nUsage: %s [flags]\n", c.name, c.summary, strings.TrimSpace("clamp "+c.name+" "+c.args))
		return text.String() + "\n" + f.usages()
	}
	text.WriteString("clamp: choose what survives a Claude Code compaction\n\n")
	text.WriteString("Usage: clamp [flags]            open the app\n       clamp COMMAND [--help]\n")
	group := ""
	for _, sub := range commands() {
		if sub.group != group {
			group = sub.group
			text.WriteString("\n" + group + "\n")
		}
		fmt.Fprintf(&text, "  %-12s%s\n", sub.name, sub.summary)
	}
	return text.String() + "\nFlags of the app\n" + f.usages()
}

func didYouMean(typed string) string {
	const tooFar = 3
	best := ""
	distance := tooFar
	for _, c := range commands() {
		d := editDistance(strings.ToLower(typed), c.name)
		if len(typed) >= tooFar && strings.HasPrefix(c.name, typed) {
			d = min(d, 1)
		}
		if d < distance {
			best = c.name
			distance = d
		}
	}
	switch {
	case strings.HasSuffix(typed, ".jsonl"):
		return "; to open a file, use --session"
	case best != "":
		return "; did you mean `clamp " + best + "`?"
	}
	return ""
}

func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
