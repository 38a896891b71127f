package rewrite

import (
	"fmt"
	"slices"
	"strings"

	"clamp/compactgen/internal/keeplist"
	"clamp/compactgen/internal/prose"
	"clamp/compactgen/internal/recap"
	"clamp/compactgen/internal/secret"
	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// run is calls that go together, with no talk between them.
type run struct{ calls []removedCall }

type removedCall struct {
	*transcript.Row
	output string
	root   string
	age    int // how many newer calls go too
}

func (r *run) add(row *transcript.Row, output string, age int) {
	r.calls = append(r.calls, removedCall{Row: row, output: output, age: age})
}

// How much a mark quotes, in UTF-16 units.
const (
	nameUnits   = 60
	pathUnits   = 120
	reportUnits = 1200
	// A mark names so many files or commands of a kind, and counts the rest.
	mostNamed  = 12
	mostEdited = 36
)

// The ages at which a mark quotes less of a call.
const (
	recentCall = 15
	oldCall    = 45
)

// detail is how much is quoted of a call and of its output. The newest show where the work stands.
func (c removedCall) detail() (call, output int) {
	switch {
	case c.age < recentCall:
		return 160, 260
	case c.age < oldCall:
		return 110, 100
	case c.Failed:
		return 80, 100
	}
	return 80, 40
}

const runSeparator = "_"

// id is what `clamp show` takes to print the whole run.
func (r *run) id() string {
	first, last := r.calls[0], r.calls[len(r.calls)-1]
	if len(r.calls) == 1 {
		return first.ID
	}
	return first.ID + runSeparator + last.ID
}

// RunEnds are the ids of the first and the last call of the run that a mark's id names.
func RunEnds(id string) (first, last string, isRun bool) { return strings.Cut(id, runSeparator) }

// mark says what the calls did. It first lists what was looked at and edited, and then the rest in order.
func (r *run) mark(source Source, root string) string {
	var read, searched, edited, others []string
	for _, call := range r.calls {
		traits := source.Traits(call.Row)
		call.root = root
		switch category := call.Category(); {
		case call.Failed, traits.Picture:
			others = append(others, call.describe(traits))
		case category == transcript.Reads:
			read = append(read, oneLine(call.Label, pathUnits))
		case category == transcript.Edits:
			edited = append(edited, oneLine(call.Label, pathUnits))
		case category == transcript.Searches:
			searched = append(searched, quoted(call.Label, nameUnits))
		default:
			others = append(others, call.describe(traits))
		}
	}
	parts := slices.Concat(listed("read", read, mostNamed), listed("searched for", searched, mostNamed), listed("edited", edited, mostEdited), newestOf(others))
	return fmt.Sprintf("[clamp removed %s (`clamp show %s`): %s]", plain.Count(len(r.calls), "call"), r.id(), strings.Join(parts, "; "))
}

// listed names each thing once.
func listed(verb string, names []string, most int) []string {
	var distinct []string
	for _, name := range names {
		if !slices.Contains(distinct, name) {
			distinct = append(distinct, name)
		}
	}
	if len(distinct) == 0 {
		return nil
	}
	text := verb + " " + strings.Join(distinct[:min(len(distinct), most)], ", ")
	if len(distinct) > most {
		text += fmt.Sprintf(" and %d more", len(distinct)-most)
	}
	return []string{text}
}

// newestOf keeps a mark short. The calls that end a run say how it came out.
func newestOf(calls []string) []string {
	calls = slices.Compact(calls)
	if len(calls) <= mostNamed {
		return calls
	}
	return append([]string{"made " + plain.Count(len(calls)-mostNamed, "more call")}, calls[len(calls)-mostNamed:]...)
}

func (c removedCall) describe(traits transcript.Traits) string {
	callUnits, outputUnits := c.detail()
	what := c.Source + " " + quoted(c.Label, callUnits)
	switch {
	case c.Category() == transcript.Shell:
		what = "ran `" + oneLine(c.short(commandNoise.Replace(c.Subject())), callUnits) + "`"
	case c.Category() == transcript.MCP:
		what = "called " + quoted(c.Label, callUnits)
	case c.Label == c.Source:
		what = c.Source
	}
	switch {
	case traits.Picture:
		return what + ", whose picture `clamp show` cannot print"
	case c.Failed:
		return what + ", which FAILED: " + quoted(c.short(c.failure(outputUnits)), outputUnits)
	case traits.Keeps != "", traits.Ends != "" && c.Category() != transcript.Subagents:
		return what // its result only confirms it
	case c.Category() == transcript.Subagents:
		return what + ", which reported: " + pointOf(c.output, reportUnits)
	case strings.TrimSpace(c.output) == "", len(c.output) >= longOutput && c.age >= oldCall:
		return what
	}
	return what + " → " + c.outcome(outputUnits)
}

// longOutput is the size in bytes of a log or a listing, of which only the end says how it came out.
const longOutput = 1500

// outcome quotes a short output, or the end of a long one.
func (c removedCall) outcome(units int) string {
	if len(c.output) < longOutput {
		return quoted(c.short(c.output), units)
	}
	end := c.output[max(0, len(c.output)-4*units-maskedBytes):]
	letters := []rune(plain.Line(c.short(secret.Mask(end))))
	return quoted("…"+string(letters[max(0, len(letters)-units+1):]), units)
}

// failure is an output that fits, or else the line of it that says why the call failed.
func (c removedCall) failure(units int) string {
	if len(c.output) <= units {
		return c.output
	}
	return recap.FailureLine(c.output)
}

// commandNoise says nothing of what a command did.
var commandNoise = strings.NewReplacer(" 2>&1", "", " 2>/dev/null", "")

// short takes the session's own folder off the paths in a text.
func (c removedCall) short(text string) string {
	return strings.TrimPrefix(recap.RelativeTo(c.root, text), "cd . && ")
}

// pointOf quotes the passages that carry a report's point.
func pointOf(report string, units int) string {
	return quoted(prose.GistWithin(secret.Mask(report), tags.Pin, units), units)
}

// quoted marks text that is not clamp's own.
func quoted(text string, units int) string {
	return "“" + strings.NewReplacer("“", `"`, "”", `"`).Replace(oneLine(text, units)) + "”"
}

// maskedBytes are masked beyond what is kept, so that no cut leaves half of a key.
const maskedBytes = 1000

// oneLine keeps both ends of a long text, since an output sums up last. It masks before it cuts.
func oneLine(text string, units int) string {
	if end := 4*units + maskedBytes; len(text) > 2*end {
		text = text[:end] + "\n" + text[len(text)-end:]
	}
	line := keeplist.Escape(plain.Line(secret.Mask(text)))
	if plain.Units(line) <= units {
		return line
	}
	letters := []rune(line)
	return plain.Clip(line, units/2+1) + string(letters[max(0, len(letters)-units/2):])
}
