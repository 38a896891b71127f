// Package search finds rows in sessions that are not open. It scans their files, and needs no index.
package search

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"clamp/transcript/internal/index"
	"clamp/transcript/internal/match"
	"clamp/transcript/internal/row"
	"clamp/transcript/plain"
)

// Query says what to search for.
type Query struct {
	Text  string // words, in any order and case, and phrases in double quotes
	Mine  bool   // only in the user's own words
	Limit int    // the most hits; 0 for 20

	Skip map[string]bool          // the ids of rows to leave out
	Mask func(text string) string // if not nil, applied to text before a snippet or label is cut from it
}

// Hit is a row that was found, in a session that need not be open.
type Hit struct {
	Row      *row.Row   // its State and Tokens are not known
	Session  index.File // for a subagent's row, the session that started the subagent
	Subagent bool       // the session's own index does not have the row
	Title    string     // the session's
	Project  string     // the folder that the session works in
	Snippet  string     // the matching words in their sentence, on one safe line
	Matches  [][2]int   // where in Snippet each match starts and ends, in bytes

	index *index.Index
}

// Body reads the row's whole text.
func (h Hit) Body() (row.Body, error) { return h.index.Body(h.Row) }

const (
	defaultLimit = 20
	longestQuery = 1000
)

// Search finds the rows of the sessions, and of their subagents, that hold
// every term of a query. The best comes first, and a row that forks have copied
// comes once. It scans the files, and needs no index.
func Search(ctx context.Context, sessions []index.File, query Query) ([]Hit, error) {
	hits, err := rankedHits(ctx, sessions, query)
	return withoutHooksCopies(hits), err
}

// withoutHooksCopies leaves out the hooks' texts that only repeat a better hit. Each compaction adds some.
func withoutHooksCopies(hits []Hit) (kept []Hit) {
	for _, hit := range hits {
		isRepeated := func(better Hit) bool { return strings.Contains(hit.Snippet, better.Snippet) }
		if !hit.Row.FromHook() || !slices.ContainsFunc(kept, isRepeated) {
			kept = append(kept, hit)
		}
	}
	return kept
}

func rankedHits(ctx context.Context, sessions []index.File, query Query) ([]Hit, error) {
	if plain.Units(query.Text) > longestQuery {
		return nil, fmt.Errorf("a search can have at most %d characters", longestQuery)
	}
	terms := match.Parse(query.Text)
	if len(terms) == 0 {
		return nil, nil
	}
	best := &ranking{limit: cmp.Or(max(query.Limit, 0), defaultLimit), copies: map[rowKey][]candidate{}}
	eachLine(ctx, partsOf(sessions), func(reader *lineReader) visitor {
		m := &matcher{lineReader: reader, query: query, terms: terms, sieve: match.NewSieve(terms), best: best}
		return m.visit
	})
	var hits []Hit
	earlier := map[[2]string]bool{}
	descriptions := map[string]index.Glance{}
	for _, copies := range best.trim() {
		if ctx.Err() != nil {
			break
		}
		c := original(copies, earlier)
		if _, known := descriptions[c.origin.Session.Path]; !known {
			descriptions[c.origin.Session.Path] = index.File(c.origin.Session).Glance()
		}
		hit := c.hit(descriptions[c.origin.Session.Path])
		if hit.quote(c, terms, query.Mask) {
			hits = append(hits, hit)
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return hits, nil
}

func (c candidate) hit(session index.Glance) Hit {
	r := *c.row
	r.State = ""
	return Hit{Row: &r, Session: index.File(c.origin.Session), Subagent: c.subagent, Title: session.Title, Project: session.Project, index: c.index}
}

// quote fills in the snippet. It reports false if the row can no longer be read.
func (h *Hit) quote(c candidate, terms match.Terms, mask func(string) string) bool {
	file, err := index.ClientOf(c.index).Open(c.origin.Path)
	if err != nil {
		return false
	}
	defer file.Close()
	text, err := c.text(file)
	if err != nil {
		return false
	}
	if mask != nil {
		h.Title = mask(h.Title)
		h.Row.Label = mask(h.Row.Label)
		if masked := mask(text); masked != text {
			text = masked
			h.Row.Label = row.LabelOf(masked) // the label's cut may have left half of a secret
		}
	}
	m, _ := match.Best(terms, text) // if the match was masked, the text's start stands in
	h.Snippet = match.Snippet(terms, text, m)
	h.Matches = match.PlacesIn(terms, h.Snippet)
	return true
}

// text is what a search sees of the row.
func (c candidate) text(file io.ReaderAt) (string, error) {
	if c.said {
		words, _, err := c.index.Said(c.row)
		return words, err
	}
	return index.SearchedText(c.index, file, c.row)
}
