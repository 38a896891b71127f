//go:build e2e

package install

import (
	"os/exec"
	"testing"

	"clamp/cmd/internal/shell"
)

func TestRealPowerShell(t *testing.T) {
	program, err := exec.LookPath("pwsh")
	must(t, err)
	t.Setenv("POWERSHELL_TELEMETRY_OPTOUT", "1")
	t.Setenv("POWERSHELL_UPDATECHECK", "Off")
	checkLines(t, shell.Shell{Program: program, Language: shell.PowerShell})
}
