package index

import (
	"cmp"
	"slices"

	"clamp/transcript/internal/row"
)

// Weight is one category's share of the context.
type Weight struct {
	Category row.Category
	Tokens   int
}

// Weights splits the context by category, the largest first and overhead last.
// They add up to Context; when that is unknown, to the live rows' sizes.
func (x *Index) Weights() []Weight {
	rows := x.view.live
	if x.Context > 0 {
		rows = rows[:len(rows)-x.view.pending]
	}
	sizes := make([]int, len(row.Categories))
	sum := 0
	for _, r := range rows {
		sizes[slices.Index(row.Categories[:], r.Category())] += r.Tokens
		sum += r.Tokens
	}
	if x.Context > 0 && sum > x.Context {
		sizes = scale(sizes, x.Context)
	}
	var weights []Weight
	for i, size := range sizes {
		if size > 0 {
			weights = append(weights, Weight{Category: row.Categories[i], Tokens: size})
		}
	}
	slices.SortStableFunc(weights, func(a, b Weight) int { return cmp.Compare(b.Tokens, a.Tokens) })
	if x.Context > sum {
		weights = append(weights, Weight{Category: row.Overhead, Tokens: x.Context - sum})
	}
	return weights
}

// Heaviest returns up to n of the largest live rows, the largest first.
func (x *Index) Heaviest(n int) []*row.Row {
	var top []*row.Row
	for _, r := range x.view.live {
		if len(top) == n && r.Tokens <= top[n-1].Tokens {
			continue
		}
		place, _ := slices.BinarySearchFunc(top, r.Tokens-1, func(other *row.Row, tokens int) int { return cmp.Compare(tokens, other.Tokens) })
		top = slices.Insert(top, place, r)
		top = top[:min(n, len(top))]
	}
	return top
}

// TokensPerPrompt is what a recent exchange has added on average, or 0 with too few to tell.
// Of three or more it leaves out the largest, since one long run would make every prompt seem the last.
func (x *Index) TokensPerPrompt() int {
	const recent, fewest, farthest = 8, 2, 2000
	prompts := 0
	tokens := 0
	counted := 0
	largest := 0
	for i := x.Len() - 1; i >= max(0, x.Len()-farthest) && prompts < recent; i-- {
		r := x.At(i)
		if r.State == row.Rewound || r.Kind == row.Summary {
			continue
		}
		tokens += r.Tokens
		if r.Kind == row.Prompt && row.OpensTurn(r) {
			prompts++
			largest = max(largest, tokens-counted)
			counted = tokens
		}
	}
	switch {
	case prompts < fewest:
		return 0
	case prompts > fewest:
		return (counted - largest) / (prompts - 1)
	}
	return counted / prompts
}
