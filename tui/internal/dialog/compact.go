package dialog

import (
	"cmp"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/compactgen/deliver"
	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/transcript/plain"
	"clamp/tui/internal/action"
	"clamp/tui/internal/live"
	"clamp/tui/internal/render"
	"clamp/tui/internal/widget"
)

// Draft is what the user has changed for a session's next /compact. It outlasts the dialog.
type Draft struct {
	off      map[string]bool // the ids of the tags that are switched off
	summary  bool            // the user has chosen a summary, where a prune could be had
	from, to string          // an edit of the exact text, which holds while the tags give from
}

// CompactOptions are what the Compact dialog works with.
type CompactOptions struct {
	Theme   *widget.Theme
	Session *live.Session
	Draft   *Draft
	Plugin  session.Plugin
	// Instruction is what follows /compact for some of the session's tags.
	Instruction func(chosen []tags.Tag) string
	// Copy returns the work that copies an instruction, which in turn returns advice. It is nil in the demo.
	Copy func(instruction string) func() string
	// Panes lists where it could be sent. It is nil without tmux, and where the plugin sends.
	Panes func() ([]deliver.Target, error)
}

// Send is the result of the Compact dialog.
type Send struct {
	action.Marker
	Instruction string
	Pane        string // empty in the demo, and where the plugin sends
	Dialog      Dialog // to open again if the pane refuses
}

// compact has a line for each tag, or in their place the exact text that they give.
type compact struct {
	CompactOptions
	list       widget.List
	lines      []tagLine
	generated  string // the instruction that the lines give
	text       string // that, with any edit
	sizeAfter  int
	prunes     bool
	whyNoPrune error
	left       leftByPrune
	exact      widget.Pager
	showsText  bool

	advice     string
	copying    bool
	panes      paneList
	wantsPanes bool // Enter came before the list of panes
}

// Compact shows what a /compact will ask for, copies it, and offers the panes to send it to.
func Compact(options CompactOptions) action.Action {
	c := &compact{CompactOptions: options}
	return action.Batch{Open{Dialog: c}, c.rebuild(), c.Poll()}
}

func (c *compact) isOn(line tagLine) bool {
	return slices.ContainsFunc(line, func(tag tags.Tag) bool { return !c.Draft.off[tag.ID] })
}

func (c *compact) switchLine(line tagLine, on bool) {
	if c.Draft.off == nil {
		c.Draft.off = map[string]bool{}
	}
	for _, tag := range line {
		c.Draft.off[tag.ID] = !on
	}
}

// rebuild works the lines and the text out from the tags, and copies the text.
func (c *compact) rebuild() action.Action {
	all := c.Session.Tags()
	c.lines = tagLines(all)
	c.list.Resize(len(c.lines))
	for _, line := range c.lines {
		c.switchLine(line, c.isOn(line)) // a DROP may have grown since it was switched off
	}
	chosen := slices.DeleteFunc(all, func(tag tags.Tag) bool { return c.Draft.off[tag.ID] })
	var forPrune string
	forPrune, c.whyNoPrune = c.Session.PruneInstruction(chosen)
	c.prunes = !c.Draft.summary && c.whyNoPrune == nil
	c.generated = c.Instruction(chosen)
	if c.prunes {
		c.generated = forPrune
	}
	c.text = c.generated
	if c.Draft.from == c.generated {
		c.text = c.Draft.to
	}
	c.exact = widget.Pager{Doc: render.TextDocument(c.command())}
	c.sizeAfter = c.Session.SizeAfterSummary()
	return action.Batch{c.copyText(), c.previewPrune(chosen)}
}

// leftByPrune is the context as a prune would leave it.
type leftByPrune struct {
	widget.Pager // it has no document until the first preview has come
	frees        int
	asked        int // how many previews were started; only the last one counts
}

func (c *compact) previewPrune(chosen []tags.Tag) action.Action {
	c.left.asked++
	if c.whyNoPrune != nil {
		c.left.frees = 0
		return nil
	}
	number := c.left.asked
	work := c.Session.PreviewPrune()
	return c.Session.Read(func() action.Func {
		preview, err := work(chosen)
		doc := previewDocument(preview.Text)
		return func() action.Action {
			if number == c.left.asked {
				c.left.Pager = widget.Pager{Doc: doc}
				c.left.frees = preview.Frees
			}
			return action.Fail(err)
		}
	})
}

// scrolled is the text that the keys and the wheel move, or nil if they move among the tags.
func (c *compact) scrolled() *widget.Pager {
	switch {
	case c.prunes && (c.showsText || len(c.lines) == 0):
		return &c.left.Pager
	case c.showsText:
		return &c.exact
	}
	return nil
}

func (c *compact) command() string { return strings.TrimSpace("/compact " + c.text) }

// copyText runs one copy at a time, so that the clipboard ends with the latest text.
func (c *compact) copyText() action.Action {
	if c.Copy == nil {
		c.advice = "Outside the demo, this is also copied, and can be sent to Claude Code's tmux pane."
		return nil
	}
	if c.Plugin.Sends {
		c.advice = "Enter runs it in Claude Code, through the plugin."
		return nil
	}
	c.advice = "Copying…"
	if c.copying {
		return nil
	}
	c.copying = true
	text := c.text
	work := c.Copy(text)
	return action.Background(func() action.Func {
		advice := work()
		return func() action.Action {
			c.copying = false
			if text != c.text {
				return c.copyText()
			}
			c.advice = advice
			return nil
		}
	})
}

// Poll looks at the panes again, so that their states stay current.
func (c *compact) Poll() action.Action {
	if c.Panes == nil {
		return nil
	}
	return action.Background(func() action.Func {
		targets, err := c.Panes()
		return func() action.Action {
			if err != nil {
				return action.Fail(err)
			}
			c.panes.known = true
			c.panes.set(targets)
			if c.wantsPanes {
				return c.send()
			}
			return nil
		}
	})
}

func (c *compact) send() action.Action {
	c.wantsPanes = false
	switch {
	case c.Copy == nil:
		return Close{Result: Send{Instruction: c.text}}
	case c.Plugin.Sends:
		return Close{Result: Send{Instruction: c.text, Dialog: c}}
	case c.Panes == nil:
		return Close{}
	case !c.panes.known:
		c.wantsPanes = true
		return nil
	case c.panes.Count == 0:
		return action.Warn("No tmux pane runs Claude Code. Paste it instead.")
	}
	return Close{Result: Send{Instruction: c.text, Pane: c.panes.chosen(), Dialog: c}}
}

func (c *compact) togglePrune() action.Action {
	if c.whyNoPrune != nil {
		return action.Warn("No prune: " + c.whyNoPrune.Error() + ".")
	}
	c.Draft.summary = c.prunes
	return c.rebuild()
}

func (c *compact) toggleLine() action.Action {
	line := c.lines[c.list.Cursor]
	c.switchLine(line, !c.isOn(line))
	if c.isOn(line) {
		return c.rebuild()
	}
	return action.Batch{c.rebuild(), action.Say("Left out of this /compact. The tag stays.")}
}

// editLine stores its change on the tag, so that the hooks and an automatic compaction have it too.
func (c *compact) editLine() action.Action {
	line := c.lines[c.list.Cursor]
	tag := line.main()
	title := "Edit the text that this " + tag.Kind.Word() + " keeps"
	if tag.Kind == tags.Drop {
		title = "The lesson to keep from this DROP"
	}
	return EditText(c.Theme, title, line.editable(), c, func(text string) (action.Action, error) {
		if text == line.editable() {
			return nil, nil
		}
		edit := session.Edit{Kind: tag.Kind, Excerpt: &text}
		if tag.Kind == tags.Drop {
			edit = session.Edit{Kind: tags.Drop, Note: &text}
		}
		if err := c.Session.Mark(edit, c.Session.RowOf(tag)); err != nil {
			return nil, err
		}
		c.Session.Changed()
		return c.rebuild(), nil
	})
}

func (c *compact) editText() action.Action {
	return EditText(c.Theme, "Edit what follows /compact", c.text, c, func(text string) (action.Action, error) {
		c.Draft.from = c.generated
		c.Draft.to = cmp.Or(plain.Line(text), c.generated)
		return c.rebuild(), nil
	})
}

// keys puts what matters most first and last, which is what a narrow footer keeps.
func (c *compact) keys() widget.KeyMap {
	toggleText := action.Just(func() { c.showsText = !c.showsText })
	var keys widget.KeyMap
	switch {
	case c.prunes && len(c.lines) == 0:
		keys = widget.MoveKeys(&c.left.Pager)
	case c.prunes && c.showsText:
		keys = append(widget.MoveKeys(&c.left.Pager), widget.Binding{Keys: "w", Label: "w", Hint: "tags", Do: toggleText})
	case c.showsText:
		keys = append(widget.MoveKeys(&c.exact),
			widget.Binding{Keys: "e", Label: "e", Hint: "edit", Do: c.editText},
			widget.Binding{Keys: "w", Label: "w", Hint: "tags", Do: toggleText})
	case len(c.lines) == 0:
		keys = widget.KeyMap{
			{Keys: "e", Label: "e", Hint: "write", Do: c.editText},
			{Keys: "w", Label: "w", Hint: "text", Do: toggleText},
		}
	default:
		toggle := "on"
		if c.isOn(c.lines[c.list.Cursor]) {
			toggle = "off"
		}
		text := "text"
		if c.prunes {
			text = "preview"
		}
		keys = append(widget.MoveKeys(&c.list),
			widget.Binding{Keys: "space", Label: "Space", Hint: toggle, Do: c.toggleLine},
			widget.Binding{Keys: "e", Label: "e", Hint: "edit", Do: c.editLine},
			widget.Binding{Keys: "w", Label: "w", Hint: text, Do: toggleText})
	}
	enter := "send"
	switch {
	case c.Copy == nil:
		enter = "compact"
	case c.Panes == nil && !c.Plugin.Sends:
		enter = "close"
	}
	other := widget.Binding{Keys: "p", Do: c.togglePrune}
	if c.whyNoPrune == nil {
		other.Label, other.Hint = "p", "prune"
	}
	if c.prunes {
		other.Hint = "summary"
	}
	return append(keys, widget.KeyMap{
		other,
		{Keys: "tab right", Do: action.Just(func() { c.panes.step(1) })},
		{Keys: "shift+tab left", Do: action.Just(func() { c.panes.step(-1) })},
		{Keys: "a", Do: action.Just(c.panes.toggleAll)},
		{Keys: "enter", Label: "Enter", Hint: enter, Do: c.send},
		{Keys: "esc q", Label: "Esc", Hint: "back", Do: cancel},
	}...)
}

func (c *compact) Press(key tea.KeyMsg) action.Action {
	c.wantsPanes = false // any later key takes an early Enter back
	return c.keys().Press(key)
}

// Scroll follows the mouse wheel.
func (c *compact) Scroll(lines int) {
	if text := c.scrolled(); text != nil {
		text.MoveBy(lines)
	} else {
		c.list.MoveBy(lines)
	}
}
