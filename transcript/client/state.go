package client

// State is what a running client is doing. The empty one is that of a session which is not running.
type State string

// The states, in the words that the user reads.
const (
	Working  State = "working"
	Idle     State = "idle"
	NeedsYou State = "needs you" // it waits for a permission, an answer or a choice

	unreported State = "running" // an older client says no more
)

// States tells what each running session is doing, by its id.
func States(running []Process) map[string]State {
	states := make(map[string]State, len(running))
	for _, process := range running {
		// Of two clients on one session, the one that waits matters.
		if states[process.Session] != NeedsYou {
			states[process.Session] = stateOf(process.Status)
		}
	}
	return states
}

func stateOf(status string) State {
	switch status {
	case "waiting":
		return NeedsYou
	case "busy":
		return Working
	case "idle", "shell": // a shell in the background does not keep the user from typing
		return Idle
	}
	return unreported
}
