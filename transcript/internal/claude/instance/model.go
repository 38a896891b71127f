package instance

import (
	"strings"

	"clamp/transcript/plain"
)

// longSuffix marks a model for which the user has chosen the long window.
const longSuffix = "[1m]"

var (
	// It is found inside a provider's id too, and leaves out the date.
	claudeName      = plain.Pattern(`claude-([a-z]+-)?\d+(-\d\d?\b)?`)
	longWindowModel = plain.Pattern(`\[1m\]$|claude-[a-z]+-([5-9]|[1-9]\d)\b|claude-opus-4-[7-9]\b`)
)

// isCustom reports whether a model is known, and is not one of Claude's.
func isCustom(model string) bool { return model != "" && !claudeName().MatchString(model) }

// mayBeAlias reports whether a gateway or a provider could give a Claude model another name.
func mayBeAlias(name, model string) bool {
	own := claudeName().FindString(model)
	if own == "" {
		return false
	}
	return isCustom(name) || claudeName().FindString(name) == own
}

// realModel is the model for which a name stands in modelOverrides, or else the name.
func (s Settings) realModel(name string) string {
	found := ""
	for model, alias := range s.ModelOverrides {
		// The greatest is taken only so that the answer is always the same.
		if alias == strings.TrimSuffix(name, longSuffix) {
			found = max(found, model+name[len(alias):])
		}
	}
	if found == "" {
		return name
	}
	return found
}
