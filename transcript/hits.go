package transcript

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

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
	Row      *Row     // its State and Tokens are not known
	Session  File     // for a subagent's row, the session that started the subagent
	Subagent bool     // the session's own index does not have the row
	Title    string   // the session's
	Project  string   // the folder that the session works in
	Snippet  string   // the matching words in their sentence, on one safe line
	Matches  [][2]int // where in Snippet each match starts and ends, in bytes

	index *Index
}

// Body reads the row's whole text.
func (h Hit) Body() (Body, error) { return h.index.Body(h.Row) }

const (
	defaultLimit = 20
	longestQuery = 1000
)

// Search finds the rows of the sessions, and of their subagents, that hold
// every term of a query. The best comes first, and a row that forks have copied
// comes once. It scans the files, and needs no index.
func Search(ctx context.Context, sessions []File, query Query) ([]Hit, error) {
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

func rankedHits(ctx context.Context, sessions []File, query Query) ([]Hit, error) {
	if plain.Units(query.Text) > longestQuery {
		return nil, fmt.Errorf("a search can have at most %d characters", longestQuery)
	}
	terms := parseTerms(query.Text)
	if len(terms) == 0 {
		return nil, nil
	}
	best := &ranking{limit: cmp.Or(max(query.Limit, 0), defaultLimit), copies: map[rowKey][]candidate{}}
	sweep(ctx, originsOf(sessions), func(reader *lineReader) func([]byte, int64) {
		m := &matcher{lineReader: reader, query: query, terms: terms, sieve: newSieve(terms), best: best}
		return m.visit
	})
	var hits []Hit
	earlier := map[[2]string]bool{}
	glances := map[string]Glance{}
	for _, copies := range best.trim() {
		if ctx.Err() != nil {
			break
		}
		c := original(copies, earlier)
		if _, known := glances[c.origin.session.Path]; !known {
			glances[c.origin.session.Path] = c.origin.session.Glance()
		}
		hit := c.hit(glances[c.origin.session.Path])
		if hit.quote(c, terms, query.Mask) {
			hits = append(hits, hit)
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return hits, nil
}

func (c candidate) hit(session Glance) Hit {
	row := *c.row
	row.State = ""
	return Hit{Row: &row, Session: c.origin.session, Subagent: c.subagent, Title: session.Title, Project: session.Project, index: c.index}
}

// quote fills in the snippet. It reports false if the row can no longer be read.
func (h *Hit) quote(c candidate, terms []term, mask func(string) string) bool {
	file, err := os.Open(c.origin.Path)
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
			h.Row.Label = labelOf(masked) // the label's cut may have left half of a secret
		}
	}
	m, _ := bestMatch(terms, text) // if the match was masked, the text's start stands in
	h.Snippet = snippet(terms, text, m)
	h.Matches = placesIn(terms, h.Snippet)
	return true
}

// text is what a search sees of a row: its body, without the names of a tool's arguments.
func (c candidate) text(file io.ReaderAt) (string, error) {
	if c.said {
		words, _, err := c.index.Said(c.row)
		return words, err
	}
	body, err := c.index.readBody(file, c.row)
	if err != nil || c.row.Kind != Tool {
		return body.Text(), err
	}
	own, err := readAt(file, nil, c.row.own.offset, int64(c.row.own.length))
	var values []string
	withCursor(own, func(call *cursor) {
		withCursor(call.readBlock().input, func(input *cursor) { values = input.values(nil) })
	})
	return plain.Text(strings.Join(values, "\n")) + "\n" + body.Output(), err
}

// values appends the strings and numbers in the next value.
func (c *cursor) values(list []string) []string {
	switch c.peek() {
	case '"':
		list = append(list, c.text())
	case '0':
		list = append(list, string(c.raw()))
	case '[':
		for range c.items() {
			list = c.values(list)
		}
	default:
		for range c.members() {
			list = c.values(list)
		}
	}
	return list
}
