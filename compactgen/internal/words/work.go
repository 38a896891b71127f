package words

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"clamp/compactgen/internal/keeplist"
	"clamp/transcript/plain"
)

const (
	filesUnits     = 2500
	listedCommands = 5
)

// writeWork lists the files that were edited, and the commands that worked more than once.
func (h *History) writeWork(entries []Entry) (text string) {
	files, more := editedFiles(entries)
	h.Files = files
	h.Commands = repeatedCommands(entries)
	if len(files) > 0 {
		text += "\n\nFiles that Claude edited, by folder:" + byFolder(files)
	}
	if more > 0 {
		text += fmt.Sprintf("\nand %d more before those", more)
	}
	if len(h.Commands) > 0 {
		text += "\n\nCommands that worked, and were run again:\n" + strings.Join(h.Commands, "\n")
	}
	return keeplist.Escape(text)
}

// editedFiles is the most recently edited that fit, by name, and the count of the others.
func editedFiles(entries []Entry) (files []string, more int) {
	seen := map[string]bool{}
	room := filesUnits
	for _, entry := range slices.Backward(entries) {
		if entry.Kind != Edit || seen[entry.Text] {
			continue
		}
		folder, name := splitPath(entry.Text)
		room -= plain.Units(name + ", ")
		if !seen[folder] {
			room -= plain.Units(folder + "\n")
		}
		seen[folder] = true
		seen[entry.Text] = true
		if room >= 0 {
			files = append(files, entry.Text)
		} else {
			more++
		}
	}
	slices.SortFunc(files, func(a, b string) int {
		first, _ := splitPath(a)
		second, _ := splitPath(b)
		return cmp.Or(cmp.Compare(first, second), cmp.Compare(a, b))
	})
	return files, more
}

// splitPath takes either separator, since the transcript may come from another system.
func splitPath(path string) (folder, name string) {
	i := strings.LastIndexAny(path, `/\`) + 1
	return cmp.Or(path[:i], "./"), path[i:]
}

// byFolder gives a folder's name once: "auth/store.go", or "auth/: a.go, b.go".
func byFolder(sorted []string) (text string) {
	for len(sorted) > 0 {
		folder, _ := splitPath(sorted[0])
		var names []string
		for _, path := range sorted {
			if own, name := splitPath(path); own == folder {
				names = append(names, name)
			}
		}
		if len(names) == 1 {
			text += "\n" + sorted[0]
		} else {
			text += "\n" + folder + ": " + strings.Join(names, ", ")
		}
		sorted = sorted[len(names):]
	}
	return text
}

// repeatedCommands is the most often run, and among equals the most recent.
func repeatedCommands(entries []Entry) (commands []string) {
	runs := map[string]int{}
	for _, entry := range slices.Backward(entries) {
		if entry.Kind != Command {
			continue
		}
		runs[entry.Text]++
		if runs[entry.Text] == 2 {
			commands = append(commands, entry.Text)
		}
	}
	slices.SortStableFunc(commands, func(a, b string) int { return cmp.Compare(runs[b], runs[a]) })
	return commands[:min(len(commands), listedCommands)]
}
