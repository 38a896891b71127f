package demo

import (
	"fmt"
	"strings"

	"clamp/transcript/fake"
)

const (
	project     = "/srv/shop"
	title       = "Fix token refresh race"
	projectRule = "Never edit migrations 001-014: they have already run in production."
	lesson      = "A mutex does not help: the two tabs reach different servers."
	moneyRule   = "From now on, keep money in int64 cents, never in floats."
	design      = "Auth stays **stateless**. The refresh token lives in Redis under `refresh:{id}` for 30 days, because two tabs can refresh at once and only one may win."
	bug         = "Root cause: `RotateToken` in auth/store.go deletes the old token before it writes the new one, so a second tab in that 40 ms gap gets a 401."
	report      = "Three callers refresh tokens: web/session.go, mobile/sync.go and jobs/export.go. Only the export job retries on a 401."

	// It keeps the design, and like many a real summary loses the rules and the bug's details.
	summary = "This session is being continued from a previous conversation.\n\nSummary:\n" +
		"The user is fixing a race in the shop's sign-in. Auth stays stateless, with the refresh token in Redis for 30 days. " +
		"Several handlers were read, and the tests were run. The work goes on."
)

var nouns = strings.Fields("session token cart order invoice refund webhook ledger")

// source is a made-up Go file of about a number of lines.
func source(seed, lines int) string {
	var text strings.Builder
	for n := 0; n < lines; seed++ {
		noun := nouns[seed%len(nouns)]
		name := strings.ToUpper(noun[:1]) + noun[1:]
		function := fmt.Sprintf("// Load%[1]s%[3]d returns one %[2]s.\nfunc (s *Store) Load%[1]s%[3]d(id string) (*%[1]s, error) {\n"+
			"\t%[2]s, err := s.db.Get(\"%[2]s:\" + id)\n\tif err != nil {\n\t\treturn nil, fmt.Errorf(\"load %[2]s: %%w\", err)\n\t}\n\treturn %[2]s, nil\n}\n\n", name, noun, seed)
		for line := range strings.Lines(function) {
			n++
			fmt.Fprintf(&text, "%d\t%s", n, line)
		}
	}
	return text.String()
}

func read(path string, lines int) fake.Call {
	return fake.Call{Tool: "Read", Input: []string{"file_path", project + "/" + path}, Output: source(len(path)+lines, lines)}
}

func test(cases int, failed bool) fake.Call {
	var out strings.Builder
	for i := range cases {
		fmt.Fprintf(&out, "=== RUN   TestRefresh/%s_%d\n--- PASS: TestRefresh/%[1]s_%[2]d (0.0%[3]ds)\n", nouns[i%len(nouns)], i, i%9)
	}
	if failed {
		out.WriteString("--- FAIL: TestTwoTabs (0.04s)\n    auth_test.go:88: second refresh: got 401, want 200\nFAIL")
	} else {
		out.WriteString("ok  \tshop/auth\t1.204s")
	}
	return fake.Call{Tool: "Bash", Input: []string{"command", "go test -v ./auth/..."}, Output: out.String(), Failed: failed}
}

func search(pattern string) fake.Call {
	var out strings.Builder
	for i := range 60 {
		fmt.Fprintf(&out, "%s/handler.go:%d:\tnext, err := auth.%s(ctx, id)\n", nouns[i%len(nouns)], 12+7*i, pattern)
	}
	return fake.Call{Tool: "Grep", Input: []string{"pattern", pattern}, Output: out.String()}
}

func edit() fake.Call {
	return fake.Call{Tool: "Edit", Output: "The file has been updated.", Input: []string{
		"file_path", project + "/auth/store.go",
		"old_string", "s.redis.Del(ctx, old)\ns.redis.Set(ctx, next, user, ttl)",
		"new_string", "s.redis.Set(ctx, next, user, ttl)\ns.redis.Expire(ctx, old, 10*time.Second)",
	}}
}

// yesterday is an earlier session of the project, for a search to find.
func yesterday(s *fake.Session) {
	s.Prompt("How long should a refresh token live?")
	s.Title("Choose a token lifetime")
	s.Reply("We settled on a lifetime of 30 days, because the mobile app may be offline for weeks.")
	s.Prompt("pin project: " + projectRule)
	s.Reply("Understood. Any change of schema goes in a new migration.")
}

// landmarks are the uuids of the records that get tags.
type landmarks struct {
	design  string
	deadEnd []string
}

// opening writes what has happened before the viewer arrives.
func opening(s *fake.Session) (story landmarks) {
	s.Prompt("Users get signed out when they have two tabs open. Find out why.")
	s.Title(title)
	s.Think("A sign-out with two tabs points at the token refresh. The middleware is the place to start.")
	s.Use(read("auth/middleware.go", 700))
	s.Use(search("RotateToken"))
	s.Use(read("auth/store.go", 1100))
	story.design = s.Reply(design)
	story.deadEnd = []string{
		s.Prompt("Try a mutex around the refresh."),
		s.Use(read("auth/lock.go", 900)),
		s.Use(test(330, true)),
		s.Reply("The mutex changes nothing: TestTwoTabs still fails."),
	}
	s.Prompt("Then look at the order of the writes.")
	s.Reply(bug + "\n\n```go\ns.redis.Del(ctx, old) // the gap starts here\ns.redis.Set(ctx, next, user, ttl)\n```")
	s.Prompt("Good find. " + moneyRule)
	s.Use(read("ledger/refund.go", 800))
	s.Reply("Noted: the ledger already counts in cents, and I will keep it so.")
	return story
}

// Exchange writes one ordinary round of work, compacting first if the window is full.
// The benchmarks repeat it to make transcripts of any size.
func Exchange(s *fake.Session, n int) {
	if s.Tokens > compactsAt {
		s.Compact("auto", summary)
	}
	Work(s, n)
}

// Work is Exchange for a context that may grow to any size.
func Work(s *fake.Session, n int) {
	noun := nouns[n%len(nouns)]
	s.Prompt(fmt.Sprintf("Check the %s handler, case %d.", noun, n))
	s.Think("The " + noun + " handler may refresh a token too.")
	s.Use(read(noun+"/handler.go", 20+n*37%200))
	s.Use(search("RotateToken"))
	s.Use(edit())
	s.Use(test(5+n*13%60, n%5 == 0))
	s.Reply("The " + noun + " handler is safe now: it keeps the old token for ten seconds.")
}
