package install

import (
	_ "embed"
	"strings"

	"clamp/cmd/internal/shell"
	"clamp/transcript"
)

//go:embed clamp-save.md
var saveTemplate string

const sealPrefix = "# clamp removes or updates this file only while it is unedited: "

// saveCommand is the /clamp-save command. It carries a checksum of itself, by
// which any later release can tell whether the user has edited it.
func saveCommand(binary string, language shell.Language) content {
	save := program(binary, language) + " save"
	blanks := []string{"{{rule}}", quoted("Bash(" + save + ":*)"), "{{shell}}", "sh", "{{before}}", save + " ", "{{after}}", ""}
	// PowerShell 5 drops the quotation marks in an argument. A project's file is shared, so it stays as it is.
	if language == shell.PowerShell && binary != "" {
		blanks = []string{
			"{{rule}}", quoted("PowerShell(" + save + ":*)"), "{{shell}}", "powershell", "{{before}}", "", "{{after}}", " | " + save + " -",
			"Write an apostrophe", "Escape all that is not ASCII. Write an apostrophe", // its pipes carry only ASCII
		}
	}
	text := strings.NewReplacer(blanks...).Replace(lineFeeds(saveTemplate))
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
