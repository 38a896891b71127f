package rewrite

import (
	"maps"
	"slices"

	"clamp/transcript"
)

const (
	// The work in hand needs the last calls, unless the talk has moved on since.
	newestExchanges = 2
	// After so many calls that are too large for their budget, older ones are not tried.
	mostPassedOver = 3
	// `clamp show` cannot print a picture, so the last ones stay.
	newestPictures = 2
)

// chooseCalls decides which calls stay whole.
func (p *pruner) chooseCalls(messages []Placed) {
	p.fixed, p.talk = map[string]bool{}, map[string]bool{}
	p.keepUnseen(messages)
	p.keepNewest(messages)
	p.keepReferred(messages)
	pictures := 0
	for _, message := range slices.Backward(messages) {
		for _, id := range message.callIDs() {
			row := p.calls[id]
			if row == nil {
				p.fixed[id] = true // it is not written yet
				continue
			}
			traits := p.Traits(row)
			if traits.Picture && message.Role == assistant {
				pictures++
			}
			switch {
			case p.standing.has(row), p.Tagged[row.ID], p.carriesTagged(message):
				p.fixed[id] = true
			case traits.Picture && message.Role == assistant && pictures <= newestPictures:
				p.talk[id] = true
			case p.isPartOfTalk(row, message):
				p.talk[id] = true
			}
		}
	}
	maps.Copy(p.talk, p.fixed)
	spread(p.talk, messages)
	// The user's tagged words are written again if their call goes. If it stays, it must outlast the talk.
	for _, message := range messages {
		if ids := message.callIDs(); len(ids) > 0 && p.talk[ids[0]] && slices.ContainsFunc(message.rows(), p.isTagged) {
			p.fixed[ids[0]] = true
		}
	}
	spread(p.fixed, messages)
}

func (p *pruner) isTagged(row *transcript.Row) bool { return p.Tagged[row.ID] }

// carriesTagged passes over the words of the user, which can be written again.
func (p *pruner) carriesTagged(message Placed) bool {
	return slices.ContainsFunc(message.rows(), func(row *transcript.Row) bool { return p.Tagged[row.ID] && !row.FromUser() })
}

// isPartOfTalk is true for a plan, a question and advice, and for a call that cannot go without some of the talk.
func (p *pruner) isPartOfTalk(row *transcript.Row, message Placed) bool {
	isPicturedPrompt := func(row *transcript.Row) bool { return row.FromUser() && p.Traits(row).Picture }
	return ((row.IsPlan() || row.IsQuestion()) && !row.Failed) ||
		message.serverCall() != nil ||
		(message.Role == assistant && message.Text != "") ||
		slices.ContainsFunc(message.Attached, isPicturedPrompt)
}

// keepUnseen keeps the calls of the last reply, if the model has not seen their results.
func (p *pruner) keepUnseen(messages []Placed) {
	request := 0
	passedResults := false
	isInLastReply := true
	for _, message := range slices.Backward(messages) {
		if message.Role == user {
			isInLastReply = isInLastReply && !passedResults
			continue
		}
		passedResults = true
		own := 0
		if len(message.Own) > 0 {
			own = p.Traits(message.Own[0]).Request
		}
		// A reply's first result can be written before its last call.
		if !isInLastReply && (own == 0 || own != request) {
			return
		}
		request = max(request, own)
		for _, id := range message.callIDs() {
			p.fixed[id] = true
		}
	}
}

// keepNewest keeps the last calls, as far as their budget goes.
func (p *pruner) keepNewest(messages []Placed) {
	all := 0
	for _, row := range p.calls {
		all += row.Tokens
	}
	// A prune of a small context must free something too.
	room := min(mostNewest, p.CompactsAt/newestShare, max(leastNewest, all/3))
	prompts, passedOver := 0, 0
	answered := map[string]bool{}
	for _, message := range slices.Backward(messages) {
		for _, result := range message.Results {
			answered[result.ID] = true
		}
		if message.isPrompt() {
			prompts++
		}
		for _, call := range slices.Backward(message.Calls) {
			row := p.calls[call.ID]
			switch {
			case prompts >= newestExchanges || passedOver >= mostPassedOver:
				return
			case row == nil, !answered[call.ID]:
			case row.Tokens <= room:
				room -= row.Tokens
				p.fixed[call.ID] = true
			default:
				passedOver++
			}
		}
	}
}

// keepReferred keeps the earlier read that a kept result refers the model to.
func (p *pruner) keepReferred(messages []Placed) {
	wanted := map[string]bool{} // by path
	for _, message := range slices.Backward(messages) {
		for _, row := range slices.Backward(message.Own) {
			if row.Kind != transcript.Tool || row.Category() != transcript.Reads || row.Failed {
				continue
			}
			switch {
			case p.Traits(row).Use == transcript.Unchanged:
				wanted[row.Subject()] = wanted[row.Subject()] || p.fixed[row.ToolUseID] || p.Tagged[row.ID]
			case wanted[row.Subject()]:
				p.fixed[row.ToolUseID] = true
				wanted[row.Subject()] = false
			}
		}
	}
}

// spread keeps all the calls that share a record with a kept one, since a record stays whole or goes whole.
func spread(kept map[string]bool, messages []Placed) {
	for grew := true; grew; {
		grew = false
		for _, message := range messages {
			ids := message.callIDs()
			if !slices.ContainsFunc(ids, func(id string) bool { return kept[id] }) {
				continue
			}
			for _, id := range ids {
				grew = grew || !kept[id]
				kept[id] = true
			}
		}
	}
}
