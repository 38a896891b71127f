package recap

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"clamp/transcript/plain"
)

// How much each kind of work speaks for its line, on the scale of a passage's prior.
const (
	commitPrior  = 2.0
	editsPrior   = 0.8
	commandPrior = 0.5
	callPrior    = 0.7
	failurePrior = 0.9
	retryPrior   = 1.5
)

// run is one command or call, in the block that it belongs to.
type run struct {
	Entry
	block   *block // nil if the exchange has none
	edits   int    // how many edits came before it
	isNamed bool   // it is told beside the form that worked, or the reason for refusing it
}

// runsOf lists the commands and calls, oldest first, and counts all edits.
func (d *draft) runsOf(exchanges []Exchange) (runs []*run, edits int) {
	blocks := map[int]*block{}
	for _, b := range d.blocks {
		blocks[b.Number] = b
	}
	answered := map[string]bool{}
	for _, x := range exchanges {
		answered[x.entries[0].Call] = true
	}
	for _, x := range exchanges {
		for _, entry := range x.entries {
			switch entry.Kind {
			case Edit:
				edits++
			case Command, Call, Retry:
				runs = append(runs, &run{Entry: entry, block: blocks[x.Number], edits: edits, isNamed: answered[entry.ID]})
			}
		}
	}
	return runs, edits
}

// addWork tells what was done. Each command is named once, at its last run.
func (d *draft) addWork(exchanges []Exchange) {
	runs, edits := d.runsOf(exchanges)
	for _, b := range d.blocks {
		b.addChanges(d.Has)
		// After a summary the client itself names the files that were read last.
		if b.Open && d.Form != Restore {
			b.addLooks()
		}
	}
	named := d.addRetries(runs)
	d.addUsualCommands(runs, edits, named)
	d.addBrokenTools(runs, named)
	workedLater := map[string]bool{}
	for _, r := range slices.Backward(runs) {
		if !d.Has[r.ID] && r.block != nil && r.Text != "" {
			r.addLine(named, workedLater)
		}
		if r.endedWell() {
			workedLater[r.Text] = true
			workedLater[r.Key] = r.Kind == Call
		}
	}
	for _, b := range d.blocks {
		slices.SortStableFunc(b.work, func(a, b *piece) int { return cmp.Compare(a.offset, b.offset) })
	}
}

func (r *run) endedWell() bool { return r.Outcome == worked || r.Outcome == unknown }

func (b *block) addWork(where line, prior float64, offset int64, text string) *piece {
	p := &piece{text: text, line: where, parent: b.first(), prior: prior, offset: offset}
	b.work = append(b.work, p)
	return p
}

// addChanges tells of the edits, the commits, and a plan that was not approved.
func (b *block) addChanges(has map[string]bool) {
	const mostNamed = 3
	var names []string
	for _, entry := range b.entries {
		switch _, name := splitPath(entry.Text); {
		case has[entry.ID]:
		case entry.Kind == Edit && !slices.Contains(names, name):
			names = append(names, name)
		case entry.Kind == Message && entry.Detail != "":
			b.addWork(meaningLine, 1, entry.Offset, quoted(entry.Detail))
		case entry.Kind == Commit:
			b.commit = b.addWork(doneLine, commitPrior, entry.Offset, entry.commit())
		case entry.Kind == Plan && entry.Outcome == Refused:
			b.addWork(refusedLine, retryPrior, entry.Offset, "a plan")
		case entry.Kind == Plan && entry.Outcome == unknown:
			b.addWork(doneLine, commitPrior, entry.Offset, "proposed a plan, which is not approved (`clamp show "+entry.ID+"`)")
		}
	}
	if len(names) > mostNamed {
		names = append(names[:mostNamed-1], plain.Count(len(names)-mostNamed+1, "more file"))
	}
	if len(names) > 0 {
		b.edits = b.addWork(doneLine, editsPrior, inherited-1, "edited "+strings.Join(names, ", "))
	}
}

// addLooks shows where unfinished work was heading.
func (b *block) addLooks() {
	const labelUnits = 90
	const most = 6
	seen := map[string]bool{}
	for _, entry := range slices.Backward(b.entries) {
		if entry.Kind == Look && !seen[entry.Text] && len(seen) < most {
			seen[entry.Text] = true
			b.addWork(lookLine, commandPrior, entry.Offset, plain.Clip(entry.Text, labelUnits))
		}
	}
}

// addRetries finds the calls that failed and then worked in another form, with no edit between.
// It returns the texts that it has named.
func (d *draft) addRetries(runs []*run) (named map[string]bool) {
	const farthest = 4 // runs
	named = map[string]bool{}
	lastRuns := map[string]*run{}
	for _, r := range runs {
		lastRuns[r.Text] = r
	}
	for i, bad := range slices.Backward(runs) {
		if bad.Outcome != Failed || bad.Kind != Command {
			continue
		}
		later := runs[i+1 : min(len(runs), i+1+farthest)]
		at := slices.IndexFunc(later, func(r *run) bool { return r.endedWell() && r.edits == bad.edits && isOtherForm(bad, r) })
		if at < 0 || later[at].block == nil || d.Has[later[at].ID] {
			continue
		}
		good := later[at]
		bad.isNamed = true
		if !named[good.Text] && lastRuns[good.Text] == good {
			text := good.result() + ", where " + code(plain.Clip(bad.Text, commandUnits/2)) + " gave " + quoted(bad.Detail)
			good.block.addWork(retriedLine, retryPrior, good.Offset, text)
			named[good.Text] = true
		}
	}
	return named
}

// isOtherForm reports whether two commands differ, and yet share most of the shorter one's words.
func isOtherForm(bad, good *run) bool {
	if good.Kind == Call || slices.Contains(strings.Split(bad.Key, "\n"), good.Text) || good.Text == bad.Text {
		return false
	}
	first := slices.Collect(words(bad.Text))
	second := slices.Collect(words(good.Text))
	shared := 0
	for _, word := range first {
		if slices.Contains(second, word) {
			shared++
		}
	}
	return shared > 0 && 3*shared >= 2*min(len(first), len(second))
}

func (r *run) addLine(named, workedLater map[string]bool) {
	add := func(where line, prior float64, text string) {
		if !named[text] {
			r.block.addWork(where, prior, r.Offset, text)
		}
		named[text] = true
	}
	isFixed := workedLater[r.Text] || r.Key != "" && !slices.ContainsFunc(strings.Split(r.Key, "\n"), func(part string) bool { return !workedLater[part] })
	switch {
	case r.isNamed, r.Kind == Retry:
	case isFixed && (r.Outcome == Failed || r.Key != "" && r.Outcome == unknown && r.Kind == Command):
		if r.Kind == Command && r.Detail != "" && r.Outcome == Failed {
			add(fixedLine, failurePrior, quoted(r.Detail))
		}
	case named[r.Text]:
	case r.Outcome == Refused:
		add(refusedLine, retryPrior, code(r.Text))
	case r.Outcome == Failed:
		add(failedLine, failurePrior, r.result())
	case r.Kind == Call:
		add(doneLine, callPrior, r.Text)
	default:
		add(doneLine, commandPrior, r.result())
	}
	if r.Outcome != Failed || !isFixed {
		named[r.Text] = true
	}
}

// result is a run with how it ended. It claims no success that a pipe may have hidden.
func (r *run) result() string {
	verb := map[Outcome]string{worked: "worked", Failed: "failed", unknown: "ran"}[r.Outcome]
	if r.Detail == "" {
		return code(r.Text) + " " + verb
	}
	return fmt.Sprintf("%s %s: %s", code(r.Text), verb, quoted(r.Detail))
}
