package session

import (
	"cmp"
	"slices"
	"strings"

	"clamp/compactgen"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/parallel"
)

// Only the newest of Claude's replies and of the tools' output are read. The
// limits are above what a context of a million tokens holds in practice.
const (
	suggestedReplies     = 4000
	suggestedOutputBytes = 8 << 20
	leastOutputCost      = 1 << 10 // opening the file costs as much as reading this many bytes
)

// Suggest finds what might be tagged, as a new Suggester does.
func Suggest(index *transcript.Index) ([]compactgen.Suggestion, error) {
	return new(Suggester).Suggest(index)
}

// Suggester finds what might be tagged in one session. It remembers the rows
// that it has read, so a later call reads only what is new. The zero value is
// ready, and serves one call at a time.
type Suggester struct {
	judged  map[rowVersion]compactgen.Suggestion // with no Kind where there is nothing to suggest
	outputs map[rowVersion]string
}

// rowVersion tells a row from itself before its result came. It outlasts a reload of the index.
type rowVersion struct {
	id    string
	bytes int
}

func versionOf(row *transcript.Row) rowVersion {
	return rowVersion{id: row.ID, bytes: row.Bytes()}
}

// Suggest lists the user's rules of the whole session as pins, then Claude's
// decisions and root causes that are still in the context, then the drops. It
// only reads the index, so it may run beside other readers.
func (s *Suggester) Suggest(index *transcript.Index) ([]compactgen.Suggestion, error) {
	var messages, replies []*transcript.Row
	for row := range index.All() {
		if row.FromUser() && row.State != transcript.Rewound {
			messages = append(messages, row)
		} else if row.Kind == transcript.Reply && row.State == transcript.Live {
			replies = append(replies, row)
		}
	}
	replies = replies[max(0, len(replies)-suggestedReplies):]
	keep, keepErr := s.worthKeeping(index, append(messages, replies...))
	drop, dropErr := s.worthDropping(index)
	return append(keep, drop...), cmp.Or(keepErr, dropErr)
}

// worthKeeping suggests each excerpt once, on the first row that has it.
func (s *Suggester) worthKeeping(index *transcript.Index, rows []*transcript.Row) ([]compactgen.Suggestion, error) {
	if err := s.readNew(index, rows); err != nil {
		return nil, err
	}
	var all []compactgen.Suggestion
	seen := map[string]bool{}
	agent := transcript.ClientOf(index.Path).Agent
	for _, row := range rows {
		found := s.judged[versionOf(row)]
		if found.Kind == tags.None || seen[found.Excerpt] {
			continue
		}
		seen[found.Excerpt] = true
		found.Row = row
		found.Reason = strings.ReplaceAll(found.Reason, "Claude", agent)
		if row.State == transcript.Compacted {
			found.Reason += ", from before a compaction"
		}
		all = append(all, found)
	}
	return all, nil
}

// readNew judges the rows that no earlier call has read. It reads them in order,
// which is fastest, and judges each batch on all processors.
func (s *Suggester) readNew(index *transcript.Index, rows []*transcript.Row) error {
	if s.judged == nil {
		s.judged = make(map[rowVersion]compactgen.Suggestion, len(rows))
	}
	unread := slices.DeleteFunc(slices.Clone(rows), func(row *transcript.Row) bool {
		_, known := s.judged[versionOf(row)]
		return known
	})
	const batchSize = 256
	for batch := range slices.Chunk(unread, batchSize) {
		texts := make([]string, len(batch))
		for i, row := range batch {
			var err error
			texts[i], err = textToJudge(index, row)
			if err != nil {
				return err
			}
		}
		found := make([]compactgen.Suggestion, len(batch))
		parallel.Each(len(batch), func(i int) { found[i] = judge(batch[i], texts[i]) })
		for i, row := range batch {
			s.judged[versionOf(row)] = found[i]
		}
	}
	return nil
}

func textToJudge(index *transcript.Index, row *transcript.Row) (string, error) {
	if row.Kind == transcript.Reply {
		body, err := index.Body(row)
		return body.Text(), err
	}
	words, _, err := index.Said(row)
	return words, err
}

// judge returns a suggestion with no Kind if it has none.
func judge(row *transcript.Row, text string) compactgen.Suggestion {
	if row.Kind == transcript.Reply {
		if found, ok := compactgen.FindConclusion(text); ok {
			return found
		}
		return compactgen.Suggestion{}
	}
	excerpt, reason := compactgen.FindRules(text)
	if excerpt == "" {
		return compactgen.Suggestion{}
	}
	return compactgen.Suggestion{Kind: tags.Pin, Excerpt: excerpt, Reason: reason}
}

func (s *Suggester) worthDropping(index *transcript.Index) ([]compactgen.Suggestion, error) {
	outputs := map[rowVersion]string{}
	room := suggestedOutputBytes
	for _, row := range slices.Backward(index.Live()) {
		if room <= 0 {
			break
		}
		if row.Kind != transcript.Tool || row.Cleared || row.Category() == transcript.Edits {
			continue
		}
		output, known := s.outputs[versionOf(row)]
		if !known {
			body, err := index.Body(row)
			if err != nil {
				return nil, err
			}
			output = body.Output()
		}
		outputs[versionOf(row)] = output
		room -= max(len(output), leastOutputCost)
	}
	s.outputs = outputs
	return compactgen.FindStale(index.Live(), func(row *transcript.Row) string { return outputs[versionOf(row)] }), nil
}
