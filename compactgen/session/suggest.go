package session

import (
	"cmp"

	"clamp/compactgen"
	"clamp/tags"
	"clamp/transcript"
)

// Suggest finds what might be pinned, in the whole session, and then what might
// be dropped. It only reads the index, so it may run beside other readers.
func Suggest(index *transcript.Index) (all []compactgen.Suggestion, err error) {
	read := func(row *transcript.Row) transcript.Body {
		body, failure := index.Body(row)
		err = cmp.Or(err, failure)
		return body
	}
	seen := map[string]bool{}
	for row := range index.All() {
		if row.Kind != transcript.Prompt || row.State == transcript.Rewound {
			continue
		}
		excerpt, reason := compactgen.FindRules(read(row).Text())
		if excerpt == "" || seen[excerpt] {
			continue
		}
		seen[excerpt] = true
		if row.State == transcript.Compacted {
			reason += ", no longer in the context"
		}
		all = append(all, compactgen.Suggestion{Row: row, Kind: tags.Pin, Excerpt: excerpt, Reason: reason})
	}
	stale := compactgen.FindStale(index.Live(), func(row *transcript.Row) string { return read(row).Output() })
	return append(all, stale...), err
}
