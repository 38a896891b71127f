package view

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/compactgen"
	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/transcript"
	"clamp/tui/internal/action"
	"clamp/tui/internal/dialog"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

const mostHeavy = 60

// pack says what would free most, and shows what fills the context. Its items are the heaviest rows.
type pack struct {
	rowView
	weights   weights
	heaviest  []*transcript.Row
	subagents subagentList
	opening   bool // a subagent's file is being read

	suggester   session.Suggester
	suggestions []compactgen.Suggestion
	studying    bool // the weights and the suggestions are being worked out
	studied     bool // they have been at least once
	advice      advice
	advising    bool // it is being worked out
	advised     bool // it has been at least once
	sizeAfter   int
}

func newPack(env Env) View {
	p := &pack{}
	p.init(env, func(i int) *transcript.Row { return p.heaviest[i] })
	p.TagsReplaceNames = true
	return p
}

func (p *pack) Sync(bool) action.Action {
	var work action.Action
	if !p.studying && p.seen.NewRows(p.Session) {
		was := p.Row()
		p.heaviest = heaviestShown(p.Session.Index)
		p.ResizeAround(len(p.heaviest), was)
		work = action.Batch{p.study(), p.Poll()}
	}
	var err error
	if p.studied && !p.advising && p.seen.AnyChange(p.Session) {
		var undecided []compactgen.Suggestion
		undecided, err = p.Session.Undecided(p.suggestions)
		p.sizeAfter = p.Session.SizeAfterSummary()
		p.advising = true
		work = action.Batch{work, advise(p.Session, undecided, func(found advice) {
			p.advice = found
			p.advising = false
			p.advised = true
		})}
	}
	return action.Batch{work, action.Fail(err), p.SyncDetail()}
}

// heaviestShown leaves out the thinking that was not recorded, since there is nothing to read or to keep of it.
func heaviestShown(index *transcript.Index) []*transcript.Row {
	rows := slices.DeleteFunc(index.Heaviest(4*mostHeavy), (*transcript.Row).IsBlank)
	return rows[:min(len(rows), mostHeavy)]
}

// study does the work that reads the file.
func (p *pack) study() action.Action {
	p.studying = true
	index := p.Session.Index
	return p.Session.Read(func() action.Func {
		work, overhead := index.SplitWeights()
		suggestions, err := p.suggester.Suggest(index)
		return func() action.Action {
			p.weights = weights{work: work, overhead: overhead}
			p.suggestions = suggestions
			p.studying = false
			p.studied = true
			p.Session.Changed()
			return action.Fail(err)
		}
	})
}

// Poll looks at the subagents' files, which change while the session's own does not.
func (p *pack) Poll() action.Action { return p.subagents.reload(p.Session.Index) }

// MustWait keeps the keys that are meant for a subagent's rows from acting here.
// A bulk drop's key waits for the advice that it carries out.
func (p *pack) MustWait(key tea.KeyMsg) bool {
	return p.opening || (p.advising && slices.ContainsFunc(bulkDropKinds, func(one bulkDrop) bool { return one.key == key.String() }))
}

func (p *pack) openSubagent() action.Action {
	p.opening = true
	path := p.subagents.agents[p.subagents.Cursor].Path
	return action.Background(func() action.Func {
		index, err := transcript.Open(path, nil)
		return func() action.Action {
			p.opening = false
			if err != nil {
				return action.Batch{action.Fail(err), action.DropTypedAhead{}}
			}
			return Push{View: newSubagent(p.env, index), Over: p}
		}
	})
}

func (p *pack) drop(one bulkDrop) action.Action {
	if _, err := p.mark(session.Edit{Kind: tags.Drop}, one.rows...); err != nil {
		return action.Fail(err)
	}
	return action.Say("DROP on " + one.describe() + ". The room is freed at the next prune: g starts it, u undoes this.")
}

func (p *pack) explain() action.Action {
	return dialog.Read(p.Theme, "What fills the context, in tokens", func(int) *render.Document { return p.weights.explain(p.Session) })
}

func (p *pack) Keys() widget.KeyMap {
	if p.Zoomed {
		return p.rowView.Keys()
	}
	keys := widget.KeyMap{
		{Label: "x y z", Help: "drop the file reads, command outputs or other results that a prune would keep"},
		{Keys: "w", Label: "w", Help: "all the parts of the context, and where the limit comes from", Hint: "all parts", Spare: true, Do: p.explain},
	}
	for _, one := range p.advice.bulkDrops {
		keys = append(keys, widget.Binding{Keys: one.key, Do: func() action.Action { return p.drop(one) }})
	}
	swap := widget.Binding{
		Keys: "left right h l", Label: "← →", Help: "between the largest rows and the subagents", Hint: "subagents",
		Do: action.Just(func() { p.Blurred = !p.Blurred }),
	}
	switch {
	case p.subagents.Count == 0:
		return append(keys, p.rowView.Keys()...)
	case !p.Blurred:
		return slices.Concat(keys, p.rowView.Keys(), widget.KeyMap{swap})
	}
	swap.Hint = "rows"
	open := widget.Binding{Keys: "enter", Label: "Enter", Help: "open the subagent's rows", Hint: "open", Do: p.openSubagent}
	return slices.Concat(widget.KeyMap{open, swap}, keys, widget.MoveKeys(&p.subagents))
}

func (p *pack) TagKeys() widget.KeyMap {
	keys := p.rowView.TagKeys()
	if !p.Blurred {
		return keys
	}
	for i := range keys {
		keys[i].Do = action.Return(action.Warn("A subagent's report is a row in Turns; tag it there."))
	}
	return keys.WithoutHints()
}

func (p *pack) Mouse(m widget.Mouse) {
	line := m.Y - p.ListArea.Y - p.ListArea.Height - 1
	inSubagents := !p.Zoomed && m.X >= p.ListArea.X && line >= 0
	switch {
	case !inSubagents:
		p.Blurred = false
		p.rowView.Mouse(m)
	case m.Wheel != 0:
		p.subagents.MoveBy(m.Wheel)
	default:
		p.Blurred = p.subagents.Click(line)
	}
}
