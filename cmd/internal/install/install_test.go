package install

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"clamp/tags/home"
)

const binary = "/opt/Jo's tools & more/clamp"

var everything = Options{StatusLine: true, Permissions: true}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func scopeWith(t testing.TB, text string) Scope {
	s := Scope{Dirs: home.Dirs{Claude: t.TempDir()}}
	must(t, os.WriteFile(s.Path(), []byte(text), 0o600))
	return s
}

func textAt(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}

func apply(t testing.TB, plan *Plan, err error) (backup string) {
	t.Helper()
	must(t, err)
	backup, err = plan.Apply(time.Now())
	must(t, err)
	return backup
}

func install(t testing.TB, s Scope, binary string) string {
	plan, err := s.Install(binary, everything)
	return apply(t, plan, err)
}

func uninstall(t testing.TB, s Scope) {
	plan, err := s.Uninstall()
	apply(t, plan, err)
}

// checkRoundTrip edits in memory, and reports whether the file was accepted.
func checkRoundTrip(t *testing.T, text string) bool {
	original, err := parse([]byte(text))
	if err != nil || original.hasClamp() {
		return false
	}
	d, _ := parse([]byte(text))
	s := Scope{Dirs: home.Dirs{Claude: "/home/jo/.claude", User: "/home/jo"}}
	if s.addTo(d, binary, everything) != nil {
		return false
	}
	installed := string(d.bytes())
	d, err = parse([]byte(installed))
	must(t, err)
	must(t, s.addTo(d, binary, everything))
	if len(d.hooks()) != len(entries) || string(d.bytes()) != installed {
		t.Fatalf("%q became\n%s\nand then\n%s", text, installed, d.bytes())
	}
	s.removeFrom(d, original)
	if string(d.bytes()) != string(original.bytes()) {
		t.Fatalf("%q came back as %q", text, d.bytes())
	}
	return true
}

func TestInstallThenUninstallGivesEveryByteBack(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	const theirs = `{~"matcher":~"",~"hooks":~[~{"type":"command","command":"clamp-meter hook"},~{"type":"prompt"}~]~}`
	for range 300 {
		members := []string{
			`"n":~[1.0,1e3,12345678901234567890]`, `"decoy":~{"hooks":~{}}`, `"é\u00e9":~"<&>"`,
			`"hooks":~{~` + pick("", `"Stop":~[~]~`, `"PreCompact":~[~],~"SessionStart":~[~`+theirs+`~]~`) + `}`,
			`"permissions":~{~` + pick("", `"allow":~[~]~`, `"deny":~[],~"allow":~[~"Bash(clamp load)"~,~"Read"~]~`) + `}`,
			`"sandbox":~{~` + pick("", `"enabled":~true~`, `"filesystem":~{~}~`, `"filesystem":~{"allowWrite":~["/srv"~]}~`) + `}`,
			`"statusLine":~{"type":"command","command":~"` + pick(`x=$(cat); echo \"$x\" 'it'\u0027s\n# end`, `a\/b`) + `"}`,
		}
		random.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
		text := ""
		for part := range strings.SplitSeq("~{~"+strings.Join(members[:random.IntN(8)], "~,~")+"~}", "~") {
			text += part + pick("", "", " ", "\n  ", "\r\n\t")
		}
		text = pick("", "\ufeff") + text
		if !checkRoundTrip(t, text) {
			t.Fatalf("refused %q", text)
		}
	}
}

func FuzzEdit(f *testing.F) {
	f.Add(`{"hooks": {"PreCompact": [ ], "SessionEnd": [{"hooks": [{"command": "x"}]}]}, "statusLine": {"command": "a 'b'"}}`)
	f.Fuzz(func(t *testing.T, text string) { checkRoundTrip(t, text) })
}

func TestNewLinesMatchTheFile(t *testing.T) {
	const before = "{\r\n\t\"model\": \"x\"\r\n}"
	s := scopeWith(t, before)
	backup := install(t, s, "/bin/clamp")
	want := "{\r\n\t\"model\": \"x\",\r\n\t\"hooks\": {\r\n\t\t\"PreCompact\": [\r\n\t\t\t{\r\n\t\t\t\t\"hooks\": [\r\n\t\t\t\t\t{\r\n" +
		"\t\t\t\t\t\t\"type\": \"command\",\r\n\t\t\t\t\t\t\"command\": \"/bin/clamp\",\r\n\t\t\t\t\t\t\"args\": [\"hook\"]\r\n"
	if got := textAt(s.Path()); !strings.HasPrefix(got, want) || textAt(backup) != before {
		t.Errorf("got %q, with the backup %q", got, textAt(backup))
	}
}

func TestAbsentAndBlankFilesComeBack(t *testing.T) {
	for _, blank := range []string{"", " \n", "{}\n"} {
		s := scopeWith(t, blank)
		install(t, s, binary)
		uninstall(t, s)
		if data, err := os.ReadFile(s.Path()); err != nil || string(data) != blank {
			t.Errorf("%q came back as %q, %v", blank, data, err)
		}
	}
	s := Scope{Dirs: home.Dirs{Claude: t.TempDir()}, Project: t.TempDir()}
	install(t, s, binary)
	if shared := textAt(s.Path()) + textAt(s.file("commands", "clamp-save.md")); strings.Contains(shared, "/opt") || strings.Contains(shared, "statusLine") || strings.Contains(shared, "allowWrite") {
		t.Errorf("a project's files hold something personal:\n%s", shared)
	}
	uninstall(t, s)
	if left, _ := os.ReadDir(s.Project); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestRepairAndTheUsersOwnEdits(t *testing.T) {
	s := scopeWith(t, `{"statusLine": {"command": "echo 'mine'"}}`)
	install(t, s, "/old/clamp-v1")
	command := s.file("commands", "clamp-save.md")
	plan, err := s.Install(binary, Options{})
	apply(t, plan, err)
	if got := textAt(s.Path()) + textAt(command); strings.Contains(got, "/old/") || strings.Count(got, "Jo") != len(entries)+3 {
		t.Errorf("not repaired:\n%s", got)
	}
	must(t, os.WriteFile(s.Path(), []byte(strings.Replace(textAt(s.Path()), `"Pre`, `"Stop": [], "Pre`, 1)), 0o600))
	must(t, os.WriteFile(command, []byte(textAt(command)+"Mine too."), 0o600))
	uninstall(t, s)
	if got, want := textAt(s.Path()), `{"statusLine": {"command": "echo 'mine'"}, "hooks": {`+"\n"+`  "Stop": []`+"\n}}"; got != want || textAt(command) == "" {
		t.Errorf("got %s, want %s, and the edited command kept", got, want)
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"a\": 1,\n}": "line 2", "{\n\n// note\n}": "line 3", "{\n\"hooks\": []}": "line 2", `{"hooks":{},"hooks":{}}`: "duplicate",
		"\xff\xfe{\x00}\x00": "UTF-16", `{"statusLine": null}`: "no command to wrap",
		"{\n\"sandbox\": true}": "line 2", `{"a": "` + strings.Repeat("x", maxSize-100) + `"}`: "over the limit",
	} {
		if _, err := scopeWith(t, text).Install(binary, everything); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
	for want, meddle := range map[string]func(string) error{
		"has changed": func(path string) error { return os.WriteFile(path, []byte(`{"new": 1}`), 0o600) },
		"read-only":   func(path string) error { return os.Chmod(path, 0o400) },
	} {
		s := scopeWith(t, "{}")
		plan, err := s.Install(binary, Options{})
		must(t, err)
		must(t, meddle(s.Path()))
		if _, err := plan.Apply(time.Now()); !strings.Contains(fmt.Sprint(err), want) || strings.Contains(textAt(s.Path()), "hook") {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
