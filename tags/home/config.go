package home

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"

	"github.com/go-json-experiment/json"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"clamp/transcript/client"
)

// Config is config.json.
type Config struct {
	Window      int  `json:"window"`
	Bare        bool `json:"bare"`
	AutoRepack  bool `json:"auto_repack"`
	SizeMB      int  `json:"remind_size_mb"`
	FillPercent int  `json:"remind_fill_percent"`
	KeepWords   bool `json:"keep_words"`
	KeepReplies bool `json:"keep_replies"`
	KeepDays    int  `json:"keep_days"`
	Prune       bool `json:"prune"`
}

const configKeys = "the settings are window, keep_days, remind_size_mb and remind_fill_percent (whole numbers; 0 is off), and bare, auto_repack, keep_words, keep_replies and prune (true or false)"

// longestKeeping is a hundred years, in days.
const longestKeeping = 36_500

// Config reads config.json. With an error, it still returns the defaults.
func (d Dirs) Config() (Config, error) {
	defaults := Config{AutoRepack: true, KeepWords: true, KeepReplies: true, KeepDays: 90, SizeMB: 50, FillPercent: 85}
	path := d.File("config.json")
	const limit = 64 << 10
	data, err := ReadFile(path, limit)
	if errors.Is(err, fs.ErrNotExist) || (err == nil && len(bytes.Trim(data, "\ufeff \t\r\n")) == 0) {
		return defaults, nil
	}
	config := defaults
	if err == nil {
		err = config.parse(data)
	}
	if err != nil {
		return defaults, fmt.Errorf("%s: %w", path, err)
	}
	return config, nil
}

func (c *Config) parse(data []byte) error {
	text, err := EditedJSON(data)
	if err != nil {
		return err
	}
	// A null leaves the default. Taken for 0, it would have all history deleted.
	keepOnNull := jsonv1.MergeWithLegacySemantics(true)
	err = json.Unmarshal(text, c, json.RejectUnknownMembers(true), json.MatchCaseInsensitiveNames(true), keepOnNull)
	var misfit *json.SemanticError
	switch {
	case errors.As(err, &misfit):
		return fmt.Errorf("cannot use %q: %s", misfit.JSONPointer.LastToken(), configKeys)
	case err != nil:
		return err
	case c.Window != 0 && c.Window < client.SmallestWindow:
		return fmt.Errorf("window is in tokens, and must be at least %d", client.SmallestWindow)
	case c.KeepDays < 0 || c.KeepDays > longestKeeping:
		return fmt.Errorf("keep_days must be from 0 to %d", longestKeeping)
	case c.SizeMB < 0 || c.FillPercent < 0 || c.FillPercent > 100:
		return errors.New("remind_size_mb must be 0 or more, and remind_fill_percent from 0 to 100")
	}
	return nil
}
