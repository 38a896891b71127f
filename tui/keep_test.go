package tui

import (
	"fmt"
	"testing"

	"clamp/transcript/fake"
)

// investigated is a session of two exchanges, with the recap switched on.
func investigated(t *testing.T, more func(*fake.Session)) *harness {
	h := newHarness(t)
	h.w.Config.KeepWords = true
	h.w.Config.KeepReplies = true
	path := h.path("/p", "s")
	h.write(path, "/p", 0, func(s *fake.Session) {
		s.Prompt("Try a mutex around the cart")
		s.Use(bash("make race", "deadlock"))
		s.Reply("The mutex deadlocks the checkout.")
		s.Prompt("Why does the total drift?")
		s.Reply("Root cause: RoundTax in cart/tax.go rounds each line, and not the sum.")
		more(s)
	})
	return h.start(Options{Path: path}, 80, 24)
}

func TestKeepShowsEachExchangeWithItsCost(t *testing.T) {
	h := investigated(t, func(*fake.Session) {}).typed("3")
	h.shows("▌ You Try a mutex around the cart", "▌ Claude The mutex deadlocks the checkout.")
	h.shows("It comes back like this, in", "1. User: Try a mutex around the cart", "p pin answer d drop")
}

func TestKeepSaysWhichAnswersHaveNoRoom(t *testing.T) {
	h := investigated(t, func(s *fake.Session) {
		for i := range 300 {
			s.Prompt(fmt.Sprint("Now look at the handler with the number ", i))
			s.Reply(fmt.Sprint("Handler ", i, " keeps the old token for ten seconds, and its tests pass."))
		}
	})
	h.typed("3", "jjjjjjjjjj").shows("left out")
	h.typed("<end>").lacks("pass. left out")
}

func TestOneKeyInKeepPinsAnAnswer(t *testing.T) {
	h := investigated(t, func(*fake.Session) {}).typed("3p")
	h.hasTags("pin:The mutex deadlocks the checkout.")
	h.shows("▌PIN Claude The mutex deadlocks")
}

func TestOneKeyInKeepDropsAWholeExchangeAndTakesThatBack(t *testing.T) {
	h := investigated(t, func(*fake.Session) {}).typed("3d")
	h.hasTags("drop:Try a mutex around the cart drop:make race drop:The mutex deadlocks the checkout.")
	h.shows("▌DROP You Try a mutex")
	h.typed("w").lacks("User: Try a mutex", "deadlocks")
	h.typed("q", "d").hasTags("")
}

func TestKeepAcceptsASuggestionForAnAnswer(t *testing.T) {
	h := investigated(t, func(*fake.Session) {}).typed("3n")
	h.shows("▌bug? Claude Root cause")
	h.typed("y").hasTags("bug:Root cause: RoundTax in cart/tax.go rounds each line, and not the sum.")
}

func TestALostRootCauseIsFirstInTheReceipt(t *testing.T) {
	h := investigated(t, func(s *fake.Session) { s.Compact("auto", "The user works on a shop.") }).typed("4")
	h.shows("Of Claude's", "─ missing ·", "▌ Claude Root cause: RoundTax", "key point")
	h.typed("r").shows("to send back")
}
