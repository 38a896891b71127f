package install

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"clamp/cmd/internal/shell"
	"clamp/tags/home"
)

const standInVariable = "CLAMP_TEST_STAND_IN"

// TestMain lets a copy of the test's binary stand in for clamp, on any system.
func TestMain(m *testing.M) {
	if os.Getenv(standInVariable) != "" {
		fmt.Print(strings.Join(os.Args[1:], "|"), "|", os.Getenv(WrapVariable))
		return
	}
	os.Exit(m.Run())
}

func standIn(t *testing.T, name string) string {
	own, err := os.ReadFile(os.Args[0])
	must(t, err)
	path := filepath.Join(t.TempDir(), `Jo's $HOME ’bin’`, executable(name))
	must(t, home.WriteFile(path, own, 0o700))
	return filepath.ToSlash(path)
}

// pathWithOnly is the PATH with no other clamp on it than that in a folder, if any.
func pathWithOnly(folder string) string {
	others := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(other string) bool {
		_, err := exec.LookPath(filepath.Join(other, "clamp"))
		return err == nil
	})
	return strings.Join(append(others, folder), string(filepath.ListSeparator))
}

// checkLines runs each form of line in a shell.
func checkLines(t *testing.T, sh shell.Shell) {
	const theirs = "echo 'a' \"b c\"\n$d"
	clamp := standIn(t, "clamp")
	wrapping := "statusline|--wrap|" + theirs + "|"
	if sh.Language == shell.PowerShell {
		wrapping = "statusline|" + theirs
	}
	shared := line{args: wordsArgs, language: shell.PowerShell}
	for _, test := range []struct {
		line line
		path string
		want string
	}{
		{line: line{binary: standIn(t, "clamp-next"), args: statusArgs, wrapped: theirs, language: sh.Language}, want: wrapping},
		{line: line{binary: clamp, args: mainArgs, language: sh.Language}, want: "hook|"},
		{line: line{args: snapshotArgs, language: sh.Language}, want: ""},
		{line: shared, want: ""},
		{line: shared, path: filepath.Dir(clamp), want: "hook|words|--project|"},
	} {
		command := sh.Command(test.line.String())
		run := exec.Command(command[0], command[1:]...)
		run.Env = append(os.Environ(), standInVariable+"=1", "HOME="+t.TempDir(), "PATH="+pathWithOnly(test.path))
		out, err := run.CombinedOutput()
		if err != nil || strings.TrimSpace(string(out)) != test.want {
			t.Errorf("%s printed %q, %v", test.line, out, err)
		}
	}
}

func TestLinesRunInTheShell(t *testing.T) { checkLines(t, shell.Here()) }

func TestLinesReadBack(t *testing.T) {
	for _, language := range []shell.Language{shell.POSIX, shell.PowerShell} {
		for _, l := range []line{
			{args: wordsArgs},
			{binary: binary, args: mainArgs},
			{binary: "C:/bin/clamp.exe", args: statusArgs, wrapped: "it's \"theirs\"; ’a’\n$b"},
			{binary: "C:/Program Files/clamp-next.exe", args: statusArgs, wrapped: "x"},
		} {
			l = l.in(language)
			if again, ours := parseLine(l.String()); !ours || again != l {
				t.Errorf("%s reads back as %+v", l, again)
			}
		}
	}
}

func TestInstallSuitsEachSystem(t *testing.T) {
	const before = `{"statusLine": {"type": "command", "command": "theirs"}}`
	for machine, want := range map[Machine][]string{
		{System: "linux"}:   {"statusline --wrap theirs"},
		{System: "darwin"}:  {"statusline --wrap theirs"},
		{System: "windows"}: {"statusline --wrap theirs", "PowerShell(clamp show:*)"},
		{System: "windows", Language: shell.PowerShell}: {"$env:CLAMP_WRAP = 'theirs'; & '/opt/Jo''s", "PowerShell(clamp show:*)", "clamp' save -\n"},
	} {
		s := scopeWith(t, before)
		install(t, s, binary) // as the first release did, which knew only sh
		s.Machine = machine
		install(t, s, binary)
		got := textAt(s.Path()) + textAt(s.file("commands", "clamp-save.md"))
		for _, part := range want {
			if !strings.Contains(got, part) || strings.Contains(got, "PowerShell(") != (machine.System == "windows") {
				t.Errorf("%+v: want %q in %s", machine, part, got)
			}
		}
		uninstall(t, s)
		if after := textAt(s.Path()); after != before {
			t.Errorf("%+v: uninstall left %s", machine, after)
		}
	}
}

func TestATeammateKeepsTheLinesThatSuitBothShells(t *testing.T) {
	s := Scope{Dirs: home.Dirs{Claude: t.TempDir()}, Project: t.TempDir()}
	install(t, s, binary)
	s.Machine = Machine{System: "windows", Language: shell.PowerShell}
	install(t, s, binary)
	both := textAt(s.Path())
	s.Machine = Machine{System: "darwin"}
	install(t, s, binary)
	if strings.Count(both, "Get-Command") != len(entries) || textAt(s.Path()) != both {
		t.Errorf("got %s\nand then %s", both, textAt(s.Path()))
	}
}
