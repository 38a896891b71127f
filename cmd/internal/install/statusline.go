package install

import (
	"errors"

	"clamp/cmd/internal/shell"
)

const statusArgs = "statusline"

var errOddStatusLine = errors.New(`"statusLine" has no command to wrap; remove it, or leave out --statusline`)

func (d *document) statusLine() (l line, ours bool) {
	return parseLine(textOf(d.at("statusLine", "command").value))
}

// installStatusLine makes clamp's status line run the binary. If wanted, it adds one, around the user's own.
func (d *document) installStatusLine(binary string, language shell.Language, wanted bool) error {
	current, ours := d.statusLine()
	command := d.at("statusLine", "command").value
	switch {
	case ours && binary != "" && (current.binary != binary || !current.runsIn(language)):
		setText(command, line{binary: binary, args: statusArgs, language: language, wrapped: current.wrapped}.String())
	case ours || !wanted:
	case d.at("statusLine").value == nil:
		d.add(d.at(), "statusLine", commandObject(line{binary: binary, args: statusArgs, language: language}))
	case textOf(command) == "":
		return errOddStatusLine
	default:
		setText(command, line{binary: binary, args: statusArgs, language: language, wrapped: textOf(command)}.String())
	}
	return nil
}

func (d *document) removeStatusLine(original *document) {
	current, ours := d.statusLine()
	command := d.at("statusLine", "command").value
	was := original.at("statusLine", "command").value
	switch {
	case !ours:
	case current.wrapped == "":
		d.removeFrom(original, nil, func(it item) bool { return it.name() == "statusLine" })
	case textOf(was) == current.wrapped:
		command.Value = was.Value // with its escapes spelled as they were
	default:
		setText(command, current.wrapped)
	}
}
