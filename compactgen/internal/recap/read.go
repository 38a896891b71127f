package recap

import (
	"cmp"
	"slices"
	"strings"

	"clamp/compactgen/internal/keeplist"
	"clamp/compactgen/internal/prose"
	"clamp/compactgen/internal/secret"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// Overlap is how far before the end of the last reading the next one starts.
// A call may have had no result then, and a reply may have seemed to be the last of its turn.
const Overlap = 256 << 10

const (
	// longestText is the most that is kept of a message, a reply or a plan, in UTF-16 units.
	longestText   = 9000
	questionUnits = 200
	// mostWeighed bounds the search for rules when a long session is first met.
	mostWeighed = 1500
)

// Of is the journal of all that an index holds.
func Of(index *transcript.Index) (Journal, error) {
	var j Journal
	err := j.Read(index, 0, 0)
	return j, err
}

// Read adds the rows of an index that covers [from, to) of the transcript, and
// removes the entries that it shows to have been rewound away. With an error, the journal is unchanged.
func (j *Journal) Read(index *transcript.Index, from, to int64) error {
	if transcript.IsKept(index.Path) {
		return j.readKept(index.Path)
	}
	r := reader{index: index, rows: index.InFileOrder(), limits: newQuota()}
	if to < j.To {
		r.limits.admitAll(j.Entries) // they are newer
	}
	last := j.Last
	reread := map[string]bool{}
	fromParent := j.idsOf(func(e Entry) bool { return e.Offset == inherited })
	var added []Entry
	for i := len(r.rows) - 1; i >= 0; i-- {
		row := r.rows[i]
		if row.Offset() > last.Offset {
			last = Place{ID: row.ID, Offset: row.Offset()}
		}
		wasRead := row.Offset() >= j.From && (row.Offset() < j.To-Overlap || to < j.To)
		if row.State == transcript.Rewound {
			reread[row.ID] = true
			continue
		}
		if wasRead || fromParent[row.ID] {
			continue
		}
		entries, err := r.entriesAt(i)
		if err != nil {
			return err
		}
		reread[row.ID] = true
		for _, entry := range slices.Backward(entries) {
			entry.ID = row.ID
			entry.Offset = row.Offset()
			entry.Time = row.Time
			r.limits.admit(&Entry{Kind: entry.Kind, Text: entry.Text, Midway: entry.Midway})
			added = append(added, entry)
		}
	}
	slices.Reverse(added)
	j.Entries = append(j.without(func(e Entry) bool { return reread[e.ID] }), added...)
	if j.To == 0 || from < j.From {
		j.From = from
	}
	j.To = max(j.To, to)
	j.Root = cmp.Or(j.Root, index.Cwd)
	j.Replies = true
	if last != j.Last {
		j.Branch = quotable(transcript.File{Path: index.Path}.Glance().Branch)
	}
	j.Last = last
	j.tidy()
	return nil
}

// reader makes entries of an index's rows, from the newest to the oldest.
type reader struct {
	index  *transcript.Index
	rows   []*transcript.Row // as they happened, which after a prune is not as the model has them
	limits *quota
}

func (r reader) entriesAt(position int) ([]Entry, error) {
	row := r.rows[position]
	switch {
	case row.FromUser():
		return r.message(position)
	case row.IsCommand():
		return r.command(position), nil
	case row.Kind == transcript.Reply:
		return r.reply(position)
	case (row.Category() == transcript.Reads || row.Category() == transcript.Searches) && !r.limits.hasRoomFor(Look):
		return nil, nil
	case row.Category() == transcript.Shell && row.Kind == transcript.Tool && !r.limits.hasRoomFor(Command):
		return nil, nil
	}
	effect, err := r.index.Effect(row)
	return r.workEntries(position, effect), err
}

// neighbour is the nearest message, reply or call after (step 1) or before (step -1) a position; nil if there is none.
func (r reader) neighbour(position, step int) *transcript.Row {
	for i := position + step; i >= 0 && i < len(r.rows); i += step {
		row := r.rows[i]
		isTurn := row.Kind == transcript.Prompt || row.Kind == transcript.Reply || row.Kind == transcript.Tool
		if isTurn && row.State != transcript.Rewound {
			return row
		}
	}
	return nil
}

// command has an entry if the agent went to work on it, as it does for a skill.
func (r reader) command(position int) []Entry {
	for i := position + 1; i < len(r.rows); i++ {
		switch next := r.rows[i]; {
		case next.Kind == transcript.Reply, next.Kind == transcript.Tool:
			return []Entry{{Kind: Start, Text: r.rows[position].Subject()}}
		case next.Kind == transcript.Prompt, next.Kind == transcript.Summary, next.IsCommand():
			return nil
		}
	}
	return nil
}

// isForClamp reports whether a message is an order to clamp, and no part of the conversation.
// A pin comes back as a pin, or was taken back. clamp's own /compact names the DROPs, and can go astray as a prompt.
func isForClamp(text string) bool {
	const longestCarry = 60 // bytes; a longer one goes on to ask for something
	verb, _ := transcript.PinCommand(text)
	_, isCarry := transcript.CarryCommand(text)
	start, _, _ := strings.Cut(text, "[")
	opensWithHeading := slices.Contains([]string{keeplist.PreserveHeading, keeplist.FocusHeading, keeplist.DiscardHeading}, start)
	isInstruction := keeplist.HoldsInstruction(text) && (opensWithHeading || strings.Contains(text, "/compact"))
	return verb != "" || isCarry && len(text) <= longestCarry || isInstruction
}

func (r reader) message(position int) ([]Entry, error) {
	row := r.rows[position]
	text, question, err := r.index.Said(row)
	text = unmarked(text, row)
	if err != nil || isForClamp(text) {
		return nil, err
	}
	entry := Entry{Kind: Message, UUID: row.UUID}
	entry.Text, entry.Clipped = masked(cmp.Or(text, row.Label)) // a picture alone has only its label
	entry.Question = plain.Clip(secret.Mask(plain.Line(question)), questionUnits)
	entry.Answer = question != "" && !strings.HasPrefix(question, "/")
	if r.limits.ordinary+r.limits.important < mostWeighed {
		entry.Point, _ = prose.FindRules(entry.Text)
	}
	if entry.Answer {
		err = r.addCall(&entry, position)
	}
	return []Entry{entry}, err
}

// addCall finds the call that a message answers or refuses, among those just before it.
func (r reader) addCall(answer *Entry, position int) error {
	const farthest = 20 // rows; calls can be made together
	for i := position - 1; i >= max(0, position-farthest); i-- {
		row := r.rows[i]
		if row.Kind != transcript.Tool {
			continue
		}
		effect, err := r.index.Effect(row)
		if err != nil {
			return err
		}
		if !effect.Stopped && len(effect.Choices) == 0 {
			continue
		}
		answer.Call = row.ID
		if len(effect.Choices) == 0 {
			answer.Outcome = Refused
		}
		for _, choice := range effect.Choices {
			if meaning, chosen := strings.CutPrefix(choice, answer.Text+": "); chosen {
				answer.Detail = quotable(meaning)
			}
		}
		return nil
	}
	return nil
}

func (r reader) reply(position int) ([]Entry, error) {
	if !r.limits.hasRoomForReplies() {
		return nil, nil
	}
	row := r.rows[position]
	midway, err := r.goesOn(position)
	if err != nil {
		return nil, err
	}
	// A reply that only takes note of a pin would state the rule again, also after it is unpinned.
	if before := r.neighbour(position, -1); before != nil && before.FromUser() {
		said, _, err := r.index.Said(before)
		if err != nil || isForClamp(said) {
			return nil, err
		}
	}
	body, err := r.index.Body(row)
	if err != nil {
		return nil, err
	}
	entry := Entry{Kind: Reply, UUID: row.UUID, Midway: midway}
	entry.Text, entry.Clipped = masked(unmarked(body.Text(), row))
	if found, isConclusion := prose.FindConclusion(entry.Text); isConclusion {
		entry.Point = found.Excerpt
	}
	return []Entry{entry}, nil
}

// unmarked takes off the mark with which a prune ends a row that it has built again.
func unmarked(text string, row *transcript.Row) string {
	return strings.TrimSpace(strings.TrimSuffix(text, transcript.RowMark(row.ID)))
}

// goesOn reports whether a call follows a reply, other than one that turns to the user.
func (r reader) goesOn(position int) (bool, error) {
	next := r.neighbour(position, 1)
	if next == nil || next.Kind != transcript.Tool {
		return false, nil
	}
	if next.Category() != transcript.OtherTools {
		return true, nil
	}
	effect, err := r.index.Effect(next)
	return len(effect.Choices) == 0 && effect.Plan == "", err
}

// masked hides the secrets of a text. Of a very long one it keeps the start and
// the end, since the request often follows a long paste.
func masked(text string) (kept string, clipped bool) {
	// Far more is masked than is kept, so that no cut leaves half of a key.
	const maskedBytes = 8 * longestText
	if len(text) > 2*maskedBytes {
		text = secret.Mask(text[:maskedBytes]) + secret.Mask(text[len(text)-maskedBytes:])
	} else {
		text = secret.Mask(text)
	}
	kept = bothEnds(text, longestText)
	return strings.Clone(kept), kept != text
}
