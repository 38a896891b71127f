package hook

import (
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"clamp/transcript/plain"
)

// answer is what a hook has to say.
type answer struct {
	forModel string
	forUser  []string
}

func (a *answer) tell(format string, args ...any) {
	a.forUser = append(a.forUser, plain.Line(fmt.Sprintf(format, args...)))
}

func (a *answer) print(out io.Writer, eventName string) {
	if a.forModel == "" && len(a.forUser) == 0 {
		return
	}
	// PreCompact passes its output on as it is, JSON or not.
	if eventName == "PreCompact" {
		fmt.Fprintln(out, a.forModel)
		return
	}
	type context struct {
		Event string `json:"hookEventName"`
		Text  string `json:"additionalContext"`
	}
	output := struct {
		Message string  `json:"systemMessage,omitempty"`
		Context context `json:"hookSpecificOutput,omitzero"`
	}{Message: strings.Join(a.forUser, " ")}
	if a.forModel != "" {
		output.Context = context{Event: eventName, Text: a.forModel}
	}
	_ = json.MarshalWrite(out, output, jsontext.AllowInvalidUTF8(true)) // nobody is left to tell
}
