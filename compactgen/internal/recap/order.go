package recap

import (
	"cmp"
	"slices"
)

// Shares of the room, in per cent.
const (
	pinsShare       = 30
	filesShare      = 15
	openItemsShare  = 10 // for each list of the state
	referencesShare = 2
	newestShare     = 8
	planShare       = 14
	// longWordsShare is what the user's words may take before the agent's get any.
	longWordsShare = 50
)

// wordsBytes is room in which every message comes before any older reply, however small the rest is.
const wordsBytes = 9700

// order ranks the pieces. Read from the bottom up, it is what goes as the room runs short.
func (d *draft) order() {
	if len(d.blocks) > 0 {
		newest := d.blocks[len(d.blocks)-1]
		d.take(newest.first())
		d.takePoint(newest)
	}
	d.takeUpTo(d.stateOn(pinLine), pinsShare)
	d.takeUpTo(d.stateOn(lessonLine), openItemsShare)
	d.takeFiles()
	for _, where := range []line{branchLine, todoLine, jobLine, commandLine, staleCommandLine, brokenLine} {
		d.takeUpTo(d.stateOn(where), openItemsShare)
	}
	byWorth := d.blocksByWorth()
	d.takeMessages(byWorth, max(wordsBytes, d.share(longWordsShare)))
	d.takeNewestAndPlan()
	d.takeUpTo(d.stateOn(referenceLine), referencesShare)
	d.lengthenMessages(d.share(longWordsShare), (*block).needsLength)
	for _, b := range byWorth {
		if d.isFull() {
			return
		}
		d.takeMessage(b)
		d.takePoint(b)
	}
	d.takeTelling(d.candidates(), d.share(100))
	d.lengthenMessages(d.share(100), func(*block, int) bool { return true })
	d.takeUpTo(d.state, 100)
}

func (d *draft) share(percent int) int { return d.bytes * percent / 100 }

// isFull allows for costs being estimates.
func (d *draft) isFull() bool { return d.spent > d.share(102) }

func (d *draft) takeUpTo(pieces []*piece, share int) {
	limit := d.spent + d.share(share)
	for _, p := range pieces {
		if d.spent < limit {
			d.take(p)
		}
	}
}

// takeFiles counts a folder's name once, as byFolder writes it.
func (d *draft) takeFiles() {
	const leastBytes = 2500
	limit := d.spent + min(max(leastBytes, d.share(filesShare)), d.share(30))
	folders := map[string]bool{}
	for _, p := range d.stateOn(fileLine) {
		if d.spent >= limit {
			return
		}
		d.take(p)
		folder, _ := splitPath(p.text)
		if folders[folder] {
			d.spent -= len(folder)
		}
		folders[folder] = true
	}
}

// worth says which exchanges stay longest; the lowest first.
type worth int

const (
	firstRequest worth = iota
	ruleOrAnswer
	ordinary
	filler // a few letters, after which nothing was changed
)

func (d *draft) worthOf(b *block) worth {
	const fillerBytes = 16
	switch message := b.message(); {
	case b == d.blocks[0]:
		return firstRequest
	case message != nil && message.isImportant():
		return ruleOrAnswer
	case len(b.Said) <= fillerBytes && len(b.work) == 0:
		return filler
	}
	return ordinary
}

func (d *draft) blocksByWorth() []*block {
	blocks := slices.Clone(d.blocks)
	slices.Reverse(blocks) // among equals, the newer is worth more
	slices.SortStableFunc(blocks, func(a, b *block) int { return cmp.Compare(d.worthOf(a), d.worthOf(b)) })
	return blocks
}

func (d *draft) takeMessages(blocks []*block, bytes int) {
	limit := d.spent + bytes
	for _, b := range blocks {
		if d.spent < limit {
			d.takeMessage(b)
		}
	}
}

// takeMessage takes a short answer only after what it answers.
func (d *draft) takeMessage(b *block) {
	if b.first().rank > 0 {
		return
	}
	if before := d.blockBefore(b); before != nil && b.follows {
		d.takeAnswered(before, b)
	}
	d.take(b.first())
}

func (d *draft) takeAnswered(question, answer *block) {
	d.split(question)
	if len(question.sources) == 0 {
		return
	}
	for _, p := range question.sources[len(question.sources)-1].answered(answer.Said) {
		d.take(p)
	}
}

// blockBefore is that of the exchange just before, or nil.
func (d *draft) blockBefore(b *block) *block {
	i, found := slices.BinarySearchFunc(d.blocks, b.Number-1, func(b *block, number int) int { return cmp.Compare(b.Number, number) })
	if !found {
		return nil
	}
	return d.blocks[i]
}

// takePoint takes the least that shows how an exchange ended.
func (d *draft) takePoint(b *block) {
	d.split(b)
	d.take(b.commit)
	opening := b.closing().opening()
	for _, p := range opening {
		d.take(p)
	}
	if len(opening) == 0 {
		d.takeProgress(b)
	}
	for _, p := range b.work {
		if p.line == refusedLine {
			d.take(p)
		}
	}
	// A longer answer, too, can name an option.
	if before := d.blockBefore(b); before != nil && (b.follows || len(optionLabels(b.Said)) > 0 && isQuestion(before.Answer)) {
		d.takeAnswered(before, b)
	}
}

// takeProgress keeps a request with no closing reply from reading as if nothing had been done about it.
func (d *draft) takeProgress(b *block) {
	d.take(b.edits)
	if len(b.sources) == 0 {
		return
	}
	for _, p := range b.sources[len(b.sources)-1].opening() {
		if !p.announcesCall {
			d.take(p)
		}
	}
}

// takeNewestAndPlan takes the best of the last exchange, and of the last plan that the user approved.
func (d *draft) takeNewestAndPlan() {
	if len(d.blocks) == 0 {
		return
	}
	newest := d.blocks[len(d.blocks)-1]
	d.takeUpTo(newest.work, newestShare)
	if len(newest.sources) > 0 {
		d.takeUpTo(newest.sources[len(newest.sources)-1].passages, newestShare)
	}
	for _, b := range slices.Backward(d.blocks) {
		if !slices.ContainsFunc(b.entries, func(e Entry) bool { return e.Kind == Plan && e.Outcome == worked }) {
			continue
		}
		d.split(b)
		for _, s := range slices.Backward(b.sources) {
			if s.entry.Kind == Plan {
				d.takePlan(s)
				return
			}
		}
	}
}

func (d *draft) takePlan(plan *source) {
	if len(plan.passages) == 0 || len(plan.entry.Text) <= d.share(planShare) {
		d.takeUpTo(plan.passages, 100)
		return
	}
	d.take(plan.passages[0])
	d.takeTelling(plan.passages, d.spent+d.share(planShare))
}

// lengthenMessages lets all shortened messages grow alike, until the user's words take some bytes.
func (d *draft) lengthenMessages(bytes int, isWanted func(b *block, level int) bool) {
	for _, b := range d.blocks {
		for _, length := range b.lengths {
			if length.rank > 0 {
				bytes -= length.cost()
			}
		}
	}
	for level := 1; level < len(saidLimits); level++ {
		for _, b := range slices.Backward(d.blocks) {
			if level >= len(b.lengths) || b.lengths[level].rank > 0 || b.lengths[level-1].rank == 0 || !isWanted(b, level) {
				continue
			}
			bytes -= b.lengths[level].cost()
			if bytes < 0 {
				return
			}
			d.take(b.lengths[level])
		}
	}
}

// candidates is the passages and lines of work of all exchanges, with the newer ones favoured.
func (d *draft) candidates() (pieces []*piece) {
	for i, b := range d.blocks {
		d.split(b)
		if closing := b.closing(); closing != nil {
			closing.favourEchoes(b.Said)
			if i+1 < len(d.blocks) {
				closing.favourEchoes(d.blocks[i+1].Said)
			}
		}
		own := slices.Clone(b.work)
		for _, s := range b.sources {
			own = append(own, s.passages...)
		}
		newness := float64(i+1) / float64(len(d.blocks))
		for _, p := range own {
			p.prior *= 1 + d.recency()*newness*newness
		}
		pieces = append(pieces, own...)
	}
	return pieces
}

// recency is how much more the newest exchange counts than the oldest. A summary holds the newest best, so beside one they count about the same.
func (d *draft) recency() float64 {
	if d.Form == Restore {
		return 0.1
	}
	return 0.5
}
