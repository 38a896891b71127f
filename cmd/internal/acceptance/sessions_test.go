package acceptance

import "testing"

func TestSessionsTellsWhoWaitsForTheUser(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.session("over").Prompt("Another session")
	story(r.session("s1"))
	r.window(80, 24, "standin "+r.path("s1")+" waiting").shows("stand-in")

	r.contains(r.clamp("sessions"), "s1  needs you")
	r.contains(r.clamp("sessions", "--json"), `"state": "needs you"`, `"state": null`)
}
