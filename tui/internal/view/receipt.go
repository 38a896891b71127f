package view

import (
	"cmp"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"clamp/compactgen"
	"clamp/compactgen/session"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
	"clamp/tui/internal/action"
	"clamp/tui/internal/widget"
)

// receipt says what the last compaction did with the tagged rows, the user's messages and the agent's conclusions.
type receipt struct {
	rowView
	report
	reader    backgroundReader
	announced compactionState
}

func newReceipt(env Env) *receipt {
	r := &receipt{reader: newBackgroundReader(env)}
	r.init(env, func(i int) *transcript.Row { return r.rows[i] })
	return r
}

// report is all that the view shows of a compaction.
type report struct {
	findings []compactgen.Finding
	rows     []*transcript.Row // of the findings
	counts   map[string]int    // of the findings, by their word
	restored map[string]bool   // by row id
	sizes    string
	words    string // what became of the messages and the conclusions
	tally    string // what became of the tagged rows; empty if there were none
}

// outcomeOrder starts with what the user may want to send back.
var outcomeOrder = []compactgen.Outcome{compactgen.Missing, compactgen.Unknown, compactgen.Summarized, compactgen.Restored, compactgen.Kept, compactgen.Dropped}

// readReport is slow. Before any compaction the report is empty.
func readReport(s *session.Session) (r report, err error) {
	last := s.Index.LastCompaction()
	if last == nil {
		return r, nil
	}
	tagged, tagsErr := s.Audit()
	messages, sentence, wordsErr := s.AuditWords()
	replies, ofReplies, repliesErr := s.AuditReplies()
	r.sizes = describeSizes(last)
	r.words = strings.TrimSpace(sentence + " " + ofReplies)
	r.findings = compactgen.Receipt(tagged)
	if len(r.findings) > 0 {
		r.tally = "Tagged: " + compactgen.Tally(r.findings) + "."
	}
	said := slices.DeleteFunc(slices.Concat(messages, replies), func(f compactgen.Finding) bool { return s.Tag(f.Tag.ID).Kind != tags.None })
	slices.SortStableFunc(said, func(a, b compactgen.Finding) int { return a.Tag.Time.Compare(b.Tag.Time) })
	r.findings = append(r.findings, said...)
	slices.SortStableFunc(r.findings, compareFindings)
	r.counts = map[string]int{}
	r.restored = map[string]bool{}
	for _, finding := range r.findings {
		r.rows = append(r.rows, s.RowOf(finding.Tag))
		r.counts[finding.Word()]++
		r.restored[finding.Tag.ID] = finding.Outcome == compactgen.Restored
	}
	return r, cmp.Or(tagsErr, wordsErr, repliesErr)
}

// compareFindings groups by outcome. In each group the tagged rows come first, and then lost causes and decisions.
func compareFindings(a, b compactgen.Finding) int {
	rank := func(f compactgen.Finding) int {
		switch {
		case f.Tag.Kind != tags.None:
			return 0
		case isLostPoint(f):
			return 1
		}
		return 2
	}
	byOutcome := slices.Index(outcomeOrder, a.Outcome) - slices.Index(outcomeOrder, b.Outcome)
	return cmp.Or(byOutcome, strings.Compare(a.Word(), b.Word()), rank(a)-rank(b))
}

// isLostPoint finds a root cause or a decision of the agent's that the context no longer has.
func isLostPoint(f compactgen.Finding) bool {
	return f.Outcome == compactgen.Missing && f.Tag.Kind == tags.None && f.Tag.Excerpt != ""
}

func describeSizes(last *transcript.Compaction) string {
	text := "Compacted"
	if last.Pruned() {
		text = "Pruned"
	}
	if last.Before > 0 {
		text += " from " + plain.Tokens(last.Before)
	}
	if last.After > 0 {
		text += " to " + plain.Tokens(last.After)
	}
	if last.Before > 0 || last.After > 0 {
		text += " tokens"
	}
	return text + "."
}

func (r *receipt) Sync(bool) action.Action {
	work := r.refresh()
	if row := r.Row(); row != nil && row.Bytes() == 0 {
		tag := r.findings[r.Cursor].Tag
		r.showText(cmp.Or(tag.Text, tag.Label))
		return work
	}
	return action.Batch{work, r.SyncDetail()}
}

// refresh starts to read the report again, if it is outdated.
func (r *receipt) refresh() action.Action {
	if r.reader.busy || r.Session.Index.Partial || !r.seen.AnyChange(r.Session) {
		return nil
	}
	return r.read(action.Return(nil))
}

// read brings the report up to date in the background, and then runs done.
func (r *receipt) read(done action.Func) action.Action {
	return r.reader.start(func(s *session.Session) action.Func {
		fresh, err := readReport(s)
		return func() action.Action {
			was := r.Row()
			if r.Cursor == 0 {
				was = nil // the cursor stays on whatever matters most
			}
			r.report = fresh
			r.ResizeAround(len(r.rows), was)
			if err != nil {
				return action.Fail(err)
			}
			return done()
		}
	})
}

// MustWait holds the keys that were typed before there was a list.
func (r *receipt) MustWait(key tea.KeyMsg) bool {
	return r.reader.busy && r.Count == 0 && (r.Keys().Has(key) || r.TagKeys().Has(key))
}

func (r *receipt) TagKeys() widget.KeyMap {
	if r.Count == 0 || r.Zoomed {
		return r.rowView.TagKeys().WithoutHints()
	}
	return lostRowKeys(r.rowView.TagKeys())
}

// notice is the receipt in a line. It is a warning if a tagged row or a key point is missing.
func (r report) notice() action.Notice {
	verdict := "Nothing is missing."
	if missing := r.counts[string(compactgen.Missing)]; missing > 0 {
		verdict = "Missing: " + plain.Count(missing, "row") + "."
	} else if r.counts[string(compactgen.Unknown)] > 0 {
		verdict = "Its summary cannot be read."
	}
	notice := action.Notice{Text: r.sizes + " " + verdict + " " + Lost.Key() + " shows the receipt."}
	matters := func(f compactgen.Finding) bool {
		return isLostPoint(f) || (f.Outcome == compactgen.Missing && f.Tag.Kind != tags.None)
	}
	if slices.ContainsFunc(r.findings, matters) {
		notice.Level = action.Warning
	}
	return notice
}
