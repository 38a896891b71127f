package install

import (
	_ "embed"
	"strings"

	"clamp/transcript"
)

//go:embed clamp-save.md
var saveTemplate string

const sealPrefix = "# clamp removes or updates this file only while it is unedited: "

// saveCommand is the /clamp-save command. It carries a checksum of itself, by
// which any later release can tell whether the user has edited it.
func saveCommand(binary string) content {
	text := strings.NewReplacer("{{clamp}}", program(binary), "{{rule}}", quoted("Bash("+program(binary)+" save:*)")).Replace(lineFeeds(saveTemplate))
	first, rest, _ := strings.Cut(text, "\n")
	return content(first + "\n" + sealPrefix + transcript.NewID(text, 0) + "\n" + rest)
}

// lineFeeds undoes what a checkout on Windows does, which is no edit.
func lineFeeds(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

func unedited(file content) bool {
	before, after, sealed := strings.Cut(lineFeeds(string(file)), sealPrefix)
	sum, rest, _ := strings.Cut(after, "\n")
	return sealed && sum == transcript.NewID(before+rest, 0)
}

func (p *Plan) planCommand(wanted content) error {
	path := p.scope.file("commands", "clamp-save.md")
	current, err := read(path)
	switch {
	case err != nil:
	case current != nil && !unedited(current):
		p.Warnings = append(p.Warnings, path+" has been edited, so it is left as it is.")
	case lineFeeds(string(current)) != string(wanted):
		p.change(path, current, wanted)
	}
	return err
}
