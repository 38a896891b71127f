package instance

import (
	"bytes"
	"os"
	"path/filepath"
	"strconv"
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
	ModelOverrides     map[string]string        `json:"modelOverrides"` // a model's name at the user's gateway
	Env                Variables                `json:"env"`
	EditorMode         string                   `json:"editorMode"`
	CleanupDays        *int                     `json:"cleanupPeriodDays"` // after which transcripts are deleted
	StatusLine         statusLineSettings       `json:"statusLine"`
	DisableAllHooks    bool                     `json:"disableAllHooks"`
	ManagedHooksOnly   bool                     `json:"allowManagedHooksOnly"`
}

type modelSettings struct {
	AutoCompactWindow int `json:"autoCompactWindow"`
}

type statusLineSettings struct {
	HidesVimMode bool `json:"hideVimModeIndicator"`
}

func (s Settings) autoCompactOff() bool { return s.AutoCompactEnabled != nil && !*s.AutoCompactEnabled }

// stateFile holds the client's own state, and two settings from before there was a settings.json.
const stateFile = ".claude.json"

// SettingsFiles lists the files that apply in a project, the weakest first.
func SettingsFiles(claudeDir, project string) []string {
	// It is inside the folder with CLAUDE_CONFIG_DIR, and beside it without.
	state := filepath.Join(claudeDir, stateFile)
	if _, err := os.Stat(state); err != nil {
		state = claudeDir + ".json"
	}
	files := []string{state, filepath.Join(claudeDir, "settings.json")}
	if project != "" {
		shared := filepath.Join(project, ".claude")
		files = append(files, filepath.Join(shared, "settings.json"), filepath.Join(shared, "settings.local.json"))
	}
	return files
}

// ReadSettings merges settings files, each over the one before. Like the client,
// it goes on without a file that it cannot read.
func ReadSettings(files ...string) (s Settings) {
	for _, file := range files {
		data, _ := os.ReadFile(file)
		if strings.HasSuffix(file, stateFile) {
			s.takeFromState(data)
		} else {
			decodeLeniently(data, &s)
		}
	}
	return s
}

func (s *Settings) takeFromState(data []byte) {
	// The file can run to megabytes, and seldom has either.
	if !bytes.Contains(data, []byte(`"autoCompactEnabled"`)) && !bytes.Contains(data, []byte(`"editorMode"`)) {
		return
	}
	state := Settings{AutoCompactEnabled: s.AutoCompactEnabled, EditorMode: s.EditorMode}
	decodeLeniently(data, &state)
	s.AutoCompactEnabled = state.AutoCompactEnabled
	s.EditorMode = state.EditorMode
}

// decodeLeniently passes over a value of the wrong type, and reads the rest.
func decodeLeniently(data []byte, s *Settings) {
	_ = json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), s,
		jsonv1.ReportErrorsWithLegacySemantics(true), jsontext.AllowDuplicateNames(true), json.WithUnmarshalers(likeJavaScript))
}

// likeJavaScript takes 150000.0 for a whole number, and a variable's 60 or true for its text.
var likeJavaScript = json.JoinUnmarshalers(
	json.UnmarshalFunc(func(value []byte, whole *int) error {
		if number, err := strconv.ParseFloat(string(value), 64); err == nil && number == float64(int(number)) {
			*whole = int(number)
		}
		return nil
	}),
	json.UnmarshalFunc(func(value []byte, text *string) error {
		switch jsontext.Value(value).Kind() {
		case '"':
			return json.Unmarshal(value, text)
		case '0', 't', 'f':
			*text = string(value)
		}
		return nil
	}),
)
