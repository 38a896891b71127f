package index

import (
	"slices"
	"strings"

	"clamp/transcript/internal/row"
)

// The parts of the fixed overhead.
const (
	clampPart       row.Category = "clamp's text"
	otherHooksPart  row.Category = "other hooks"
	unexplainedPart row.Category = "not recorded"
)

// SplitWeights is Weights with the fixed overhead apart, and split as far as the
// transcript allows. The overhead takes in the rows that the client or a hook adds
// to every context, such as CLAUDE.md. Together they add up as Weights does. It reads the start of the file.
func (x *Index) SplitWeights() (work, overhead []Weight) {
	work = x.Weights()
	take := func(category row.Category, most int) int {
		i := slices.IndexFunc(work, func(w Weight) bool { return w.Category == category })
		if i < 0 {
			return 0
		}
		taken := min(most, work[i].Tokens)
		work[i].Tokens -= taken
		return taken
	}
	sizes := map[row.Category]int{}
	for _, r := range x.Live() {
		if part := x.overheadPart(r); part != "" {
			sizes[part] += take(r.Category(), r.Tokens)
		}
	}
	var systemPrompt, tools int
	if file, err := x.client.Open(x.Path); err == nil {
		defer file.Close()
		systemPrompt, tools = x.client.RecordedPrompt(file)
	}
	sizes[row.SystemPromptPart] += take(row.Overhead, systemPrompt)
	sizes[row.ToolsPart] += take(row.Overhead, tools)
	sizes[unexplainedPart] = take(row.Overhead, x.Context)

	for _, part := range []row.Category{row.SystemPromptPart, row.ToolsPart, row.MemoryPart, row.AgentsPart, row.SkillsPart, clampPart, otherHooksPart, unexplainedPart} {
		if sizes[part] > 0 {
			overhead = append(overhead, Weight{Category: part, Tokens: sizes[part]})
		}
	}
	work = slices.DeleteFunc(work, func(w Weight) bool { return w.Tokens == 0 })
	slices.SortStableFunc(work, func(a, b Weight) int { return b.Tokens - a.Tokens })
	return work, overhead
}

// overheadPart is empty for a row that the work has brought.
func (x *Index) overheadPart(r *row.Row) row.Category {
	switch {
	case r.FromHook() && strings.HasPrefix(r.Label, "clamp"):
		return clampPart
	case r.FromHook():
		return otherHooksPart
	case row.IsNotice(r):
		return x.client.OverheadPart(r)
	}
	return ""
}
