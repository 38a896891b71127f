package acceptance

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"clamp/transcript"
	"clamp/transcript/fake"
)

// TestScripts runs testdata/scripts. Each starts in $WORK/shop, with $PROJECT for
// that project's transcripts and $CLAMP for clamp's files, and has these commands:
//
//	session ID                  write the shop's story as a session
//	compact ID SUMMARY [HOOK]   append a compaction, and the output of a hook in a file
//	row VAR TEXT [FLAG...]      set VAR to the id of the first row that holds TEXT
//	pinned VAR TEXT             set VAR to the id of the first pin whose label holds TEXT
//	fire EVENT ID FIELDS [ARG...]   run clamp hook; FIELDS are more members of its JSON
func TestScripts(t *testing.T) {
	testdata, err := filepath.Abs(filepath.Join("..", "..", "..", "testdata"))
	must(t, err)
	testscript.Run(t, testscript.Params{
		Files: scriptsIn(t, filepath.Join(testdata, "scripts")),
		Setup: func(env *testscript.Env) error {
			config := filepath.Join(env.WorkDir, ".claude")
			env.Cd = filepath.Join(env.WorkDir, "shop")
			project := filepath.Join(transcript.ProjectsDir(config), transcript.FolderName(env.Cd))
			env.Vars = append(env.Vars, "HOME="+env.WorkDir, "USERPROFILE="+env.WorkDir, "CLAUDE_CONFIG_DIR="+config, "SHOP="+env.Cd, "PROJECT="+project,
				"CLAMP="+filepath.Join(config, "clamp"), "TESTDATA="+testdata, "TZ=UTC", "GORACE=atexit_sleep_ms=0")
			return os.MkdirAll(env.Cd, 0o755)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"session": writeStory, "compact": appendCompaction, "row": findRow, "pinned": findPin, "fire": fire},
	})
}

// scriptsIn leaves out on Windows the scripts that need a Unix shell, modes or links.
func scriptsIn(t *testing.T, folder string) []string {
	all, err := filepath.Glob(filepath.Join(folder, "*.txtar"))
	must(t, err)
	needsUnix := regexp.MustCompile(`(?m)^(! )?(exec (sh|bash|cp)|chmod|symlink) |--wrap`)
	return slices.DeleteFunc(all, func(path string) bool {
		script, err := os.ReadFile(path)
		must(t, err)
		return runtime.GOOS == "windows" && needsUnix.Match(script)
	})
}

func story(s *fake.Session) {
	s.Title("Fix the checkout")
	s.Prompt("Never edit migrations 001-014.")
	s.Use(fake.Call{Tool: "Read", Input: []string{"file_path", s.Cwd + "/db.go"}, Output: "package db\nconst port = 5432\n" + strings.Repeat("// filler\n", 1200)})
	s.Reply("CartTotal in cart.go rounds by 100.")
	s.Prompt("Try a Redis cache")
	s.Use(fake.Call{Tool: "Bash", Input: []string{"command", "make test"}, Output: "\x1b[31mstale\x1b]0;pwned\x07", Failed: true})
	s.Reply("The cache is no good.")
	s.Prompt("Carry on")
	s.Reply("Next: wire retry_after.")
}

func pathOf(ts *testscript.TestScript, id string) string {
	return filepath.Join(ts.Getenv("PROJECT"), id+".jsonl")
}

func writeStory(ts *testscript.TestScript, _ bool, args []string) {
	var out bytes.Buffer
	story(fake.New(&out, args[0], ts.Getenv("SHOP"), time.Date(2020, 1, 2, 9, 0, 0, 0, time.UTC)))
	ts.Check(os.MkdirAll(ts.Getenv("PROJECT"), 0o755))
	ts.Check(os.WriteFile(pathOf(ts, args[0]), out.Bytes(), 0o600))
}

func appendCompaction(ts *testscript.TestScript, _ bool, args []string) {
	out := bytes.NewBufferString(ts.ReadFile(pathOf(ts, args[0])))
	s := fake.New(out, fmt.Sprint(out.Len()), ts.Getenv("SHOP"), time.Date(2020, 1, 2, 10, 0, 0, 0, time.UTC))
	s.Tokens = 168_000
	s.Compact("auto", args[1])
	if len(args) > 2 {
		s.Hook(strings.ReplaceAll(ts.ReadFile(args[2]), `\n`, "\n"))
	}
	ts.Check(os.WriteFile(pathOf(ts, args[0]), out.Bytes(), 0o600))
}

func findRow(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(ts.Exec("clamp", append([]string{"turns", "--all", "--grep"}, args[1:]...)...))
	id, _, found := strings.Cut(ts.ReadFile("stdout"), " ")
	if !found {
		ts.Fatalf("no row holds %q", args[1])
	}
	ts.Setenv(args[0], id)
}

func findPin(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(ts.Exec("clamp", "pins", "list", "--json"))
	var pins []row
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &pins))
	for _, pin := range pins {
		if strings.Contains(pin.Label, args[1]) {
			ts.Setenv(args[0], pin.ID)
			return
		}
	}
	ts.Fatalf("no pin holds %q", args[1])
}

func fire(ts *testscript.TestScript, _ bool, args []string) {
	fields := strings.TrimSuffix(","+args[2], ",")
	event := fmt.Sprintf(`{"hook_event_name":%q,"session_id":%q,"transcript_path":%q,"cwd":%q%s}`, args[0], args[1], pathOf(ts, args[1]), ts.Getenv("SHOP"), fields)
	ts.Check(ts.Exec("feed", append([]string{event, "clamp", "hook"}, args[3:]...)...))
}
