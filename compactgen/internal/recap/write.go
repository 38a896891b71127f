package recap

import (
	"cmp"
	"slices"
	"strings"

	"clamp/compactgen/internal/keeplist"
	"clamp/tags"
	"clamp/transcript/plain"
)

// Form is what a recap is written for.
type Form int

// The forms.
const (
	Restore  Form = iota // for the model, in the session itself
	Handoff              // for the model in another session; it leads with where the work stands
	Document             // a handoff in Markdown, for a person or any agent
)

// Quote is text that the reader gets from elsewhere, such as a pin.
type Quote struct {
	ID   string // the row that it is from, if any
	Text string
}

// Options say how to write a recap.
type Options struct {
	Form    Form
	Room    int              // of each text
	Split   bool             // it may take two texts, which stand alone
	Measure func(string) int // the room that a text takes; UTF-16 units if nil
	Agent   string           // "Claude" if empty
	Session string           // for a handoff, the id or title of the session

	Drops  []tags.Tag
	Has    map[string]bool // the rows that the reader has as themselves
	Pinned []Quote
	Beside string   // the other texts that the reader gets with the recap
	Pins   []string // for a Document, the pins to list in it
	Given  string   // what clamp has delivered already; if that is one half of a recap, the other is written
}

// Recap is the texts, with what they hold.
type Recap struct {
	Texts     []string   // none, one or two; the older exchanges are in the first
	Exchanges []Exchange // those that the reader lacks anything of, oldest first
	Second    int        // the number of the first exchange in the second text
	Forgotten int        // older ones, which the journal no longer has
	Files     []string
	Commands  []string
}

// Text is the whole recap.
func (r Recap) Text() string { return strings.Join(r.Texts, "\n\n") }

// splitShare is how much of two texts' room is used, in per cent. The rest lets them part between two exchanges.
const splitShare = 91

// Write tells a journal within some room. It is a pure function.
func Write(j Journal, o Options) Recap {
	o.Agent = cmp.Or(o.Agent, "Claude")
	if o.Measure == nil {
		o.Measure = plain.Units
	}
	for _, pin := range o.Pins {
		o.Pinned = append(slices.Clip(o.Pinned), Quote{Text: pin})
	}
	j = j.Without(o.Drops)
	exchanges := Exchanges(j, nil)
	d := &draft{Options: o, root: j.Root, forgotten: j.Forgotten, isPartial: j.From > 0, hasReplies: j.Replies}
	d.half = missingHalf(o)
	if d.half.number > 0 {
		d.Split = false
	}
	d.addBlocks(d.half.of(exchanges))
	if j.Replies {
		d.addWork(exchanges)
	} else {
		runs, edits := d.runsOf(exchanges)
		d.addUsualCommands(runs, edits, map[string]bool{})
	}
	if d.half.number != 1 {
		d.addWholeState(j)
	} else {
		d.state = nil
	}
	d.bytes = d.roomInBytes(j)
	d.order()

	return d.recap(d.fit())
}

// fit prints as many pieces as the room takes. Their costs were estimates, and printing is exact.
func (d *draft) fit() (count int, texts []string) {
	count = len(d.ranked)
	for {
		texts = d.print(count)
		excess := d.excess(texts)
		if excess <= 0 || count == 0 {
			return count, texts
		}
		for excess > 0 && count > 0 {
			count--
			excess -= d.ranked[count].cost()
		}
	}
}

func (d *draft) totalRoom() int {
	if d.Split {
		return 2 * d.Room * splitShare / 100
	}
	return d.Room
}

// roomInBytes goes by the script of the conversation, since Chinese takes three bytes for a unit.
func (d *draft) roomInBytes(j Journal) int {
	const sampled = 50
	bytes, measured := 1, 1
	for _, entry := range j.Entries[max(0, len(j.Entries)-sampled):] {
		if entry.isWords() {
			bytes += len(entry.Text)
			measured += d.Measure(entry.Text)
		}
	}
	return d.totalRoom() * bytes / measured
}

// excess is how much too long some texts are, alone or together.
func (d *draft) excess(texts []string) (excess int) {
	total := 0
	for _, text := range texts {
		size := d.Measure(text)
		excess = max(excess, size-d.Room)
		total += size
	}
	return max(excess, total-d.totalRoom())
}

func (d *draft) recap(count int, texts []string) Recap {
	r := Recap{Texts: texts, Forgotten: d.forgotten, Files: textsIn(d.state, fileLine, count)}
	slices.Sort(r.Files)
	if len(r.Texts) > 1 {
		_, _, older := halvesIn(Options{Form: d.Form, Session: d.Session, Given: r.Texts[1]})
		r.Second = older.edge
	}
	for _, p := range d.state {
		if p.command != "" && p.isIn(count) {
			r.Commands = append(r.Commands, p.command)
		}
	}
	r.Exchanges = make([]Exchange, 0, len(d.blocks))
	for _, b := range d.blocks {
		x := *b.Exchange
		x.Fit = keeplist.Omitted
		if b.first().isIn(count) {
			x.Text = d.writeBlock(b, count).String()
			_, x.Fit = b.writeSaid(count)
			x.HasReply = writePassages(b.sources, replyLine, count) != ""
		}
		x.IsNews = b.hasOwnWords
		r.Exchanges = append(r.Exchanges, x)
	}
	return r
}
