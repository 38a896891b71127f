package rewrite

// list builds a list of messages. It holds clamp's notes back until they can stand
// in it: never between a call and its result, and never inside a reply.
type list struct {
	messages []Placed
	held     []Placed
	waiting  map[string]bool // the calls whose results have not passed yet
	// replyEnded says that a user message was left out, so the replies around it are two.
	replyEnded bool
}

// hold queues a note for the next place where it can stand.
func (l *list) hold(notes ...Placed) { l.held = append(l.held, notes...) }

// skip notes that a message is left out.
func (l *list) skip(message Placed) { l.replyEnded = l.replyEnded || message.Role == user }

// isOpenBefore reports whether a note can stand in front of a message.
func (l *list) isOpenBefore(next Placed) bool {
	last := len(l.messages) - 1
	insideReply := next.Role == assistant && last >= 0 && l.messages[last].Role == assistant && !l.replyEnded
	return len(l.waiting) == 0 && !insideReply
}

// add appends a message, after the held notes if they can stand here.
func (l *list) add(message Placed) {
	if l.isOpenBefore(message) {
		l.release()
	}
	if l.waiting == nil {
		l.waiting = map[string]bool{}
	}
	if message.Calls == nil {
		message.Calls = []Call{} // the client wants a list
	}
	for _, id := range message.callIDs() {
		if message.Role == assistant && message.Answers == nil {
			l.waiting[id] = true
		} else {
			delete(l.waiting, id)
		}
	}
	// A call that was never answered must not hold every later note back.
	if message.Role == user && len(message.Results) == 0 {
		clear(l.waiting)
	}
	l.messages = append(l.messages, message)
	l.replyEnded = false
}

func (l *list) release() {
	l.messages = append(l.messages, l.held...)
	l.held = nil
}

// finish returns the messages, with the notes that are still held at their end.
func (l *list) finish() []Placed {
	l.release()
	return l.messages
}
