package view

import (
	"slices"
	"sort"

	"clamp/transcript"
)

// A longer run of calls becomes several folds, so that drawing one costs little.
const longestFold = 1000

// A reply of this many tokens that ends a turn is a conclusion, even if the exchange goes on after it.
const longReply = 200

// outline lays rows out as exchanges. The request and the conclusion are an item each, and
// all the work between them is one too: a fold. Minor rows, such as thinking and the
// client's notices, have no line until the item that they go with is opened.
type outline struct {
	rows  []*transcript.Row
	items []outlineItem // nil if each row is an item
}

type itemKind uint8

const (
	single     itemKind = iota // one row, with any minor rows beside it hidden
	closedFold                 // several rows on one line
	openFold                   // that line, above its members
	member                     // a row of a fold or a single that has been opened
)

// outlineItem is one line. It stands for the group rows[start:end], or for a member of it.
type outlineItem struct {
	start int32
	end   int32
	face  int32 // the row that the line shows, or a fold's first
	head  int32 // the face of the group while it is shut
	kind  itemKind
}

func (it outlineItem) isFold() bool { return it.kind == closedFold || it.kind == openFold }

// standsAlone reports whether the first of some rows has a line of its own.
func standsAlone(rows []*transcript.Row) bool {
	switch row := rows[0]; {
	case row.Kind == transcript.Reply:
		return concludes(rows)
	case row.IsCommand():
		return startsWork(rows)
	}
	asksUser := rows[0].IsPlan() || rows[0].IsQuestion()
	return asksUser || isRequest(rows[0]) || rows[0].Kind == transcript.Summary
}

// concludes reports whether the first of some rows, a reply, is more than a remark between calls.
func concludes(rows []*transcript.Row) bool {
	for i, row := range rows[1:] {
		switch {
		case row.Kind == transcript.Tool && !slices.ContainsFunc(rows[1:1+i], isReport):
			return false
		case isAgents(row):
			return rows[0].Tokens >= longReply
		case isRequest(row), row.IsCommand():
			return true
		}
	}
	return true
}

// startsWork reports whether the first of some rows, a slash command, set the agent to work. /exit does not.
func startsWork(rows []*transcript.Row) bool {
	next := slices.IndexFunc(rows[1:], func(row *transcript.Row) bool { return !isMinor(row) || row.IsCommand() })
	return next >= 0 && isAgents(rows[1+next])
}

// newOutline folds rows of an index, which are in file order. A row that is no call keeps a line if it is named.
func newOutline(index *transcript.Index, rows []*transcript.Row, named map[string]bool) outline {
	o := outline{rows: rows, items: []outlineItem{}}
	dividers := map[int]bool{}
	for _, compaction := range index.Compactions {
		dividers[sort.Search(len(rows), func(i int) bool { return transcript.FilePosition(rows[i]) >= transcript.FileDivider(compaction) })] = true
	}
	for start := 0; start < len(rows); {
		it := outlineItem{start: int32(start), face: int32(start)}
		major := 0
		end := start
		for end < len(rows) && end-start < longestFold {
			row := rows[end]
			alone := standsAlone(rows[end:]) || (row.Kind != transcript.Tool && named[row.ID])
			parted := end > start && (dividers[end] || row.State != rows[end-1].State)
			if parted || (alone && major > 0) {
				break
			}
			end++
			if alone || !isMinor(row) {
				major++
				if major == 1 {
					it.face = int32(end - 1)
				}
			}
			if alone {
				break
			}
		}
		it.end = int32(end)
		it.head = it.face
		o.add(it, major)
		start = end
	}
	return o
}

func (o *outline) add(it outlineItem, major int) {
	if major > 1 {
		it.kind = closedFold
	}
	if last := len(o.items) - 1; major == 0 && last >= 0 {
		o.items[last].end = it.end
		return
	}
	o.items = append(o.items, it)
}

func (o *outline) count() int {
	if o.items == nil {
		return len(o.rows)
	}
	return len(o.items)
}

func (o *outline) item(i int) outlineItem {
	if o.items == nil {
		return outlineItem{start: int32(i), end: int32(i + 1), face: int32(i)}
	}
	return o.items[i]
}

// face is the row that an item shows.
func (o *outline) face(i int) *transcript.Row { return o.rows[o.item(i).face] }

// group is all the rows that open and close together with an item.
func (o *outline) group(i int) []*transcript.Row {
	it := o.item(i)
	return o.rows[it.start:it.end]
}

// groupStart is the first item of the group that holds rows[at].
func (o *outline) groupStart(at int) int {
	return sort.Search(o.count()-1, func(i int) bool { return int(o.item(i).end) > at })
}

// itemOf is the item that shows rows[at], or that it is hidden in.
func (o *outline) itemOf(at int) int {
	i := o.groupStart(at)
	switch it := o.item(i); it.kind {
	case openFold:
		return i + 1 + at - int(it.start)
	case member:
		return i + at - int(it.start)
	}
	return i
}

// open gives each row of an item's group a line.
func (o *outline) open(i int) {
	it := o.item(i)
	if it.kind == openFold || it.kind == member || it.end-it.start == 1 {
		return
	}
	var lines []outlineItem
	if it.kind == closedFold {
		it.kind = openFold
		lines = append(lines, it)
	}
	for face := it.start; face < it.end; face++ {
		lines = append(lines, outlineItem{start: it.start, end: it.end, face: face, head: it.head, kind: member})
	}
	o.items = slices.Replace(o.items, i, i+1, lines...)
}

// shut is the reverse of open, from any item of the group.
func (o *outline) shut(i int) {
	if kind := o.item(i).kind; kind != openFold && kind != member {
		return
	}
	first := o.groupStart(int(o.item(i).start))
	it := o.items[first]
	end := first + int(it.end-it.start)
	if it.kind == openFold {
		it.kind = closedFold
		end++
	} else {
		it.kind = single
		it.face = it.head
	}
	o.items = slices.Replace(o.items, first, end, it)
}

// rowsOf returns what some items stand for: the rows that they show or count, and the minor rows that they hide.
func (o *outline) rowsOf(first, last int) (shown, hidden []*transcript.Row) {
	done := int32(0) // a fold's members need not be taken again
	for i := first; i <= last; i++ {
		it := o.item(i)
		if it.kind == member {
			if it.face >= done {
				shown = append(shown, o.rows[it.face])
			}
			continue
		}
		for _, row := range o.group(i) {
			if isMinor(row) && row != o.rows[it.face] {
				hidden = append(hidden, row)
			} else {
				shown = append(shown, row)
			}
		}
		done = it.end
	}
	return shown, hidden
}
