package transcript

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"clamp/transcript/fake"
)

func TestFolderName(t *testing.T) {
	equal(t, "punctuation", FolderName("/a/my_app.v2/😀"), "-a-my-app-v2---")
	long := FolderName("/" + strings.Repeat("a", 250))
	equal(t, "long", long, "-"+strings.Repeat("a", 199)+"-feo44x")
}

func TestProjectAt(t *testing.T) {
	config := t.TempDir()
	add := func(project, name, cwd string) {
		write(t, filepath.Join(ProjectsDir(config), FolderName(project), name+".jsonl"), script(name, cwd, func(s *fake.Session) { s.Prompt("hi") }))
	}
	add("/w/my_app", "one", "/w/my_app/sub")
	add("/w/my_app", "agent-1", "/w/my_app")
	add("/w/日本", "two", "/w/日本")
	add("/w/中国", "three", "/w/中国")
	for dir, want := range map[string]string{"/w/my_app/deep/er": "/w/my_app one", "/w/日本": "/w/日本 two", "/w/my.app": "", "/w/한국": "", "/w": ""} {
		got, files := ProjectAt(config, dir)
		for _, file := range files {
			got += " " + file.ID()
			equal(t, "real path", filepath.ToSlash(file.Project()), strings.Fields(want)[0])
		}
		equal(t, dir, filepath.ToSlash(got), want)
	}
	equal(t, "sessions", len(Files(config)), 3)
}

func TestFindFork(t *testing.T) {
	began := func(second int) string {
		return fmt.Sprintf(`{"type":"api-request","timestamp":"2020-01-01T00:00:%02dZ"}`+"\n", second)
	}
	first := prompt("u1", "") + reply("a1", "u1", 9)
	second := prompt("u2", "a1")
	compacted := boundary("b", "") + summary("s", "b")
	dir := t.TempDir()
	for name, file := range map[string]string{
		"origin":     first + began(1) + second + compacted + prompt("u3", "s"),
		"early":      first + prompt("e1", "a1") + began(2),
		"later":      first + second + prompt("l1", "u2") + began(3),
		"grandchild": first + second + prompt("l1", "u2") + prompt("g1", "l1") + began(4),
		"compacted":  compacted + prompt("c1", "s"),
		"named":      line("user", "n1", "", `"forkedFrom":{"sessionId":"deleted"},"message":{"content":"x"}`),
		"quoting":    line("user", "q1", "", `"message":{"content":"saw \"n1\" and \"u1\""}`),
	} {
		write(t, filepath.Join(dir, name+".jsonl"), file)
	}
	for name, want := range map[string]string{
		"origin": "", "early": "origin", "later": "origin", "grandchild": "later", "compacted": "origin", "named": "deleted", "quoting": "",
	} {
		fork, found := FindFork(filepath.Join(dir, name+".jsonl"), func(string) bool { return true })
		equal(t, name, fmt.Sprint(fork.Parent, found), fmt.Sprint(want, want != ""))
	}
}

func TestAForkFindsItsParentWhateverTheClockSaid(t *testing.T) {
	for _, ahead := range []time.Duration{25 * time.Hour, 400 * 24 * time.Hour, -48 * time.Hour} {
		stamp := fmt.Sprintf(`"timestamp":%q,`, time.Now().Add(ahead).Format(time.RFC3339))
		shared := line("user", "u1", "", stamp+`"message":{"content":"hi"}`)
		dir := t.TempDir()
		began := func(stamp string) string { return `{` + stamp + `"type":"api-request"}` + "\n" }
		now := fmt.Sprintf(`"timestamp":%q,`, time.Now().Format(time.RFC3339))
		parent := write(t, filepath.Join(dir, "parent.jsonl"), began(stamp)+shared+prompt("p2", "u1"))
		child := write(t, filepath.Join(dir, "fork.jsonl"), began(now)+shared+prompt("u2", "u1"))
		for path, want := range map[string]string{child: "parent", parent: ""} {
			fork, _ := FindFork(path, func(string) bool { return true })
			equal(t, ahead.String(), fork.Parent, want)
		}
	}
}
