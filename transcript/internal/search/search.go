// Package search finds rows in sessions that are not open. It scans their files, and needs no index.
package search

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"clamp/transcript/internal/index"
	"clamp/transcript/internal/match"
	"clamp/transcript/internal/row"
	"clamp/transcript/plain"
)

// Query says what to search for.
type Query struct {
	Text  string // words, in any order, case and form, and phrases in double quotes
	Mine  bool   // only in the user's own words
	Limit int    // the most hits; 0 for 20

	Skip map[string]bool          // the ids of rows to leave out; with any, so is all that may quote them for clamp
	Mask func(text string) string // if not nil, applied to text before a snippet or label is cut from it

	Since time.Time // if not zero, only rows from then on
	Until time.Time // if not zero, only rows before then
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

	Near    bool     // no row has every term, and this is one of the closest
	Missing []string // the words that a near hit lacks
	Similar int      // at least so many other rows say the same, and are left out for this one

	index *index.Index
}

// Body reads the row's whole text.
func (h Hit) Body() (row.Body, error) { return h.index.Body(h.Row) }

const (
	defaultLimit = 20
	longestQuery = 1000
)

// Search finds the best rows for a query. It gives near hits only if there are no others.
func Search(ctx context.Context, sessions []index.File, query Query) ([]Hit, error) {
	if plain.Units(query.Text) > longestQuery {
		return nil, fmt.Errorf("a search can have at most %d characters", longestQuery)
	}
	terms := match.Parse(query.Text)
	if len(terms) == 0 {
		return nil, nil
	}
	parts := partsOf(sessions)
	hits := (&task{Query: query, terms: terms}).run(ctx, parts)
	if loose := match.Loosen(terms); len(hits) == 0 && loose != nil {
		near := match.NewNear(loose, sampleOf(parts))
		hits = (&task{Query: query, terms: near.Terms, near: &near}).run(ctx, parts)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return withoutHooksCopies(hits), nil
}

// withoutHooksCopies leaves out the hooks' texts that only repeat a better hit. Each compaction adds some.
func withoutHooksCopies(hits []Hit) (kept []Hit) {
	for _, hit := range hits {
		isRepeated := func(better Hit) bool {
			isNoteOfPrune := strings.HasPrefix(hit.Row.Label, "[clamp ") // it has nothing of its own
			return isNoteOfPrune || strings.Contains(hit.Snippet, better.Snippet)
		}
		if !hit.Row.FromHook() || !slices.ContainsFunc(kept, isRepeated) {
			kept = append(kept, hit)
		}
	}
	return kept
}

// task is one pass over the files, which all cores share.
type task struct {
	Query
	terms match.Terms
	near  *match.Near // if not nil, a row need not hold every term
	best  *ranking
}

func (t *task) run(ctx context.Context, parts []row.Part) (hits []Hit) {
	t.best = newRanking(cmp.Or(max(t.Limit, 0), defaultLimit))
	eachLine(ctx, parts, func(reader *lineReader) visitor {
		m := &matcher{lineReader: reader, task: t, sieve: match.NewSieve(t.terms), ruledOut: -1}
		return m.visit
	})
	earlier := map[[2]string]bool{}
	sessions := map[string]index.Glance{}
	for _, group := range t.best.groups() {
		if ctx.Err() != nil {
			break
		}
		c := original(group.copies, earlier)
		session := index.File(c.origin.Session)
		if _, known := sessions[session.Path]; !known {
			sessions[session.Path] = session.Glance()
		}
		hit := c.hit(sessions[session.Path])
		hit.Near = t.near != nil
		hit.Missing = c.missing
		hit.Similar = group.similar
		if t.quote(&hit, c) {
			hits = append(hits, hit)
		}
	}
	return hits
}

func (c candidate) hit(session index.Glance) Hit {
	r := *c.row
	r.State = ""
	return Hit{Row: &r, Session: index.File(c.origin.Session), Subagent: c.subagent, Title: session.Title, Project: session.Project, index: c.index}
}

// quote fills in a hit's snippet. It reports false if the row can no longer be read.
func (t *task) quote(h *Hit, c candidate) bool {
	file, err := index.ClientOf(c.index).Open(c.origin.Path)
	if err != nil {
		return false
	}
	defer file.Close()
	texts, err := c.texts(file)
	if err != nil {
		return false
	}
	text := strings.Join(texts, "\n")
	if t.Mask != nil {
		h.Title = t.Mask(h.Title)
		h.Row.Label = t.Mask(h.Row.Label)
		if masked := t.Mask(text); masked != text {
			text = masked
			h.Row.Label = row.LabelOf(masked) // the label's cut may have left half of a secret
		}
	}
	m, _ := match.Best(c.terms, text) // if the match was masked, the text's start stands in
	h.Snippet = match.Snippet(c.terms, text, m)
	h.Matches = match.PlacesIn(t.terms, h.Snippet)
	return true
}

// texts is what a search sees of the row.
func (c candidate) texts(file io.ReaderAt) ([]string, error) {
	if c.said {
		words, _, err := index.SaidFrom(c.index, file, c.row)
		return []string{words}, err
	}
	return index.SearchedTexts(c.index, file, c.row)
}
