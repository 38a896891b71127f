package compactgen

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"clamp/compactgen/internal/keeplist"
	"clamp/compactgen/internal/prose"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// Outcome is what a compaction did with a tagged row.
type Outcome string

// The outcomes.
const (
	Kept       Outcome = "kept"       // it never left the context
	Restored   Outcome = "restored"   // the transcript shows a hook delivering it
	Summarized Outcome = "summarized" // the summary has most of its terms, close together
	Missing    Outcome = "missing"
	Dropped    Outcome = "dropped"
	Unknown    Outcome = "unknown" // only the summary could hold it, and that is encrypted
)

// AuditCaveat explains the outcomes that rest on the summary.
const AuditCaveat = "Summarized means that most of a row's key terms are in the summary."

// Finding is one line of an audit.
type Finding struct {
	Tag          tags.Tag
	Outcome      Outcome
	MissingTerms []string
	Sentence     string // the summary's matching sentence; for a missing row, one that seems to say otherwise
	Shortened    bool   // it was restored, but not whole
	Newer        bool   // the row came after the compaction
	Removed      bool   // the plugin has carried the DROP out, so no summariser saw the row
	Asked        bool   // the summariser saw the dropped row, and could only be asked to leave it out
}

// Word is the outcome as the user reads it, which tells a DROP that was carried out from one that was asked for.
func (f Finding) Word() string {
	if f.Removed && f.Outcome == Dropped {
		return removedWord
	}
	return string(f.Outcome)
}

const removedWord = "removed"

// Remark says what the outcome alone does not.
func (f Finding) Remark() string {
	switch {
	case f.Outcome == Unknown:
		return "the summary is encrypted, and may or may not hold it"
	case f.Removed && f.Outcome == Summarized:
		return "removed, but other rows told the summary of it"
	case f.Removed:
		return "no summariser saw it"
	case f.Asked && f.Outcome == Dropped:
		return "the summary left it out as asked"
	case f.Tag.Kind == tags.Drop && f.Outcome == Summarized:
		return "this DROP still shows in the summary"
	case f.Shortened:
		return "shortened to fit: `clamp show " + f.Tag.ID + "` prints it whole"
	case f.Outcome == Missing && f.Sentence != "":
		return "the summary seems to say otherwise"
	case len(f.MissingTerms) > 0:
		return "not in the summary: " + strings.Join(f.MissingTerms, ", ")
	}
	return ""
}

// Audit checks tags against a summary, and against the text that hooks have delivered since.
func Audit(all []tags.Tag, summary, delivered string) []Finding {
	index := sync.OnceValue(func() *prose.Summary { return prose.IndexSummary(summary) })
	findings := make([]Finding, len(all))
	for i, tag := range all {
		f := Finding{Tag: tag, Outcome: Kept}
		switch fit := keeplist.Delivered(delivered, tag); {
		case tag.State == transcript.Live:
		case fit != keeplist.Omitted:
			f.Outcome = Restored
			f.Shortened = fit == keeplist.Shortened
		default:
			f = findingIn(index(), tag)
		}
		findings[i] = f
	}
	return findings
}

// judge says whether a summary holds a row.
func judge(summary *prose.Summary, tag tags.Tag) prose.Verdict {
	point := cmp.Or(tag.Excerpt, tag.Gist, tag.Text, tag.Label)
	if isToolLike(tag) {
		point = tag.Label + " " + tag.Excerpt
	}
	point = plain.Clip(point, entryUnits)
	return summary.Judge(prose.Claim{
		Point:      point,
		Verbatim:   cmp.Or(tag.Excerpt, tag.Text, point),
		EvenDenied: tag.Kind == tags.Drop, // a DROP that is denied still shows in the summary
	})
}

// findingIn is for a row that only the summary can hold.
func findingIn(summary *prose.Summary, tag tags.Tag) Finding {
	v := judge(summary, tag)
	if !v.Held && tag.Kind == tags.Drop {
		return Finding{Tag: tag, Outcome: Dropped}
	}
	f := Finding{Tag: tag, Outcome: Missing, MissingTerms: v.Missing, Sentence: v.Sentence}
	if v.Held {
		f.Outcome = Summarized
	}
	return f
}

// Tally counts the outcomes: "3 restored · 1 missing · 2 newer".
func Tally(findings []Finding) string {
	const newer Outcome = "newer"
	counts := map[Outcome]int{}
	for _, f := range findings {
		if f.Newer {
			counts[newer]++
		} else {
			counts[Outcome(f.Word())]++
		}
	}
	var parts []string
	for _, outcome := range []Outcome{Restored, Kept, Summarized, Missing, Unknown, removedWord, Dropped, newer} {
		if counts[outcome] > 0 {
			parts = append(parts, strconv.Itoa(counts[outcome])+" "+string(outcome))
		}
	}
	return strings.Join(parts, " · ")
}

// Receipt is the findings on rows that the compaction had before it.
func Receipt(findings []Finding) []Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f Finding) bool { return f.Newer })
}

// Lost returns the ARCH, BUG, TASK and API tags that a summariser's raw reply does not cover.
func Lost(all []tags.Tag, reply string) (lost []tags.Tag) {
	// The model is given only the summary, not the analysis before it.
	if _, rest, found := strings.Cut(reply, "</analysis>"); found {
		reply = rest
	}
	if _, rest, found := strings.Cut(reply, "<summary>"); found {
		reply = rest
	}
	index := sync.OnceValue(func() *prose.Summary { return prose.IndexSummary(reply) })
	for _, tag := range all {
		if tag.Kind.IsFocus() && tag.State != transcript.Rewound && !judge(index(), tag).Held {
			lost = append(lost, tag)
		}
	}
	return lost
}
