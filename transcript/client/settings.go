package client

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
)

// Settings are the client's settings that bear on clamp.
type Settings struct {
	AutoCompactEnabled *bool                    `json:"autoCompactEnabled"`
	AutoCompactWindow  int                      `json:"autoCompactWindow"`
	Models             map[string]modelSettings `json:"modelSettings"`
	Env                Variables                `json:"env"`
	EditorMode         string                   `json:"editorMode"`
	DisableAllHooks    bool                     `json:"disableAllHooks"`
	ManagedHooksOnly   bool                     `json:"allowManagedHooksOnly"`
}

type modelSettings struct {
	AutoCompactWindow int `json:"autoCompactWindow"`
}

// Variables are the environment variables that move the compaction point.
type Variables struct {
	Window       string `json:"CLAUDE_CODE_AUTO_COMPACT_WINDOW,omitempty"`
	Percent      string `json:"CLAUDE_AUTOCOMPACT_PCT_OVERRIDE,omitempty"`
	NoAuto       string `json:"DISABLE_AUTO_COMPACT,omitempty"`
	NoLongWindow string `json:"CLAUDE_CODE_DISABLE_1M_CONTEXT,omitempty"`
}

// ReadVariables reads them from an environment.
func ReadVariables(getenv func(string) string) Variables {
	return Variables{
		Window:       getenv("CLAUDE_CODE_AUTO_COMPACT_WINDOW"),
		Percent:      getenv("CLAUDE_AUTOCOMPACT_PCT_OVERRIDE"),
		NoAuto:       getenv("DISABLE_AUTO_COMPACT"),
		NoLongWindow: getenv("CLAUDE_CODE_DISABLE_1M_CONTEXT"),
	}
}

func isOn(variable string) bool {
	switch strings.ToLower(variable) {
	case "1", "true", "yes", "on":
		return true
	}
	return false
}

// SettingsFiles lists the files that apply in a project, the weakest first.
func SettingsFiles(claudeDir, project string) []string {
	files := []string{filepath.Join(claudeDir, "settings.json")}
	if project != "" {
		files = append(files, filepath.Join(project, ".claude", "settings.json"), filepath.Join(project, ".claude", "settings.local.json"))
	}
	return files
}

// ReadSettings merges settings files, each over the one before. Like the client,
// it goes on without a file that it cannot read.
func ReadSettings(files ...string) (s Settings) {
	for _, file := range files {
		data, _ := os.ReadFile(file)
		// The legacy error rule passes over a value of the wrong type and reads the rest.
		_ = json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &s,
			jsonv1.ReportErrorsWithLegacySemantics(true), jsontext.AllowDuplicateNames(true))
	}
	return s
}
