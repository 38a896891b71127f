package recap

import (
	"cmp"
	"slices"
	"strings"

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
	r := reader{index: index, rows: transcript.InFileOrder(index), limits: newQuota()}
	if to < j.To {
		r.limits.admitAll(j.Entries) // they are newer
	}
	added, replaced, err := r.newEntries(j, to)
	if err != nil {
		return err
	}
	entries := append(make([]Entry, 0, len(j.Entries)+len(added)), j.Entries...)
	j.Entries = append(slices.DeleteFunc(entries, func(e Entry) bool { return replaced[e.ID] }), added...)
	if j.To == 0 || from < j.From {
		j.From = from
	}
	j.To = max(j.To, to)
	j.Root = cmp.Or(j.Root, index.Cwd)
	j.Replies = true
	if last := r.lastPlace(); last.Offset > j.Last.Offset {
		j.Last = last
		j.Branch = quotable(transcript.File{Path: index.Path}.Glance().Branch)
	}
	if to >= j.To {
		j.Unsettled = r.firstUnsettled()
	}
	j.tidy()
	return nil
}

// newEntries reads the rows that a journal lacks or that may have changed. It also names the rows whose old entries must go.
func (r reader) newEntries(j *Journal, to int64) (added []Entry, replaced map[string]bool, err error) {
	replaced = map[string]bool{}
	known := make(map[string]int64, len(j.Entries))
	for _, entry := range j.Entries {
		if j.To > 0 || entry.Offset == inherited {
			known[entry.ID] = entry.Offset
		}
	}
	for i, row := range slices.Backward(r.rows) {
		if row.State == transcript.Rewound {
			replaced[row.ID] = true
			continue
		}
		wasRead := row.Offset() >= j.From && (row.Offset() < max(j.Unsettled, j.To-Overlap) || to < j.To)
		// A prune or a fork writes a row again, far from the rows that belong with it.
		offset, isKnown := known[row.ID]
		if wasRead || isKnown && offset < row.Offset() {
			continue
		}
		entries, err := r.entriesAt(i)
		if err != nil {
			return nil, nil, err
		}
		replaced[row.ID] = true
		for _, entry := range slices.Backward(entries) {
			entry.ID = row.ID
			entry.Offset = row.Offset()
			entry.Time = row.Time
			r.limits.admit(&Entry{Kind: entry.Kind, Text: entry.Text, Midway: entry.Midway})
			added = append(added, entry)
		}
	}
	slices.Reverse(added)
	return added, replaced, nil
}

func (r reader) lastPlace() (last Place) {
	for _, row := range r.rows {
		if row.Offset() > last.Offset {
			last = Place{ID: row.ID, Offset: row.Offset()}
		}
	}
	return last
}

// firstUnsettled is the offset from which later rows can still change an entry: that of the last reply, or of a call that awaits its result.
func (r reader) firstUnsettled() (offset int64) {
	const farthest = 100 // rows
	hasWords := false
	for _, row := range slices.Backward(r.rows[max(0, len(r.rows)-farthest):]) {
		if !hasWords || row.Kind == transcript.Tool && !row.Answered() {
			offset = row.Offset()
		}
		hasWords = hasWords || row.Kind == transcript.Reply
	}
	return offset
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
	effect, err := transcript.EffectOf(r.index, row)
	return r.workEntries(position, effect), err
}

// neighbour is the nearest message, reply or call after (step 1) or before (step -1) a position; nil if there is none.
func (r reader) neighbour(position, step int) *transcript.Row {
	for i := position + step; i >= 0 && i < len(r.rows); i += step {
		row := r.rows[i]
		isTurn := row.Kind == transcript.Prompt || row.Kind == transcript.Reply || row.Kind == transcript.Tool
		if isTurn && row.State != transcript.Rewound && (!r.isCopy(i) || r.isCopy(position)) {
			return row
		}
	}
	return nil
}

func (r reader) message(position int) ([]Entry, error) {
	row := r.rows[position]
	text, question, err := r.index.Said(row)
	text = unmarked(text, row)
	if err != nil {
		return nil, err
	}
	if name := clampCommand(text); name != "" {
		return r.clampCommandEntries(position, name), nil
	}
	entry := Entry{Kind: Message, UUID: row.UUID}
	entry.Text, entry.Clipped = masked(cmp.Or(text, row.Label)) // a picture alone has only its label
	entry.Question = plain.Clip(secret.MaskLabel(plain.Line(question)), questionUnits)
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
		effect, err := transcript.EffectOf(r.index, row)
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
	entry := Entry{Kind: Reply, UUID: row.UUID, Midway: midway}
	if isNote, err := r.onlyTakesNote(position, entry); isNote || err != nil {
		return nil, err
	}
	body, err := r.index.Body(row)
	if err != nil {
		return nil, err
	}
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
	effect, err := transcript.EffectOf(r.index, next)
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
