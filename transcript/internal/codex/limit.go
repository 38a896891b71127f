package codex

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"

	"github.com/pelletier/go-toml/v2"

	"clamp/transcript/internal/disk"
	"clamp/transcript/internal/lines"
	"clamp/transcript/internal/row"
)

// A rollout records 95% of the model's window, and the client compacts at 90% of it.
const (
	recordedPercent = 95
	compactsPercent = 90
	usualRecorded   = 258_400
)

func compactsAt(recorded int) int { return recorded * compactsPercent / recordedPercent }

// Limit implements row.Extras.
func (Client) Limit(path string, recorded int) row.Limit {
	recorded = cmp.Or(recorded, usualRecorded)
	limit := row.Limit{Window: recorded * 100 / recordedPercent, CompactsAt: compactsAt(recorded)}
	if chosen := chosenLimit(homeOf(path)); chosen > 0 {
		limit.CompactsAt = min(chosen, limit.CompactsAt)
	}
	return limit
}

// chosenLimit is 0 if the user has set none, or if Codex could not read it either.
func chosenLimit(home string) int {
	path := filepath.Join(home, "config.toml")
	if file, found := disk.Stat(path); home == "" || !found || file.Size > lines.LongestHead {
		return 0
	}
	var config struct {
		Limit int `toml:"model_auto_compact_token_limit"`
	}
	data, _ := os.ReadFile(path)
	if !bytes.Contains(data, []byte("model_auto_compact")) || toml.Unmarshal(bytes.TrimPrefix(data, lines.ByteOrderMark), &config) != nil {
		return 0
	}
	return config.Limit
}
