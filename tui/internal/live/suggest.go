package live

import (
	"slices"

	"clamp/compactgen"
	"clamp/compactgen/session"
	"clamp/tui/internal/action"
)

// suggestions are the tags that clamp is sure enough of to mark their rows.
type suggestions struct {
	suggester session.Suggester
	seen      Seen
	looking   bool
	looked    bool // the whole session has been read once
	sure      []compactgen.Suggestion
	undecided map[string]compactgen.Suggestion // by row id
}

// Suggest keeps the suggestions up to date. New rows are read in the background.
func (s *Session) Suggest() action.Action {
	all := &s.suggestions
	if all.seen.AnyChange(s) {
		s.listUndecided()
	}
	if all.looking || !s.Complete() || !all.seen.NewRows(s) {
		return nil
	}
	all.looking = true
	index := s.Index
	return s.Read(func() action.Func {
		found, _ := all.suggester.Suggest(index) // a row that cannot be read only goes unmarked
		found = slices.DeleteFunc(found, func(one compactgen.Suggestion) bool { return !one.Sure() })
		return action.Just(func() {
			all.sure = found
			all.looking = false
			all.looked = true
			s.listUndecided()
		})
	})
}

func (s *Session) listUndecided() {
	all := &s.suggestions
	if len(all.sure) == 0 {
		all.undecided = nil
		return
	}
	undecided, _ := s.Undecided(all.sure) // without the store, a dismissed mark comes back
	all.undecided = make(map[string]compactgen.Suggestion, len(undecided))
	for _, one := range undecided {
		all.undecided[one.Row.ID] = one
	}
}

// Suggestions are those that the user has not decided on, by row id.
func (s *Session) Suggestions() map[string]compactgen.Suggestion { return s.suggestions.undecided }

// AwaitsSuggestions reports whether the first ones are being looked for.
func (s *Session) AwaitsSuggestions() bool { return s.suggestions.looking && !s.suggestions.looked }
