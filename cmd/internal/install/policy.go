package install

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"clamp/tags/home"
	"clamp/transcript/client"
)

// PolicyDir is where an administrator puts Claude Code's managed settings.
func PolicyDir() string {
	switch runtime.GOOS {
	case "darwin":
		return "/Library/Application Support/ClaudeCode"
	case "windows":
		return `C:\Program Files\ClaudeCode`
	}
	return "/etc/claude-code"
}

func policyFiles(policyDir string) []string {
	dropIns, _ := filepath.Glob(filepath.Join(policyDir, "managed-settings.d", "*.json")) // the pattern is valid
	return append([]string{filepath.Join(policyDir, "managed-settings.json")}, dropIns...)
}

// Blocked names the setting that stops the user's hooks in a project, or returns nil.
// A policy can also come from a server, which no file shows.
func Blocked(dirs home.Dirs, project, policyDir string) error {
	policies := policyFiles(policyDir)
	for _, name := range []string{"disableAllHooks", "allowManagedHooksOnly", "strictPluginOnlyCustomization"} {
		if file := stopsHooks(policies, name); file != "" {
			return fmt.Errorf("%s sets %s, which stops your hooks. Ask its administrator", file, name)
		}
	}
	if file := stopsHooks(client.SettingsFiles(dirs.Claude, project), "disableAllHooks"); file != "" {
		return fmt.Errorf("%s sets disableAllHooks. Remove that line", file)
	}
	return nil
}

// Unheeded names a file or a value in the settings that clamp passes over, or returns nil.
func Unheeded(dirs home.Dirs, project string) error {
	for _, file := range client.SettingsFiles(dirs.Claude, project) {
		if !strings.HasPrefix(filepath.Base(file), "settings") {
			continue // the client's own state, which nobody edits
		}
		data, _ := os.ReadFile(file) // most of them are not there
		d, err := parse(data)
		if err != nil {
			return fmt.Errorf("%s is passed over: %w", file, err)
		}
		if window := d.at("autoCompactWindow").value; window != nil && window.Value.Kind() != '0' {
			return fmt.Errorf("autoCompactWindow in %s is passed over. Write it as a number, with no quotes", file)
		}
		for _, name := range []string{"autoCompactEnabled", "disableAllHooks"} {
			if value := d.at(name).value; value != nil && !isTrue(value) && value.Value.Kind() != 'f' {
				return fmt.Errorf("%s in %s is passed over. Write true or false, with no quotes", name, file)
			}
		}
	}
	return nil
}

// stopsHooks returns the last of the files to have a setting, if it is true there or lists "hooks".
func stopsHooks(files []string, setting string) string {
	for _, file := range slices.Backward(files) {
		data, _ := os.ReadFile(file) // like the client, go on without a file that cannot be read
		d, err := parse(data)
		if err != nil {
			continue
		}
		value := d.at(setting).value
		switch {
		case value == nil:
		case isTrue(value), d.has(grant{list: []string{setting}, text: "hooks"}):
			return file
		default:
			return ""
		}
	}
	return ""
}

func isTrue(v *hujson.Value) bool { return v.Value.Kind() == 't' }
