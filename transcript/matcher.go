package transcript

import (
	"bytes"
	"slices"
	"strings"
)

// matcher finds the rows that match a query in the lines that one core reads.
// Each step costs more than the last, and rules out most of what reaches it:
// the line's bytes, its record, the row's own bytes, and then the row's text.
type matcher struct {
	*lineReader
	query Query
	terms []term
	sieve *sieve
	best  *ranking
}

var sideFileNeedle = newNeedle(sideFileMark[1 : len(sideFileMark)-1])

func (m *matcher) visit(line []byte, offset int64) {
	if !m.mayMatch(line, offset) {
		return
	}
	r := m.recordAt(line, offset)
	if r.queued != nil {
		m.tryQueued(r.queued, offset+int64(len(line)))
	}
	for _, row := range r.rows {
		switch {
		case row.Kind == Tool:
			m.tryCall(&r, row, offset)
		case m.isWorthReading(&r, row) && m.sieve.mayHoldAll(m.raw(row.own), nil):
			m.try(&r, m.indexOf(only(&r, row)), row)
		}
	}
	for _, result := range r.results {
		m.tryResult(&r, result, offset)
	}
}

func (m *matcher) mayMatch(line []byte, offset int64) bool {
	l := layoutOf(line)
	if len(l.shown) == 0 {
		return false
	}
	if m.sieve.mayHoldAll(l.shown, nil) || m.namesSideFile(l.shown) {
		return m.mayRank(line, l.mostAuthorPoints())
	}
	// Some of the words may be in a call, and the rest in its result.
	if len(m.sieve.needles) < 2 || l.user || !m.mayRank(nil, pointsTool) || !callMark.isIn(l.shown) {
		return false
	}
	if !m.sieve.mayHoldAny(l.shown) || !m.mayRank(line, pointsTool) {
		return false
	}
	id := l.onlyCallID()
	if id == "" {
		return true
	}
	answer, _ := m.resultLine(id, offset)
	return m.mayComplete(l.shown, answer)
}

// mayRank reports whether a row of a line could be a hit, given the most points that it can get for its author.
func (m *matcher) mayRank(line []byte, points int) bool {
	last := m.best.last.Load()
	switch {
	case m.query.Mine && points < pointsUser:
		return false
	case last == nil || points+mostMatchPoints > last.score:
		return true
	}
	return points+mostMatchPoints == last.score && !isOlder(line, last.row.Time)
}

// mayComplete reports whether the line of a result could hold the words that its call lacks.
func (m *matcher) mayComplete(call, answerLine []byte) bool {
	answer := layoutOf(answerLine).shown
	return m.sieve.mayHoldAll(call, answer) || m.namesSideFile(answer)
}

func (m *matcher) namesSideFile(line []byte) bool {
	return m.origin.sideFiles && sideFileNeedle.isIn(line)
}

// isWorthReading reports whether a row would be a hit if it matched perfectly.
func (m *matcher) isWorthReading(r *record, row *Row) bool {
	points := authorPoints(row, m.isSubagent(r))
	fromUser := row.FromUser() && !m.isSubagent(r)
	if fromUser {
		points = pointsUser
	}
	// The search that is running is in the transcript too, and always matches.
	if m.query.Skip[row.ID] || clampVerb(row) == "search" || (m.query.Mine && !fromUser) {
		return false
	}
	return m.best.admits(candidate{row: row, score: points + mostMatchPoints})
}

// tryCall tries a call that holds at least some of the words.
func (m *matcher) tryCall(call *record, row *Row, offset int64) {
	own := m.raw(row.own)
	if !m.isWorthReading(call, row) || !m.sieve.mayHoldAny(own) {
		return
	}
	answerLine, answerOffset := m.resultLine(row.ToolUseID, offset)
	if !m.mayComplete(own, answerLine) {
		return
	}
	answer, _ := m.cursor.decode(answerLine, answerOffset)
	answer.rows = nil
	m.tryPair(only(call, row), &answer)
}

// tryResult tries a result that holds all of the words.
func (m *matcher) tryResult(answer *record, found result, offset int64) {
	// The call is a little older than its result, so this rules out no hit.
	stand := &Row{Kind: Tool, Time: answer.time}
	inRecord := slices.ContainsFunc(answer.rows, func(row *Row) bool { return row.ToolUseID == found.callID })
	if inRecord || !m.isWorthReading(answer, stand) {
		return
	}
	if !found.sideFile && !m.sieve.mayHoldAll(m.raw(found.at), nil) {
		return
	}
	call, row := m.callRecord(found.callID, offset)
	if row == nil || !m.isWorthReading(&call, row) {
		return
	}
	results := *answer
	results.rows = nil
	m.tryPair(only(&call, row), &results)
}

// tryQueued tries a message that was typed during a turn. Many clients write no other record of it.
func (m *matcher) tryQueued(operation *queueOperation, lineEnd int64) {
	message := enqueued(operation)
	if message == nil {
		return
	}
	for _, row := range message.rows {
		// A slash command waits for the turn to end, and is then recorded in another form.
		name, _, _ := strings.Cut(row.Label, " ")
		isCommand := strings.LastIndexByte(name, '/') == 0
		if !isCommand && m.isWorthReading(message, row) && !m.isWrittenLater(operation.message.text, row, lineEnd) {
			m.try(message, m.indexOf(only(message, row)), row)
		}
	}
}

// isWrittenLater reports whether a queued message gets a record of its own, or is taken back.
func (m *matcher) isWrittenLater(text textHash, row *Row, from int64) bool {
	const longestWait = 4 << 20
	words := newSieve([]term{strings.Fields(strings.TrimSuffix(row.Label, "…"))})
	for offset, line := range m.linesAfter(from) {
		if offset > from+longestWait {
			break
		}
		if !words.mayHoldAll(line, nil) {
			continue
		}
		r, _ := m.cursor.decode(line, offset)
		takenBack := r.queued != nil && r.queued.name == "popAll" && r.queued.message.text == text
		if takenBack || r.text == text {
			return true
		}
	}
	return false
}

func (m *matcher) tryPair(call, answer *record) {
	if call.fromMod || answer.fromMod {
		return // a stub, in place of what an earlier record has whole
	}
	x := m.indexOf(call, answer)
	row := call.rows[0]
	result := m.raw(row.result)
	if row.sideFile {
		result = []byte(x.readSideFile(joinWords(newCursor(result).readContent())))
	}
	// A side file is plain text, whose colour codes the sieve does not know.
	unsure := row.sideFile && (len(result) == 0 || bytes.IndexByte(result, '\x1b') >= 0)
	if unsure || m.sieve.mayHoldAll(m.raw(row.own), result) {
		m.try(call, x, row)
	}
}

func (m *matcher) try(r *record, x *Index, row *Row) {
	c := candidate{row: row, index: x, origin: m.origin, subagent: m.isSubagent(r)}
	if row.FromUser() && !c.subagent {
		c.said = true
		if m.offer(c, pointsUser) || m.query.Mine {
			return
		}
		c.said = false // the row also has the client's wrappers, or a question
	}
	m.offer(c, authorPoints(row, c.subagent))
}

// offer ranks a candidate, and reports whether it matches.
func (m *matcher) offer(c candidate, points int) bool {
	text, err := c.text(m.lineReader)
	if err != nil {
		return false
	}
	found, matches := bestMatch(m.terms, text)
	c.score = points + found.points()
	if matches && m.best.admits(c) {
		m.best.add(c)
	}
	return matches
}
