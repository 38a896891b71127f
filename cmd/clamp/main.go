// Command clamp puts Claude Code users in control of context compaction.
package main

import (
	"os"

	"clamp/cmd/internal/cli"
	"clamp/cmd/internal/quiet"
)

func main() {
	quiet.Undo()
	os.Exit(cli.Main())
}
