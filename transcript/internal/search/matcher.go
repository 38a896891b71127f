package search

import (
	"bytes"
	"slices"
	"strings"
	"time"

	"clamp/transcript/internal/index"
	"clamp/transcript/internal/lines"
	"clamp/transcript/internal/match"
	"clamp/transcript/internal/row"
)

// matcher finds the rows that match a query in the lines that one core reads.
// Each step costs more than the last, and rules out most of what reaches it:
// the line's bytes, its record, the row's own bytes, and then the row's text.
type matcher struct {
	*lineReader
	*task
	sieve    *match.Sieve
	ruledOut int64 // the offset of a line ahead that is known to lack a term
	most     int   // the points that a row of this line can get for its match
}

func (m *matcher) visit(line []byte, offset int64) {
	if !m.mayMatch(line, offset) {
		return
	}
	rec := m.recordAt(line, offset)
	if rec.Queued != nil {
		m.tryQueued(rec.Queued, offset+int64(len(line)))
	}
	for _, r := range rec.Rows {
		switch {
		case r.Kind == row.Tool:
			m.tryCall(&rec, r, offset)
		case m.isWorthReading(&rec, r) && m.mayHold(m.raw(row.Own(r)), nil):
			m.try(&rec, m.indexOf(only(&rec, r)), r)
		}
	}
	for _, result := range rec.Results {
		m.tryResult(&rec, result, offset)
	}
}

func (m *matcher) mayMatch(line []byte, offset int64) bool {
	o := m.client.Outline(line)
	if len(o.Shown) == 0 {
		return false
	}
	if m.near != nil {
		return m.mayBeNear(line, o)
	}
	m.most = match.MostPoints
	// Once there are enough hits, who wrote a line rules out more than its words do.
	if m.best.last.Load() != nil && !m.mayRank(nil, mostPoints[m.client.Author(o)]) {
		return false
	}
	if offset != m.ruledOut && (m.sieve.MayHoldAll(o.Shown, nil) || m.namesSideFile(o.Shown)) {
		return m.mayRank(line, mostPoints[m.client.Author(o)])
	}
	return m.mayMatchWithResult(line, offset, o)
}

// mayMatchWithResult reports whether some of the words may be in a call, and the rest in its result.
func (m *matcher) mayMatchWithResult(line []byte, offset int64, o row.Outline) bool {
	if !m.sieve.HasSeveral() || !m.mayRank(nil, pointsTool) {
		return false
	}
	id, calls := m.client.MayCall(o)
	if !calls || !m.sieve.MayHoldAny(o.Shown) || !m.mayRank(line, pointsTool) {
		return false
	}
	if id == "" {
		return true
	}
	for answerOffset, answer := range m.mayBeResults(id, offset+int64(len(line))) {
		if m.mayComplete(o.Shown, answer) {
			return true
		}
		m.ruledOut = answerOffset
		break
	}
	return false
}

func (m *matcher) mayBeNear(line []byte, o row.Outline) bool {
	author := mostPoints[m.client.Author(o)]
	wanted := 1
	if last := m.best.last.Load(); last != nil {
		wanted = max(wanted, last.score-author)
	}
	m.most = m.sieve.MostPoints(*m.near, o.Shown, wanted)
	return m.most >= wanted && m.mayRank(line, author)
}

// mayHold reports whether a row could match, given its own JSON and that of its result.
func (m *matcher) mayHold(own, result []byte) bool {
	return m.near != nil || m.sieve.MayHoldAll(own, result)
}

// mostPoints is the most that a row gets for each author.
var mostPoints = [...]int{row.ByTool: pointsTool, row.ByModel: pointsReply, row.ByUser: pointsUser}

// mayRank reports whether a row of a line could be a hit, given the most points that it can get for its author.
func (m *matcher) mayRank(line []byte, points int) bool {
	last := m.best.last.Load()
	switch {
	case m.Mine && points < pointsUser, !m.Since.IsZero() && isOlder(line, m.Since):
		return false
	case last == nil || points+m.most > last.score:
		return true
	}
	return points+m.most == last.score && !isOlder(line, last.row.Time)
}

// mayComplete reports whether the line of a result could hold the words that its call lacks.
func (m *matcher) mayComplete(call, answerLine []byte) bool {
	answer := m.client.Outline(answerLine).Shown
	return m.mayHold(call, answer) || m.namesSideFile(answer)
}

func (m *matcher) namesSideFile(line []byte) bool {
	return m.origin.SideFiles && m.client.MayPreview(line)
}

// isWorthReading reports whether a row would be a hit if it matched perfectly.
func (m *matcher) isWorthReading(rec *row.Record, r *row.Row) bool {
	points := authorPoints(r, m.isSubagent(rec))
	fromUser := r.FromUser() && !m.isSubagent(rec)
	if fromUser {
		points = pointsUser
	}
	// The search that is running is in the transcript too, and always matches.
	if clampVerb(r) == "search" || (m.Mine && !fromUser) {
		return false
	}
	if m.Skip[r.ID] || (len(m.Skip) > 0 && mayQuoteForClamp(r)) {
		return false
	}
	return m.best.admits(candidate{row: r, score: points + m.most})
}

// tryCall tries a call that holds at least some of the words.
func (m *matcher) tryCall(call *row.Record, r *row.Row, offset int64) {
	own := m.raw(row.Own(r))
	if !m.isWorthReading(call, r) || !m.sieve.MayHoldAny(own) {
		return
	}
	answer := m.resultRecord(r.ToolUseID, offset, func(line []byte) bool { return m.mayComplete(own, line) })
	m.tryPair(only(call, r), &answer)
}

// tryResult tries a result that holds all of the words.
func (m *matcher) tryResult(answer *row.Record, found row.Result, offset int64) {
	// The call is a little older than its result, so this rules out no hit.
	stand := &row.Row{Kind: row.Tool, Time: answer.Time}
	inRecord := slices.ContainsFunc(answer.Rows, func(r *row.Row) bool { return r.ToolUseID == found.CallID })
	if inRecord || !m.isWorthReading(answer, stand) {
		return
	}
	if !found.SideFile && !m.mayHold(m.raw(found.At), nil) {
		return
	}
	call := m.callRecord(found.CallID, offset)
	if call == nil || !m.isWorthReading(call, call.Rows[0]) {
		return
	}
	results := *answer
	results.Rows = nil
	m.tryPair(call, &results)
}

// tryQueued tries a message that was typed during a turn. Many clients write no other record of it.
func (m *matcher) tryQueued(change *row.QueueChange, lineEnd int64) {
	message := enqueued(change)
	if message == nil {
		return
	}
	for _, r := range message.Rows {
		// A slash command waits for the turn to end, and is then recorded in another form.
		name, _, _ := strings.Cut(r.Label, " ")
		isCommand := strings.LastIndexByte(name, '/') == 0
		if !isCommand && m.isWorthReading(message, r) && !m.isWrittenLater(change.Message.Text, r, lineEnd) {
			m.try(message, m.indexOf(only(message, r)), r)
		}
	}
}

// isWrittenLater reports whether a queued message gets a record of its own, or is taken back.
func (m *matcher) isWrittenLater(text row.TextHash, r *row.Row, from int64) bool {
	const longestWait = 4 << 20
	words := match.NewSieve(match.Parse(strings.TrimSuffix(r.Label, "…")))
	for offset, line := range m.linesAfter(from) {
		if offset > from+longestWait {
			break
		}
		if !words.MayHoldAll(line, nil) {
			continue
		}
		rec, _ := m.client.Decode(line, offset)
		takenBack := rec.Queued != nil && rec.Queued.Action == row.HandBack && rec.Queued.Message.Text == text
		if takenBack || rec.Text == text {
			return true
		}
	}
	return false
}

func (m *matcher) tryPair(call, answer *row.Record) {
	if call.FromMod || answer.FromMod {
		return // a stub, in place of what an earlier record has whole
	}
	x := m.indexOf(call, answer)
	r := call.Rows[0]
	if r.InSideFile() || m.mayHold(m.raw(row.Own(r)), m.raw(row.DetailsOf(r).Result)) {
		m.try(call, x, r)
	}
}

func (m *matcher) try(rec *row.Record, x *index.Index, r *row.Row) {
	if !m.covers(r.Time) {
		return
	}
	c := candidate{row: r, index: x, origin: m.origin, subagent: m.isSubagent(rec)}
	if r.FromUser() && !c.subagent {
		c.said = true
		if m.offer(c, pointsUser) || m.Mine || m.near != nil {
			return
		}
		c.said = false // the row also has the client's wrappers, or a question
	}
	m.offer(c, authorPoints(r, c.subagent))
}

// covers reports whether a time lies in the query's period. An unknown time lies in none.
func (q Query) covers(moment time.Time) bool {
	if q.Since.IsZero() && q.Until.IsZero() {
		return true
	}
	return !moment.IsZero() && !moment.Before(q.Since) && (q.Until.IsZero() || moment.Before(q.Until))
}

// offer ranks a candidate, and reports whether it matches.
func (m *matcher) offer(c candidate, points int) bool {
	texts, err := c.texts(m.lineReader)
	if err != nil {
		return false
	}
	c.terms = m.terms
	if m.near != nil {
		best := m.near.JudgeApart(texts)
		c.terms = best.Together
		c.missing = best.Missing
		c.score = points + best.Points
		if best.Points == 0 || !m.best.admits(c) {
			return best.Points > 0
		}
	}
	text := strings.Join(texts, "\n")
	found, matches := match.Best(c.terms, text)
	if m.near == nil {
		c.score = points + found.Points()
	}
	if matches && m.best.admits(c) {
		c.gist = gistOf(c, text, found)
		m.best.add(c)
	}
	return matches
}

var timeMark = lines.NewNeedle(`"timestamp":`)

// isOlder reports whether every time in a line is certainly before a moment.
func isOlder(line []byte, moment time.Time) bool {
	dated := false
	for at := timeMark.Index(line); at >= 0; at = timeMark.Index(line) {
		line = bytes.TrimLeft(line[at+timeMark.Len():], ` "`)
		text, _, _ := bytes.Cut(line, []byte(`"`))
		var written time.Time
		err := written.UnmarshalText(text)
		if err != nil || !written.Before(moment) {
			return false
		}
		dated = true
	}
	return dated
}
