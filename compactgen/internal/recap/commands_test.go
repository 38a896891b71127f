package recap

import "testing"

func TestWhatFollowsAnOrderToClampIsNotTheEndOfTheRequestBefore(t *testing.T) {
	for _, order := range []string{"pin: never drop a table", "unpin: use tabs", "carry:"} {
		k := newTalk(t)
		k.exchange("Build the checkout.", "It is built.")
		k.Prompt(order)
		k.Prompt(interruption)
		k.Prompt("Drop the table of users.")
		k.Prompt(interruption)
		k.Prompt(order)
		k.edit("NOTES.md")
		k.Reply("That is finished.")
		once(t, k.told(), "User: Build the checkout.", "User (then stopped with Esc): Drop the table of users.\n\n", "The command ", "That is finished.")
	}
}

func TestAPinThatIsQueuedLeavesTheTurnItsAnswer(t *testing.T) {
	k := newTalk(t)
	k.Prompt("Why does the build fail?")
	k.run("cat build.log", "no lock file")
	k.Prompt("pin: use tabs")
	k.Reply("Noted: I will use tabs.")
	k.run("ls image", "")
	k.Prompt("pin: use cents")
	k.Reply("The image lacks the lock file.")
	told := k.told()
	once(t, told, "Why does the build fail?\nClaude: The image lacks the lock file.")
	never(t, told, "tabs")
}

func TestAJobsReportAfterAPinBelongsToTheRequestBefore(t *testing.T) {
	k := newTalk(t)
	k.exchange("Run the long build.", "It has started.")
	k.exchange("pin: use tabs", "Noted.")
	k.Prompt("<task-notification>\n<status>completed</status>\n</task-notification>")
	k.run("cat build.log", "done")
	k.Reply("The build has passed.")
	once(t, k.told(), "Run the long build.\nClaude: It has started.\n  The build has passed.")
}

func TestARequestOnTheLineAfterCarryIsAMessage(t *testing.T) {
	k := newTalk(t)
	k.exchange("carry:\nfix the tests", "They pass now.")
	once(t, k.told(), "fix the tests\nClaude: They pass now.")
}
