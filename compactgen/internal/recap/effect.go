package recap

import (
	"strings"

	"clamp/compactgen/internal/secret"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// pathUnits is more than a real path has. One that filled a hook would leave no room for anything after it.
const pathUnits = 1024

// workEntries are the entries of a row that is neither a message nor a reply.
func (r reader) workEntries(position int, effect transcript.Effect) (entries []Entry) {
	row := r.rows[position]
	outcome := worked
	switch {
	case effect.Stopped:
		outcome = Refused
	case row.Failed:
		outcome = Failed
	case row.Unfinished():
		outcome = unknown
	}
	if outcome == worked {
		for _, path := range effect.Edited {
			entries = append(entries, Entry{Kind: Edit, Text: bothEnds(plain.Line(secret.Mask(path)), pathUnits)})
		}
	}
	if effect.Todo != "" && outcome == worked {
		entries = append(entries, Entry{Kind: Todo, Key: effect.Todo, Text: secret.Mask(effect.Open)})
	}
	if effect.Job != "" {
		return append(entries, Entry{Kind: Job, Key: effect.Job, Text: quotable(effect.Open)})
	}
	switch {
	case effect.Plan != "":
		plan := Entry{Kind: Plan, UUID: row.UUID, Outcome: outcome}
		plan.Text, plan.Clipped = masked(effect.Plan)
		entries = append(entries, plan)
	case effect.Command != "":
		entries = append(entries, r.commandEntries(position, effect, outcome)...)
	case row.Kind != transcript.Tool && effect.Stopped:
		entries = append(entries, Entry{Kind: Stop})
	case row.Category() == transcript.MCP, row.Category() == transcript.Web:
		entries = append(entries, callEntries(row, effect, outcome)...)
	case row.Kind == transcript.Tool && len(entries) == 0 && len(effect.Choices) == 0 && outcome != Refused:
		look := Entry{Kind: Look, Text: quotable(row.Name() + " " + secret.MaskLabel(row.Label))}
		if row.Category() == transcript.Reads && outcome == worked {
			look.Key = secret.Mask(row.Label)
		}
		entries = append(entries, look)
	}
	return entries
}

// commandEntries has an entry for each part of a command that ended well, and else one for all of it.
func (r reader) commandEntries(position int, effect transcript.Effect, outcome Outcome) []Entry {
	root := r.index.Cwd
	command := RelativeTo(root, secret.Mask(effect.Command))
	essence := essenceOf(command)
	if len(essence.parts) == 0 {
		return r.lookEntries(position, oneLine(command), effect.Output, outcome)
	}
	output := RelativeTo(root, secret.Mask(effect.Output))
	entries := published(command, output)
	whole := Entry{Kind: Command, Text: oneLine(command), Key: strings.Join(essence.parts, "\n"), Outcome: outcome}
	if len(essence.parts) == 1 {
		whole.Text = essence.parts[0]
	}
	switch {
	case outcome == Failed:
		whole.Detail = quotable(FailureLine(output))
		return append(entries, whole)
	case outcome != worked:
		return append(entries, whole)
	case len(entries) > 0:
		return entries
	case essence.hidesStatus:
		outcome = unknown
	}
	verdict := quotable(verdictLine(output))
	// A script or a subshell can hide a status too.
	if strings.HasPrefix(strings.TrimLeft(verdict, "- "), "FAIL") || isProblem(verdict) && counted().MatchString(verdict) {
		outcome = unknown
	}
	if len(essence.parts) > 1 && isProblem(verdict) {
		// Nothing says which part printed it.
		whole.Outcome = unknown
		whole.Detail = verdict
		return []Entry{whole}
	}
	for _, part := range essence.parts {
		entries = append(entries, Entry{Kind: Command, Text: part, Outcome: outcome})
	}
	// After a status that is known, only a count of tests adds anything.
	if len(entries) == 1 && (outcome == unknown || counted().MatchString(verdict)) {
		entries[0].Detail = verdict
	}
	return entries
}

// lookEntries are for a command that only looks at things. That is news only if it
// was refused or wrongly formed, or may be the form that worked after such a one.
func (r reader) lookEntries(position int, command, output string, outcome Outcome) []Entry {
	entry := Entry{Kind: Look, Text: command, Outcome: outcome}
	switch {
	case outcome == Refused:
		entry.Kind = Command
	case outcome == Failed && isMisuse(output):
		entry.Kind = Command
		entry.Detail = quotable(FailureLine(secret.Mask(output)))
	case outcome == worked && r.followsFailure(position):
		entry.Kind = Retry
	}
	return []Entry{entry}
}

func (r reader) followsFailure(position int) bool {
	const farthest = 6 // rows
	for i := max(0, position-farthest); i < position; i++ {
		if row := r.rows[i]; row.Failed && row.Category() == transcript.Shell {
			return true
		}
	}
	return false
}

// callEntries also notes a call that only looked something up, with no text. It shows that the tool works.
func callEntries(row *transcript.Row, effect transcript.Effect, outcome Outcome) []Entry {
	entry := Entry{Kind: Call, Key: row.Source, Text: quotable(effect.Request), Outcome: outcome}
	if outcome == Failed {
		entry.Text = quotable(secret.MaskLabel(row.Label))
		entry.Detail = quotable(FailureLine(secret.Mask(effect.Output)))
	}
	return append(published(effect.Request, effect.Output), entry)
}

var (
	// commitLine is how git reports a commit, in any language: "[tax-fix 4be19c7] Round the tax last".
	commitLine = plain.Pattern(`(?m)^\[[^\]\n]+ ([0-9a-f]{7,40})\] (.+)$`)
	requestURL = plain.Pattern(`https?://[^\s"'\\]+/(?:pull|pulls|merge_requests)/\d+`)
	// opensRequest matches `gh pr create`, `glab mr create` and tools such as create_pull_request.
	opensRequest = plain.Pattern(`\b[pm]r create\b|create_(?:pull|merge)_request`)
)

// published finds the commits that a call made, and the pull request that it opened.
func published(call, output string) (entries []Entry) {
	if strings.Contains(call, "git ") && strings.Contains(output, "] ") {
		for _, found := range commitLine().FindAllStringSubmatch(output, -1) {
			entries = append(entries, Entry{Kind: Commit, Text: "commit " + found[1], Detail: quotable(found[2])})
		}
	}
	if strings.Contains(call, "create") && opensRequest().MatchString(call) {
		if url := requestURL().FindString(output); url != "" {
			entries = append(entries, Entry{Kind: Commit, Text: "pull request " + quotable(url)})
		}
	}
	return entries
}
