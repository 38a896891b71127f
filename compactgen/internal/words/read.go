package words

import (
	"slices"
	"strings"

	"clamp/compactgen"
	"clamp/compactgen/internal/secret"
	"clamp/transcript"
	"clamp/transcript/plain"
)

const (
	// Overlap is how far before the end of the last reading the next one starts.
	// A call may have had no result then, and a short answer needs the reply before it.
	Overlap = 256 << 10
	// mostWeighed bounds the search for rules when a long session is first met.
	mostWeighed   = 1500
	questionUnits = 160
)

// Read adds the rows of an index that covers [from, to) of the transcript, and
// removes the entries that it shows to have been rewound away.
func (j *Journal) Read(index *transcript.Index, from, to int64) error {
	j.Entries = slices.DeleteFunc(slices.Clone(j.Entries), func(e Entry) bool {
		row := index.Find(e.ID)
		return row != nil && (row.State == transcript.Rewound || row.Failed)
	})
	known := j.ids()
	var added []Entry
	messages := 0
	for i := index.Len() - 1; i >= 0; i-- {
		row := index.At(i)
		wasRead := row.Offset() >= j.From && row.Offset() < j.To-Overlap
		if wasRead || known[row.ID] || row.State == transcript.Rewound {
			continue
		}
		entry := workEntry(row)
		if row.FromUser() {
			var err error
			entry, err = messageEntry(index, row, messages < mostWeighed)
			if err != nil {
				return err
			}
			messages++
		}
		if entry.Text != "" {
			entry.ID = row.ID
			entry.Offset = row.Offset()
			entry.Time = row.Time
			added = append(added, entry)
		}
	}
	slices.Reverse(added)
	j.Entries = append(j.Entries, added...)
	if j.To == 0 || from < j.From {
		j.From = from
	}
	j.To = max(j.To, to)
	j.tidy()
	return nil
}

// workEntry has no text unless the row is an edit or a command that worked.
func workEntry(row *transcript.Row) Entry {
	if row.Kind != transcript.Tool || row.Failed {
		return Entry{}
	}
	switch category := row.Category(); {
	case category == transcript.Edits:
		return Entry{Kind: Edit, Text: plain.Line(row.Subject())}
	case category == transcript.Shell && !row.Unfinished() && isWorthRepeating(row.Subject()):
		return Entry{Kind: Command, Text: secret.Mask(plain.Text(row.Subject()))}
	}
	return Entry{}
}

// everyday programs need no reminder.
var everyday = strings.Fields("ls cat head tail grep rg find echo pwd sleep wc git gh which mkdir rm cp mv sed awk date clamp")

func isWorthRepeating(command string) bool {
	const longest = 200
	if len(command) > longest || strings.Contains(command, "\n") {
		return false
	}
	if strings.HasPrefix(command, "cd ") {
		_, command, _ = strings.Cut(command, "&&")
	}
	program, _, _ := strings.Cut(strings.TrimSpace(command), " ")
	return program != "" && !slices.Contains(everyday, program)
}

// messageEntry has no text for a message that is not worth its tokens.
func messageEntry(index *transcript.Index, row *transcript.Row, weigh bool) (Entry, error) {
	text, question, err := index.Said(row)
	if err != nil {
		return Entry{}, err
	}
	text = strings.TrimSpace(text)
	// A pin comes back as a pin, or was taken back. clamp's own /compact names the drops.
	if verb, _ := transcript.PinCommand(text); verb != "" || compactgen.HoldsInstruction(text) {
		return Entry{}, nil
	}
	entry := Entry{Kind: Message, UUID: row.UUID, Answer: question != "" && !strings.HasPrefix(question, "/")}
	if question == "" && (isFiller(text) || compactgen.RefersBack(text)) {
		question, err = proposalBefore(index, row)
		if err != nil || (isFiller(text) && !strings.HasSuffix(question, "?")) {
			return Entry{}, err
		}
	}
	entry.Question = secret.Mask(plain.Clip(plain.Line(question), questionUnits))
	entry.Text, entry.Clipped = bothEnds(text)
	if weigh {
		entry.Rules, _ = compactgen.FindRules(entry.Text)
	}
	return entry, nil
}

// bothEnds masks a message. Of one that no delivery has room for it keeps the
// start and the end, since the request often follows a long paste.
func bothEnds(text string) (kept string, clipped bool) {
	// Far more is masked than is kept, so that no cut leaves half of a key.
	const maskedBytes = 8 * Budget
	start := secret.Mask(text[:min(len(text), maskedBytes)])
	if len(text) <= maskedBytes && plain.Units(start) <= Budget {
		return strings.Clone(start), false
	}
	end := lastUnits(secret.Mask(text[max(0, len(text)-maskedBytes):]), Budget/3)
	return plain.Clip(start, Budget-plain.Units(end)-1) + " " + end, true
}

var fillers = strings.Fields(`ok okay k yes y yep yeah yup no nope sure please pls continue proceed resume carry go on ahead keep going
	thanks thank you thx ty great good nice cool perfect do it that lgtm next done`)

// isFiller reports whether a message says nothing by itself, as "ok, go on" does.
func isFiller(text string) bool {
	const longest = 20
	if len(text) >= longest {
		return false
	}
	for word := range strings.FieldsSeq(strings.ToLower(text)) {
		if !slices.Contains(fillers, strings.Trim(word, ".,!")) {
			return false
		}
	}
	return true
}

// proposalBefore is the end of the reply that a message follows, where Claude asks or offers something.
func proposalBefore(index *transcript.Index, row *transcript.Row) (string, error) {
	for i := index.Position(row) - 1; i >= 0; i-- {
		before := index.At(i)
		if before.State == transcript.Rewound || !compactgen.IsTurn(before.Kind) {
			continue
		}
		if before.Kind != transcript.Reply {
			break
		}
		body, err := index.Body(before)
		return lastLines(body.Text()), err
	}
	return "", nil
}

// lastLines is the last line of a text, with as many before it as fit in a question's room.
func lastLines(text string) string {
	lines := strings.Split(strings.TrimSpace(strings.ReplaceAll(text, "**", "")), "\n")
	end := plain.Line(lines[len(lines)-1])
	if runes := []rune(end); len(runes) >= questionUnits {
		return "…" + string(runes[len(runes)-questionUnits+2:])
	}
	for _, line := range slices.Backward(lines[:len(lines)-1]) {
		longer := plain.Line(line + " " + end)
		if plain.Units(longer) > questionUnits {
			break
		}
		end = longer
	}
	return end
}
