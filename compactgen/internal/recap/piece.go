package recap

import (
	"math"

	"clamp/compactgen/internal/prose"
)

// A piece is the smallest part of a recap that can be left out.
type piece struct {
	text   string
	line   line
	parent *piece  // what must be there for it to make sense
	prior  float64 // how much its place in the conversation speaks for it; 0 for never
	rank   int     // its place in the order of worth, from 1; 0 until it has one

	// Of a passage only.
	passage       *prose.Passage
	source        *source
	announcesCall bool // it is the last sentence before a call

	command string // of a line in the list of commands
	offset  int64  // of a line of work, to keep those in order
	terms   []int  // see coverage
}

// isIn reports whether the piece is among the first count.
func (p *piece) isIn(count int) bool { return p != nil && p.rank > 0 && p.rank <= count }

// cost is about the room that the piece takes.
func (p *piece) cost() int {
	const separator = 3
	return len(p.text) + separator
}

// line says on which line of an exchange, or of the state of the work, a piece stands.
type line int

const (
	saidLine line = iota
	meaningLine
	replyLine
	planLine
	doneLine
	retriedLine
	fixedLine
	failedLine
	refusedLine
	lookLine

	pinLine
	todoLine
	jobLine
	commandLine
	staleCommandLine
	brokenLine
	lessonLine
	fileLine
	referenceLine
	branchLine
)

// source is a reply or a plan that passages come from.
type source struct {
	entry    Entry
	passages []*piece
	taken    int // bytes
}

// A draft is a whole recap in pieces.
type draft struct {
	Options
	root       string
	forgotten  int
	isPartial  bool // the start of the transcript has not been read
	hasReplies bool
	half       half
	bytes      int      // about what fits in the room
	blocks     []*block // oldest first
	state      []*piece // what holds for the session as a whole
	ranked     []*piece // those that have a rank, in its order
	spent      int      // about the room that those take
}

// A block is one exchange in pieces.
type block struct {
	*Exchange
	said        string   // the message as it is to be shown
	typed       string   // of a long message, all that is not pasted
	marks       []string // what the reader must know of it
	lengths     []*piece // each lets the message be longer, as saidLimits has it; the first shows the exchange at all
	follows     bool     // it is a short answer, and stands directly under what it answers
	isKept      bool     // the reader still has the message
	sources     []*source
	work        []*piece
	commit      *piece // the last one, among work
	edits       *piece // among work
	hasOwnWords bool   // said is more than a mark, or a pointer to what the reader has
	isSplit     bool   // sources has been filled
}

// saidLimits are the lengths to which a message can be shortened, in UTF-16 units.
var saidLimits = []int{300, 450, 700, 1000, 1500, 2200, 3200, 4500, 6500, math.MaxInt}

func (b *block) first() *piece { return b.lengths[0] }

// take gives a piece the next rank, after all that it depends on.
func (d *draft) take(p *piece) {
	if p == nil || p.rank > 0 {
		return
	}
	d.take(p.parent)
	d.ranked = append(d.ranked, p)
	p.rank = len(d.ranked)
	d.spent += p.cost()
	if p.source != nil {
		p.source.taken += p.cost()
	}
}
