package view

import (
	"strings"

	"clamp/compactgen"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/action"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

var noSuggestion = action.Batch{action.Say("clamp has no more to suggest here."), action.DropTypedAhead{}}

// markSuggestions makes the list show a quiet mark on each row that clamp would tag.
func (v *rowView) markSuggestions() {
	v.suggestedRow = v.Row
	v.Suggested = func(row *transcript.Row) tags.Kind { return v.Session.Suggestions()[row.ID].Kind }
}

// suggestion is the one for the row under the cursor.
func (v *rowView) suggestion() (one compactgen.Suggestion, found bool) {
	if v.Suggested == nil || v.Count == 0 || v.OnFold() || v.Ranging() {
		return one, false
	}
	one, found = v.Session.Suggestions()[v.suggestedRow().ID]
	return one, found
}

// suggestionKeys go to the next suggestion, and decide on the one under the cursor.
func (v *rowView) suggestionKeys(count int, next action.Func) widget.KeyMap {
	goOn := widget.Binding{Keys: "n", Label: "n", Help: "the next row with a suggested tag, such as pin?", Spare: true, Do: next}
	accept := widget.Binding{
		Keys: "y", Label: "y", Help: "accept the suggested tag; Space dismisses it",
		Do: action.Return(action.Say("y accepts the suggestion for the row under the cursor. n goes to the next row that has one.")),
	}
	one, found := v.suggestion()
	if !found {
		if count > 0 && !v.Zoomed && !v.Ranging() {
			goOn.Hint = "suggestion"
		}
		return widget.KeyMap{goOn, accept}
	}
	if count > 1 {
		goOn.Hint = "next"
	}
	accept.Hint = "accept"
	accept.Do = func() action.Action { return v.accept(one) }
	dismiss := widget.Binding{Keys: "space", Label: "Space", Hint: "dismiss", Spare: true, Do: func() action.Action { return v.dismiss(one) }}
	return widget.KeyMap{accept, goOn, dismiss}
}

func (v *rowView) accept(one compactgen.Suggestion) action.Action {
	if err := v.Session.Accept(one); err != nil {
		return action.Fail(err)
	}
	v.Session.Changed()
	if one.Kind == tags.Pin {
		return v.budgetWarning()
	}
	return nil
}

func (v *rowView) dismiss(one compactgen.Suggestion) action.Action {
	defer v.Session.Changed()
	return action.Fail(v.Session.Dismiss(one.Row))
}

// suggestionRemarks say why the row under the cursor has its mark, and what accepting would keep.
func (v *rowView) suggestionRemarks() []render.Passage {
	one, found := v.suggestion()
	if !found {
		return nil
	}
	text := one.Reason
	excerpt := render.WithoutMarks(plain.Line(one.Excerpt))
	if isPart := excerpt != "" && !strings.EqualFold(excerpt, one.Row.Label); isPart && !v.Theme.Bare {
		text = widget.Quote(excerpt) + " · " + text
	}
	text = "y tags it " + one.Kind.Word() + ": " + text
	return []render.Passage{{Ink: render.Cyan, Text: text}}
}
