package rewrite

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"clamp/tags"
	"clamp/transcript"
)

// talk plays the client: it holds a context, and takes a pruned one in its place. Every text in it is unique.
type talk struct {
	placed []Placed
	rows   []*transcript.Row // all that there ever were
	texts  map[*transcript.Row]string
	traits map[*transcript.Row]transcript.Traits
	// order is each row's place in rows.
	order    map[string]int
	handles  int
	requests int
}

func newTalk() *talk {
	return &talk{texts: map[*transcript.Row]string{}, traits: map[*transcript.Row]transcript.Traits{}, order: map[string]int{}}
}

func (t *talk) Text(row *transcript.Row) string              { return t.texts[row] }
func (t *talk) Output(row *transcript.Row) string            { return outputOf(row) }
func (t *talk) Traits(row *transcript.Row) transcript.Traits { return t.traits[row] }

// outputOf is long enough that no mark quotes its middle.
func outputOf(row *transcript.Row) string {
	filler := strings.Repeat("filler ", 200)
	return filler + "output of " + row.ID + " " + filler
}

func (t *talk) row(kind transcript.Kind, source string, tokens int, traits transcript.Traits) *transcript.Row {
	id := fmt.Sprintf("r%06d.", len(t.rows))
	row := &transcript.Row{ID: id, UUID: id, Kind: kind, Source: source, Label: "label of " + id, Tokens: tokens}
	t.order[id] = len(t.rows)
	t.rows = append(t.rows, row)
	t.texts[row] = "text of " + id
	t.traits[row] = traits
	return row
}

func (t *talk) add(message Message, rows ...*transcript.Row) {
	t.handles++
	message.Handle = fmt.Sprint("m", t.handles)
	t.placed = append(t.placed, Placed{Message: message, Own: rows})
}

func (t *talk) attach(kind transcript.Kind, source string, tokens int, traits transcript.Traits) *transcript.Row {
	traits.Attached = true
	row := t.row(kind, source, tokens, traits)
	last := &t.placed[len(t.placed)-1]
	last.Attached = append(last.Attached, row)
	return row
}

func (t *talk) say(role string, row *transcript.Row, text ...string) *transcript.Row {
	if len(text) > 0 {
		t.texts[row] = strings.Join(text, "\n")
	}
	t.add(Message{Role: role, Text: t.texts[row]}, row)
	return row
}

func (t *talk) prompt(text ...string) *transcript.Row {
	return t.say(user, t.row(transcript.Prompt, "You", 100, transcript.Traits{}), text...)
}

func (t *talk) reply(text ...string) *transcript.Row {
	return t.say(assistant, t.row(transcript.Reply, "Claude", 400, transcript.Traits{Request: t.requests + 1}), text...)
}

func (t *talk) think() {
	t.add(Message{Role: assistant}, t.row(transcript.Thinking, "Think", 300, transcript.Traits{Request: t.requests + 1}))
}

func (t *talk) call(tool string, tokens int, traits transcript.Traits) *transcript.Row {
	traits.Request = t.requests + 1
	row := t.row(transcript.Tool, tool, tokens, traits)
	row.ToolUseID = "call " + row.ID
	return row
}

// advise uses a server tool, of which a mod sees only two blank messages.
func (t *talk) advise() *transcript.Row {
	row := t.call("advisor", 600, transcript.Traits{Use: transcript.OnServer})
	t.add(Message{Role: assistant}, row)
	t.add(Message{Role: assistant})
	return row
}

// A layout is how the client records calls that are made together.
type layout int

const (
	callsFirst layout = iota
	interleaved
	oneRecord
	layouts
)

func (t *talk) run(layout layout, rows ...*transcript.Row) {
	t.requests++
	var calls []Call
	var results []Result
	for _, row := range rows {
		calls = append(calls, Call{ID: row.ToolUseID, Tool: row.Source})
		results = append(results, Result{ID: row.ToolUseID, Text: outputOf(row)})
	}
	if layout == oneRecord {
		t.add(Message{Role: assistant, Calls: calls}, rows...)
		t.add(Message{Role: user, Results: results})
		return
	}
	for i := range rows {
		t.add(Message{Role: assistant, Calls: calls[i : i+1]}, rows[i])
		if layout == interleaved {
			t.add(Message{Role: user, Results: results[i : i+1]})
		}
	}
	for i := range results {
		if layout == callsFirst {
			t.add(Message{Role: user, Results: results[i : i+1]})
		}
	}
}

func (t *talk) use(tool string, tokens int, traits transcript.Traits) *transcript.Row {
	row := t.call(tool, tokens, traits)
	t.run(callsFirst, row)
	return row
}

// step is one reply with calls, and what comes back.
func (t *talk) step(r *rand.Rand) (calls []*transcript.Row) {
	sometimes := func(oneIn int, do func()) {
		if r.IntN(oneIn) == 0 {
			do()
		}
	}
	sometimes(2, t.think)
	sometimes(2, func() { t.reply() })
	sometimes(9, func() { t.add(Message{Role: assistant, Text: "\n\n"}) })
	sometimes(9, func() { t.advise() })
	for range 1 + r.IntN(3) {
		traits := transcript.Traits{Picture: r.IntN(12) == 0}
		sometimes(12, func() { traits.Keeps = fmt.Sprint("job ", r.IntN(2)) })
		sometimes(30, func() { traits = transcript.Traits{Ends: fmt.Sprint("job ", r.IntN(2))} })
		tokens := 100 + r.IntN(4000)
		if traits.Keeps != "" {
			tokens = 150
		}
		calls = append(calls, t.call([]string{"Bash", "Read", "Write", "Agent"}[r.IntN(4)], tokens, traits))
	}
	t.run(layout(r.IntN(int(layouts))), calls...)
	sometimes(6, func() { t.attach(transcript.Prompt, "You", 50, transcript.Traits{Picture: r.IntN(4) == 0}) })
	sometimes(8, func() {
		t.attach(transcript.Context, "System", 900, transcript.Traits{Keeps: fmt.Sprint("skill ", r.IntN(3))})
	})
	return calls
}

// work plays some exchanges. It returns the calls whose results the model has not seen, if it stops in mid-turn.
func (t *talk) work(r *rand.Rand, exchanges int) (unseen []*transcript.Row) {
	for i := range exchanges {
		if len(t.placed) == 0 || r.IntN(5) > 0 {
			t.traits[t.prompt()] = transcript.Traits{Picture: r.IntN(8) == 0}
			if r.IntN(4) == 0 {
				t.attach(transcript.Context, "File", r.IntN(5000), transcript.Traits{})
			}
		}
		for range 1 + r.IntN(5) {
			unseen = t.step(r)
		}
		if i == exchanges-1 && r.IntN(2) == 0 {
			return unseen
		}
		t.reply()
		t.requests++
	}
	return nil
}

// messages goes through Place, as the plugin's do.
func (t *talk) messages() []Placed {
	var messages []Message
	own := map[string][]*transcript.Row{}
	for _, p := range t.placed {
		messages = append(messages, p.Message)
		own[p.Handle] = p.Own
	}
	return Place(messages, Outcome{Messages: t.placed}.Left(), func(handle string) []*transcript.Row { return own[handle] })
}

func (t *talk) choose(drops map[string]tags.Tag) Choice { return Choice{Source: t, Drops: drops} }

const someLimit = 167_000

// terms has a recap that names every prompt and reply that it tells.
func (t *talk) terms(tagged map[string]bool) Terms {
	recap := func(before *transcript.Row, stays map[string]bool, _ int) string {
		told := t.rows
		if before != nil {
			told = told[:t.order[before.ID]]
		}
		var ids []string
		for _, row := range told {
			if isSaid(row) && !stays[row.ID] {
				ids = append(ids, "told "+row.ID)
			}
		}
		return strings.Join(ids, " ")
	}
	return Terms{CompactsAt: someLimit, Tagged: tagged, Recap: recap, Retells: func(*transcript.Row) bool { return true }}
}

func isSaid(row *transcript.Row) bool { return row.FromUser() || row.Kind == transcript.Reply }

// take makes an outcome the context. The client gives each new message a handle, and the reader gives it a row.
func (t *talk) take(outcome Outcome) {
	t.placed = nil
	for _, message := range outcome.Messages {
		if message.Handle != "" {
			t.placed = append(t.placed, message)
			continue
		}
		if len(message.Own) == 0 && len(message.Results) == 0 {
			message.Own = append(message.Own, t.row(transcript.Context, "Hook", transcript.Estimate(message.Text), transcript.Traits{}))
		}
		t.add(message.Message, message.Own...)
	}
}

// seen is all that a model would read in an outcome.
func (t *talk) seen(outcome Outcome) string {
	var seen strings.Builder
	for _, m := range outcome.Messages {
		fmt.Fprintln(&seen, m.Role, m.Text, m.Calls, strings.ReplaceAll(fmt.Sprint(m.Results), "filler ", ""))
		if m.Answers != nil {
			fmt.Fprintln(&seen, "output of", m.Answers.ID)
		}
		for _, row := range m.Attached {
			fmt.Fprintln(&seen, t.texts[row])
		}
	}
	return seen.String()
}

// faultIn applies the API's rules to a list of messages. It shares no code with check.
func faultIn(messages []Placed) string {
	if len(messages) == 0 || messages[0].Role != user {
		return "the user does not speak first"
	}
	var open []string
	answering := false
	for i, m := range messages {
		interrupts := (m.Role == user && len(m.Results) == 0) || (m.Role == assistant && answering)
		if len(open) > 0 && interrupts {
			return fmt.Sprintf("message %d comes between a call and its result", i)
		}
		if fault := faultInBlank(messages, i); fault != "" {
			return fmt.Sprintf("message %d is %s", i, fault)
		}
		for _, call := range m.Calls {
			open = append(open, call.ID)
		}
		for _, result := range m.Results {
			at := slices.Index(open, result.ID)
			if at < 0 {
				return fmt.Sprintf("message %d answers no call", i)
			}
			open = slices.Delete(open, at, at+1)
		}
		answering = m.Role == user
	}
	if len(open) > 0 {
		return "a call has no result"
	}
	return ""
}

func faultInBlank(messages []Placed, i int) string {
	m := messages[i]
	var next Placed
	if i+1 < len(messages) {
		next = messages[i+1]
	}
	switch {
	case strings.TrimSpace(m.Text) != "" || len(m.Calls)+len(m.Results) > 0:
	case m.Handle == "":
		return "empty"
	case m.Answers != nil:
		if !slices.Contains(messages[i-1].Own, m.Answers) {
			return "a server tool's result with no call"
		}
	case len(m.Own) > 0 && m.Own[0].Kind == transcript.Tool:
		if next.Answers != m.Own[0] {
			return "a server tool's call with no result"
		}
	case next.Role != assistant:
		return "a thought that leads to nothing"
	}
	return ""
}
