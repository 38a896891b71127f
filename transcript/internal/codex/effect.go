package codex

import (
	"cmp"
	"io"
	"strings"

	"clamp/transcript/internal/row"
)

// Effect implements row.Extras.
func (Client) Effect(file io.ReaderAt, _ string, r *row.Row) (effect row.Effect, err error) {
	if r.Kind != row.Tool {
		return row.Effect{Stopped: row.IsNotice(r) && r.Label == interrupted}, nil
	}
	if category := r.Category(); category == row.Reads || category == row.Searches {
		return effect, nil
	}
	own, ownErr := read(file, row.Own(r))
	told, eventErr := read(file, row.DetailsOf(r).Event)
	event := eventIn(told)
	input := inputOf(own)
	switch {
	case r.IsPlan():
		_, plan := splitPlan(shown(own))
		return row.Effect{Plan: plan, Stopped: r.Failed}, ownErr
	case r.IsQuestion():
		for _, q := range readQuestions(input) {
			effect.Choices = append(effect.Choices, q.choices...)
		}
	case r.Source == toolEdit && event.changes.exists():
		effect.Edited = filesOf(readChanges(event.changes.cursor()))
	case r.Source == toolEdit:
		effect.Edited = filesInPatch(cmp.Or(commandOf(string(input)), cursorAt(input).Field("input"), patchIn(string(input)), string(input)))
	case r.Source == toolShell:
		effect.Command = r.Subject()
	case r.Source == toolTodos:
		effect.Todo = toolTodos
		effect.Open = strings.Join(openSteps(string(input)), "\n")
	case row.IsRequest(r):
		effect.Request = r.Label
	}
	// A command's event has all of its output, also what came after the call had returned.
	if event.output.exists() {
		effect.Output = event.output.text()
	} else if r.Answered() && (r.Failed || effect.Command+effect.Request != "") {
		effect.Output, err = outputOf(file, r)
	}
	effect.Stopped = r.Failed && (event.status.is("declined") || row.HasAnyPrefix(effect.Output, stopOpenings))
	return effect, cmp.Or(ownErr, eventErr, err)
}
