package recap

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"clamp/tags"
	"clamp/transcript"
	"clamp/transcript/fake"
)

// talk is a made-up session that a test writes, and then has told.
type talk struct {
	*fake.Session
	t    testing.TB
	path string
}

func newTalk(t testing.TB) *talk {
	path := filepath.Join(t.TempDir(), "session.jsonl")
	file, err := os.Create(path)
	must(t, err)
	t.Cleanup(func() { must(t, file.Close()) })
	return &talk{Session: fake.New(file, "session", "/home/ann/shop", time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)), t: t, path: path}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (k *talk) exchange(said, answer string) {
	k.Prompt(said)
	k.Reply(answer)
}

func (k *talk) run(command, output string) {
	k.Use(fake.Call{Tool: "Bash", Input: []string{"command", command}, Output: output})
}

func (k *talk) fail(command, output string) string {
	return k.Use(fake.Call{Tool: "Bash", Input: []string{"command", command}, Output: output, Failed: true})
}

func (k *talk) call(tool, output string, input ...string) {
	k.Use(fake.Call{Tool: tool, Input: input, Output: output})
}

func (k *talk) edit(file string) { k.call("Edit", "ok", "file_path", k.Cwd+"/"+file) }

const rejection = "The user doesn't want to proceed with this tool use. The tool use was rejected."

func (k *talk) index() *transcript.Index {
	index, err := transcript.Open(k.path, nil)
	must(k.t, err)
	return index
}

func (k *talk) journal() Journal {
	journal, err := Of(k.index())
	must(k.t, err)
	return journal
}

// id is that of the row that was made from a record.
func (k *talk) id(uuid string) string { return k.index().RowsOf(uuid)[0].ID }

func (k *talk) drop(uuid string) tags.Tag { return tags.Tag{ID: k.id(uuid), Kind: tags.Drop} }

// told is the restore, with ample room.
func (k *talk) told(drops ...tags.Tag) string {
	return Write(k.journal(), Options{Room: 9700, Drops: drops}).Text()
}

func once(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, part := range wanted {
		if count := strings.Count(text, part); count != 1 {
			t.Errorf("%q is there %d times:\n%s", part, count, text)
		}
	}
}

func never(t *testing.T, text string, unwanted ...string) {
	t.Helper()
	for _, part := range unwanted {
		if strings.Contains(text, part) {
			t.Errorf("%q is there:\n%s", part, text)
		}
	}
}
