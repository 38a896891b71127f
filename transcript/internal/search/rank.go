package search

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"

	"clamp/transcript/internal/catalog"
	"clamp/transcript/internal/index"
	"clamp/transcript/internal/match"
	"clamp/transcript/internal/row"
	"clamp/transcript/plain"
)

// A hit's score is the points for who wrote it and the points for how well it matches.
const (
	pointsUser    = 100
	pointsReply   = 80
	pointsTool    = 50 // also thinking, and what a subagent was told or said
	pointsContext = 40
	pointsSummary = 20
	pointsEcho    = -200 // what clamp gave back to the model, after every original
)

// authorPoints are for a row's text other than the user's own words.
func authorPoints(r *row.Row, subagent bool) int {
	switch {
	case r.FromHook(), clampVerb(r) != "":
		return pointsEcho
	case r.Kind == row.Summary:
		return pointsSummary
	case r.Kind == row.Context:
		return pointsContext
	case r.Kind != row.Reply, subagent:
		return pointsTool
	}
	return pointsReply
}

// mayQuoteForClamp reports whether a row may be clamp's copy of others: what a hook
// gave the model, what clamp printed for it, or what a command such as /compact was told.
func mayQuoteForClamp(r *row.Row) bool {
	return r.FromHook() || clampVerb(r) != "" || (r.Kind == row.Context && r.Source == row.SourceCommand)
}

var clampCommand = plain.Pattern(`(?m)(?:^|[;&|(])\s*(?:\S*/)?clamp['"]? (search|show|load|words|turns|recap|pins|audit)\b`)

// clampVerb is the command of clamp's that a call runs to read history, or "".
func clampVerb(r *row.Row) string {
	switch {
	case r.Kind != row.Tool:
		return ""
	case r.Category() == row.MCP && strings.Contains(r.Source, "clamp"):
		return r.Source[strings.LastIndexByte(r.Source, '_')+1:]
	case r.Category() != row.Shell || !strings.Contains(r.Subject(), "clamp"):
		return ""
	}
	if m := clampCommand().FindStringSubmatch(r.Subject()); m != nil {
		return m[1]
	}
	return ""
}

// candidate is a row that matches.
type candidate struct {
	row      *row.Row
	index    *index.Index // of only the row's own records
	origin   *row.Part
	subagent bool
	said     bool // the match is in the user's words
	score    int
	gist     gist
	terms    match.Terms // those that its snippet shows
	missing  []string
}

// compareCandidates puts the better first.
func compareCandidates(a, b candidate) int {
	if order := cmp.Or(cmp.Compare(b.score, a.score), b.row.Time.Compare(a.row.Time)); order != 0 {
		return order
	}
	return cmp.Or(strings.Compare(a.row.ID, b.row.ID), strings.Compare(a.row.Label, b.row.Label))
}

// rowKey is the same for all the copies of a row. Ids alone can repeat where records have no uuid.
type rowKey struct {
	id     string
	label  string
	second int64
}

func keyOf(r *row.Row) rowKey {
	if strings.HasPrefix(r.UUID, "at-") {
		return rowKey{id: r.ID, label: r.Label, second: r.Time.Unix()}
	}
	return rowKey{id: r.ID}
}

// ranking keeps the best rows so far, each with its copies. Goroutines may share it.
type ranking struct {
	limit int
	last  atomic.Pointer[candidate] // the worst that is kept, once there are enough

	lock     sync.Mutex
	copies   map[rowKey][]candidate // the best copy first
	nextTrim int                    // at so many rows
}

// mostSimilar bounds the rows that are read for each hit, where thousands say the same.
const mostSimilar = 10

func newRanking(limit int) *ranking {
	return &ranking{limit: limit, copies: map[rowKey][]candidate{}, nextTrim: limit}
}

// admits reports whether a row could still be among the best, so that most need not be read.
func (k *ranking) admits(c candidate) bool {
	last := k.last.Load()
	return last == nil || cmp.Or(cmp.Compare(c.score, last.score), c.row.Time.Compare(last.row.Time)) >= 0
}

func (k *ranking) add(c candidate) {
	k.lock.Lock()
	defer k.lock.Unlock()
	key := keyOf(c.row)
	k.copies[key] = append(k.copies[key], c)
	slices.SortStableFunc(k.copies[key], compareCandidates)
	if len(k.copies) >= k.nextTrim {
		k.groups()
		k.nextTrim = len(k.copies)*5/4 + 1
	}
}

// group is a row that stands for the worse ones that say the same.
type group struct {
	copies  []candidate
	similar int
}

// groups returns the best rows in order, and forgets those that rank below them all.
func (k *ranking) groups() (groups []group) {
	all := slices.SortedFunc(maps.Values(k.copies), func(a, b []candidate) int { return compareCandidates(a[0], b[0]) })
	places := map[gist]int{}
	for i, copies := range all {
		if place, seen := places[copies[0].gist]; seen {
			groups[place].similar++
		} else {
			places[copies[0].gist] = len(groups)
			groups = append(groups, group{copies: copies})
		}
		if len(groups) == k.limit || i/mostSimilar == max(k.limit, defaultLimit) {
			for _, worse := range all[i+1:] {
				delete(k.copies, keyOf(worse[0].row))
			}
			k.last.Store(new(copies[0]))
			break
		}
	}
	return groups
}

// gist is equal for rows that are near-duplicates.
type gist struct {
	kind  row.Kind
	words row.TextHash
}

// gistOf goes by all of the user's words, since any of them may matter, and for other rows by the snippet.
// The output of tools may also differ in its numbers, as two runs of a test do, unless a number is asked for.
func gistOf(c candidate, text string, m match.Match) gist {
	if !c.said {
		text = match.Snippet(c.terms, text, m)
	}
	words := match.Words(text)
	if c.row.Kind == row.Tool && !c.terms.HasDigits() {
		words = strings.Join(strings.FieldsFunc(words, unicode.IsDigit), "0")
	}
	return gist{kind: c.row.Kind, words: row.HashOf(words)}
}

// original chooses, among equally good copies of a row, the one in the session that the others were forked from.
// It remembers in earlier which of two sessions came first.
func original(copies []candidate, earlier map[[2]string]bool) candidate {
	best := copies[0].score
	copies = slices.DeleteFunc(copies, func(c candidate) bool { return c.score < best })
	slices.SortStableFunc(copies, func(a, b candidate) int {
		return cmp.Or(a.origin.Modified.Compare(b.origin.Modified), cmp.Compare(a.origin.Path, b.origin.Path))
	})
	first := copies[0]
	for _, c := range copies[1:] {
		pair := [2]string{c.origin.Session.Path, first.origin.Session.Path}
		if _, known := earlier[pair]; !known {
			earlier[pair] = pair[0] != pair[1] && catalog.Precedes(pair[0], pair[1], false)
		}
		if earlier[pair] {
			first = c
		}
	}
	return first
}
