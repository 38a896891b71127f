package session

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"clamp/tags"
	"clamp/transcript"
)

var seeds = flag.Uint64("seeds", 12, "how many random sessions the model-based test plays")

// owed is the plain model: what the user has asked to keep, by text, with the id that clamp knows it by.
type owed struct {
	pins, project map[string]string
	messages      map[string]string
	withdrawn     []string // never to be given again
	dropped       []string // never to be left by the mod
}

// walk is one random working day.
type walk struct {
	*conversation
	owed
	random *rand.Rand
	steps  []string
}

func TestTheModelHasEachPinExactlyOnce(t *testing.T) {
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			w := &walk{conversation: newMachine(t).launch("shop"), random: rand.New(rand.NewPCG(seed, 9))}
			w.owed = owed{pins: map[string]string{}, project: map[string]string{}, messages: map[string]string{}}
			w.say("Go on.")
			actions := w.actions()
			names := slices.Sorted(maps.Keys(actions))
			for range 45 {
				name := names[w.random.IntN(len(names))]
				w.steps = append(w.steps, name)
				w.told = ""
				actions[name]()
				w.checkNextRequest()
			}
		})
	}
}

func (w *walk) actions() map[string]func() {
	return map[string]func(){
		"type a pin":           func() { w.typePin("pin: ", w.pins) },
		"type a project pin":   func() { w.typePin("pin project: ", w.project) },
		"add a pin":            func() { w.addPin(false, w.pins) },
		"add a project pin":    func() { w.addPin(true, w.project) },
		"pin a reply":          w.pinReply,
		"unpin":                w.unpin,
		"retag":                w.retag,
		"edit":                 w.editPin,
		"promote":              w.promote,
		"say":                  w.sayMessage,
		"say more":             w.sayMessage,
		"blocked prompt":       w.blockPrompt,
		"blocked pin":          w.blockPin,
		"work":                 w.work,
		"drop a dead end":      w.dropDeadEnd,
		"prune":                w.pruneAway,
		"prune after work":     w.pruneAfterWork,
		"compact with the mod": w.compactWithMod,
		"drop a message":       w.dropMessage,
		"compact":              func() { w.troubled(func() { w.compact("manual") }) },
		"compact in mid-turn":  func() { w.troubled(func() { w.overflow() }) },
		"compact on a prompt":  w.compactOnPrompt,
		"Esc":                  w.escape,
		"rewind":               w.goBack,
		"fork":                 w.forkOff,
		"clear":                w.clearAway,
		"new session":          w.startAnew,
		"move":                 func() { w.move(w.someWorktree()) },
		"troubled prompt":      func() { w.addPin(false, w.pins); w.troubled(func() { w.say("Go on.") }) },
	}
}

// checkNextRequest sends a prompt, and compares what the model then has with the plain model.
func (w *walk) checkNextRequest() {
	w.say("Go on.")
	has := w.has()
	for _, set := range []map[string]string{w.pins, w.project, w.messages} {
		w.once(has, slices.Collect(maps.Keys(set))...)
	}
	w.never(w.given, w.withdrawn...)
	w.given = ""
	if w.Failed() {
		w.Fatalf("after: %s\nthe user was told: %s", strings.Join(w.steps, ", "), w.told)
	}
}

func (w *walk) someWorktree() string { return []string{"shop", "shop-fix"}[w.random.IntN(2)] }

func (w *walk) pick(set map[string]string) (text, id string) {
	if len(set) == 0 {
		return "", ""
	}
	text = slices.Sorted(maps.Keys(set))[w.random.IntN(len(set))]
	return text, set[text]
}

func (w *walk) anyPinSet() map[string]string {
	return []map[string]string{w.pins, w.project}[w.random.IntN(2)]
}

// troubled runs a step as it is, under a lock, with a damaged database or with hooks that crash.
func (w *walk) troubled(step func()) {
	switch w.random.IntN(6) {
	case 0:
		w.steps = append(w.steps, "(locked)")
		w.locked(step)
	case 1:
		w.steps = append(w.steps, "(damaged)")
		w.damaged(step)
		if !strings.Contains(w.told, "is damaged") {
			w.Errorf("the user was not told of the damage")
		}
	case 2:
		w.steps = append(w.steps, "(crashed)")
		w.crashed = true
		step()
		w.crashed = false
	default:
		step()
	}
}

func (w *walk) typePin(command string, into map[string]string) {
	text := w.name("rule")
	into[text] = transcript.PinID(text)
	w.submit(command + text)
	switch w.random.IntN(4) {
	case 0:
		w.steps = append(w.steps, "(and Esc)")
		w.rewind(1)
		return
	case 1:
		w.steps = append(w.steps, "(and a compaction)")
		w.compact("auto")
	}
	w.reply("Done.")
}

func (w *walk) addPin(forProject bool, into map[string]string) {
	text := w.name("rule")
	into[text] = w.pin(text, forProject)
}

func (w *walk) pinReply() {
	text := w.name("fact")
	w.submit("Go on.")
	w.pins[text] = w.reply(text)
	w.say("Go on.")
	w.tag(tags.Pin, w.pins[text])
}

func (w *walk) unpin() {
	set := w.anyPinSet()
	text, id := w.pick(set)
	if text == "" {
		return
	}
	if w.random.IntN(2) == 0 {
		w.tag(tags.None, id)
	} else {
		w.say("unpin: " + id)
	}
	delete(set, text)
	// A reply that is no longer pinned is still a part of the conversation.
	if !strings.HasPrefix(text, "fact") {
		w.withdrawn = append(w.withdrawn, text)
	}
}

// retag gives a pin another tag, and half of the time makes it a pin again.
func (w *walk) retag() {
	text, id := w.pick(w.pins)
	if text == "" {
		return
	}
	w.tag([]tags.Kind{tags.Drop, tags.Task}[w.random.IntN(2)], id)
	stillTagged := false
	w.with(func(s *Session) { stillTagged = s.Tag(id).Kind != tags.None })
	if stillTagged && w.random.IntN(2) == 0 && strings.HasPrefix(text, "fact") {
		w.tag(tags.Pin, id)
		return
	}
	delete(w.pins, text)
}

func (w *walk) editPin() {
	set := w.anyPinSet()
	old, id := w.pick(set)
	if old == "" {
		return
	}
	text := w.name("edited")
	w.with(func(s *Session) { must(w.T, s.EditPin(id, text)) })
	delete(set, old)
	set[text] = id
	w.withdrawn = append(w.withdrawn, old)
}

func (w *walk) promote() {
	if text, id := w.pick(w.pins); text != "" {
		w.with(func(s *Session) { must(w.T, s.Promote(true, id)) })
		delete(w.pins, text)
		w.project[text] = id
	}
}

func (w *walk) sayMessage() {
	text := w.name("Please see to item ")
	w.say(text)
	w.messages[text] = w.lastPrompt()
}

func (w *walk) dropMessage() {
	if text, id := w.pick(w.messages); text != "" {
		w.tag(tags.Drop, id)
		delete(w.messages, text)
		w.withdrawn = append(w.withdrawn, text)
		w.dropped = append(w.dropped, text)
	}
}

// blockPrompt has a new pin go with a prompt that is never sent.
func (w *walk) blockPrompt() {
	w.addPin(false, w.pins)
	for range 1 + w.random.IntN(2) {
		w.block("This one is not sent.")
	}
}

func (w *walk) blockPin() {
	text := w.name("rule")
	w.pins[text] = transcript.PinID(text)
	w.block("pin: " + text)
}

// work fills the context with output that is worth pruning.
func (w *walk) work() {
	w.submit("Go on.")
	for range 6 {
		w.call("Bash", "command", w.name("make target"), strings.Repeat("a line of the build\n", 1500))
	}
	w.reply("Done.")
}

func (w *walk) dropDeadEnd() {
	output := w.name("stale output ")
	verdict := w.name("The mutex is no good, try ")
	w.submit("Go on.")
	w.tag(tags.Drop, w.call("Bash", "command", "make lock", output))
	w.tag(tags.Drop, w.reply(verdict))
	w.say("Go on.")
	w.withdrawn = append(w.withdrawn, output, verdict)
	w.dropped = append(w.dropped, output, verdict)
}

func (w *walk) pruneAway() {
	if !w.prune() {
		w.steps = append(w.steps, "(skipped)")
	}
	w.never(w.has(), w.dropped...)
}

func (w *walk) pruneAfterWork() {
	w.work()
	w.say("Go on.")
	w.say("Go on.")
	before := len(w.has())
	w.pruneAway()
	if after := len(w.has()); after > before/2 {
		w.Errorf("a prune has left %d of %d bytes", after, before)
	}
}

func (w *walk) compactWithMod() {
	w.never(w.summariserSees(), w.dropped...)
	w.compact("manual")
}

func (w *walk) compactOnPrompt() {
	w.addPin(true, w.project)
	text := w.name("Please see to item ")
	w.submit(text)
	w.messages[text] = w.lastPrompt()
	w.troubled(func() { w.compact("auto") })
	w.reply("Done.")
}

func (w *walk) escape() {
	w.addPin(false, w.pins)
	w.submit("Never mind this.")
	if w.random.IntN(2) == 0 {
		w.steps = append(w.steps, "(of a compaction)")
		w.compact("auto")
	}
	w.rewind(1)
}

// goBack rewinds. Nothing shows that until a prompt is written, so that prompt may lack what was taken.
func (w *walk) goBack() {
	before := slices.Clone(w.context)
	if !w.rewind(1 + w.random.IntN(6)) {
		return
	}
	for _, r := range before[len(w.context):] {
		delete(w.messages, r.text)
	}
	w.say("Go on.")
}

func (w *walk) forkOff() {
	w.conversation = w.fork(w.someWorktree())
	w.say("Go on.")
	w.once(w.has(), slices.Collect(maps.Keys(w.project))...)
}

func (w *walk) clearAway() {
	saved := w.random.IntN(2) == 0
	goal := w.name("goal")
	if saved {
		w.save(goal)
	}
	leave := func() { w.conversation = w.clear() }
	[]func(func()){w.locked, w.damaged, func(step func()) { step() }}[w.random.IntN(3)](leave)
	w.messages = map[string]string{}
	if !saved {
		w.pins = map[string]string{}
	}
	w.say("Go on.")
	w.times(map[bool]int{true: 1}[saved], w.has(), goal)
}

func (w *walk) startAnew() {
	stranger := w.launch("blog")
	stranger.say("Go on.")
	w.never(stranger.has(), "clamp")
	w.conversation = w.launch(w.someWorktree())
	w.pins = map[string]string{}
	w.messages = map[string]string{}
}
