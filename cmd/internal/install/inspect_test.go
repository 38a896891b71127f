package install

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"clamp/tags/home"
)

// onPath makes a file that passes for clamp, and a PATH that has only that.
func onPath(t *testing.T) string {
	program := filepath.Join(t.TempDir(), executable("clamp"))
	must(t, home.WriteFile(program, nil, 0o700))
	t.Setenv("PATH", filepath.Dir(program))
	return filepath.ToSlash(program)
}

func executable(name string) string {
	if runtime.GOOS == "windows" {
		return name + ".exe"
	}
	return name
}

// released is a user's scope with the hooks of the first release, and clamp on the PATH.
func released(t *testing.T) (s Scope, program string) {
	program = onPath(t)
	group := func(args string) string {
		return `{"hooks": [{"type": "command", "command": "` + program + " " + args + `"}]}`
	}
	text := `{"hooks": {"SessionStart": [` + group("hook") + "," + group("hook snapshot") + "]"
	for _, event := range []string{"PreCompact", "PostCompact", "UserPromptSubmit", "SessionEnd"} {
		text += `, "` + event + `": [` + group("hook") + "]"
	}
	return scopeWith(t, text+"}}"), program
}

func TestReleasedHooksWorkUntilTheyAreUpgraded(t *testing.T) {
	s, program := released(t)
	project := t.TempDir()
	for _, outdated := range []bool{true, false} {
		state, err := s.Inspect()
		must(t, err)
		if state.Outdated != outdated || (Scope{Dirs: s.Dirs, Project: project}).Outdated() != outdated || state.Missing != nil || !Active(s.Dirs, project) {
			t.Errorf("outdated should be %v, and the hooks active: %+v", outdated, state)
		}
		for _, part := range []string{"", "snapshot", "words", "focus"} {
			want := !outdated || part == "" || part == "snapshot"
			if s.Answers("SessionStart", part) != want {
				t.Errorf("outdated %v: answering %q should be %v", outdated, part, want)
			}
		}
		install(t, s, program)
	}
	if got := strings.Count(textAt(s.Path()), `"matcher"`); got != 3 {
		t.Errorf("%d entries have a matcher, want 3", got)
	}
}

func TestOutdatedCountsBothScopes(t *testing.T) {
	s, program := released(t)
	project := Scope{Dirs: s.Dirs, Project: t.TempDir()}
	install(t, project, program)
	if (Scope{Dirs: s.Dirs, Project: project.Project}).Outdated() {
		t.Error("the project has the new hooks")
	}
	if (Scope{Dirs: home.Dirs{Claude: t.TempDir()}, Project: t.TempDir()}).Outdated() {
		t.Error("nothing is installed")
	}
}

func TestALostHookIsMissing(t *testing.T) {
	s, _ := released(t)
	must(t, os.WriteFile(s.Path(), []byte(strings.Replace(textAt(s.Path()), "PreCompact", "Stop", 1)), 0o600))
	state, err := s.Inspect()
	must(t, err)
	if !slices.Equal(state.Missing, []string{"PreCompact"}) || Active(s.Dirs, t.TempDir()) {
		t.Errorf("got %+v", state)
	}
}

func TestUpgradeKeepsWhatTheUserAddedToAHook(t *testing.T) {
	const other = `{"command": "/bin/meter", "args": ["hook"]}`
	s := scopeWith(t, `{"hooks": {"PreCompact": [{"hooks": [{"command": "/old/clamp hook", "timeout": 9}, `+other+`]}]}}`)
	install(t, s, "/new/clamp-2")
	want := `{"command": "/new/clamp-2", "timeout": 9, "args": ["hook"], "statusMessage": "clamp"}, ` + other
	if got := textAt(s.Path()); !strings.Contains(got, want) {
		t.Errorf("got %s", got)
	}
	uninstall(t, s)
	if got := textAt(s.Path()); got != `{"hooks": {"PreCompact": [{"hooks": [`+other+`]}]}}` {
		t.Errorf("got %s", got)
	}
}

func TestPermissionsGoAfterTheHooksWereDeleted(t *testing.T) {
	s := scopeWith(t, `{}`)
	install(t, s, binary)
	must(t, os.WriteFile(s.Path(), []byte(`{"permissions": {"allow": ["Read", "Bash(clamp load)"]}}`), 0o600))
	uninstall(t, s)
	if got := textAt(s.Path()); got != `{"permissions": {"allow": ["Read"]}}` {
		t.Errorf("got %s", got)
	}
}

func BenchmarkUninstallManyHooks(b *testing.B) {
	const group = `{"hooks": [{"command": "/old/clamp hook"}]}`
	for _, count := range []int{8_000, 80_000} {
		s := scopeWith(b, `{"hooks": {"PreCompact": [`+strings.Repeat(group+",\n", count)+group+`]}}`)
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			for b.Loop() {
				_, err := s.Uninstall()
				must(b, err)
			}
		})
	}
}
