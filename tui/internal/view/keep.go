package view

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/compactgen/session"
	"clamp/transcript"
	"clamp/tui/internal/action"
)

// pollsPerReading spaces out the looks for a snapshot, an install or an edited rules file, which nothing announces.
const pollsPerReading = 4

// keep lists all that would be restored if the session were compacted now.
type keep struct {
	rowView
	keepList
	reader   backgroundReader
	hooked   bool
	outdated bool   // the session has changed since the last reading began
	updating bool   // the reading that runs takes in a change
	wanted   string // the id of a pin to put the cursor on, once it is listed
	polls    int
}

func newKeep(env Env) View {
	k := &keep{reader: newBackgroundReader(env), hooked: true}
	k.init(env, func(i int) *transcript.Row { return k.items[i].row })
	k.markSuggestions()
	k.suggestedRow = func() *transcript.Row { return k.suggestedRowOf(k.Cursor) }
	return k
}

// current is the item under the cursor, or nil.
func (k *keep) current() *keptItem {
	if k.Count == 0 {
		return nil
	}
	return &k.items[k.Cursor]
}

func (k *keep) Sync(bool) action.Action {
	var work action.Action
	if k.seen.AnyChange(k.Session) {
		k.outdated = true
	}
	if k.outdated && !k.reader.busy {
		work = k.read()
	}
	work = action.Batch{work, k.Session.Suggest()}
	it := k.current()
	if it == nil {
		return action.Batch{work, k.SyncDetail()}
	}
	k.Detail.Instead = it.exchange
	if it.row.Bytes() == 0 {
		k.showText(it.text)
		return work
	}
	return action.Batch{work, k.SyncDetail()}
}

func (k *keep) Poll() action.Action {
	k.polls++
	if k.polls%pollsPerReading != 0 || k.reader.busy {
		return nil
	}
	return k.read()
}

func (k *keep) isBehind() bool { return k.outdated || (k.updating && k.reader.busy) }

// MustWait keeps a key from acting on a list that is about to change. Turning to another view never waits.
func (k *keep) MustWait(key tea.KeyMsg) bool {
	return (k.isBehind() || k.Session.AwaitsSuggestions()) && (k.Keys().Has(key) || k.TagKeys().Has(key))
}

func (k *keep) read() action.Action {
	folder := k.Session.Folder
	readWords := k.Session.ReadWords()
	k.updating = k.outdated
	k.outdated = false
	return k.reader.start(func(s *session.Session) action.Func {
		list, err := readKeepList(s)
		if list.needsWords {
			_ = readWords() // the plan has reported any failure to read them
		}
		hooked := k.env.Hooked(k.Session.Client, folder)
		return func() action.Action {
			k.hooked = hooked
			k.setList(list)
			if !k.updating {
				return nil // a lasting failure is not reported again and again
			}
			return action.Fail(err)
		}
	})
}

// setList keeps the cursor on its item, or else on its line.
func (k *keep) setList(list keepList) {
	kind := keptPin
	id := k.wanted
	if was := k.current(); was != nil && id == "" {
		kind = was.kind
		id = was.row.ID
	}
	if len(list.items) != k.Count {
		k.EndRange()
	}
	k.keepList = list
	k.Resize(len(list.items))
	if i := slices.IndexFunc(list.items, func(it keptItem) bool { return it.kind == kind && it.row.ID == id }); i >= 0 {
		k.MoveTo(i)
	}
	if !k.outdated {
		k.wanted = ""
	}
}
