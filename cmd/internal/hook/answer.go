package hook

import (
	"errors"
	"io"
	"sync/atomic"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"clamp/compactgen/session"
)

// output takes one answer. Work that has run out of time may still try to give another.
type output struct {
	to    io.Writer
	event string
	used  atomic.Bool
}

type answerJSON struct {
	Message string      `json:"systemMessage,omitempty"`
	Context contextJSON `json:"hookSpecificOutput,omitzero"`
}

type contextJSON struct {
	Event string `json:"hookEventName"`
	Text  string `json:"additionalContext"`
}

func (o *output) send(answer session.Answer) error {
	if o.used.Swap(true) {
		return errors.New("the hook has answered already")
	}
	if answer == (session.Answer{}) {
		return nil
	}
	// PreCompact passes its output on to the summariser as it is, JSON or not.
	if o.event == "PreCompact" {
		if answer.ForModel == "" {
			return nil
		}
		_, err := io.WriteString(o.to, answer.ForModel+"\n")
		return err
	}
	encoded := answerJSON{Message: answer.ForUser}
	if answer.ForModel != "" {
		encoded.Context = contextJSON{Event: o.event, Text: answer.ForModel}
	}
	return json.MarshalWrite(o.to, encoded, jsontext.AllowInvalidUTF8(true))
}
