package transcript

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"clamp/transcript/fake"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

func write(t testing.TB, path, text string) string {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func extend(t testing.TB, path, text string) {
	t.Helper()
	file, err := os.OpenFile(path, os.O_APPEND|os.O_WRONLY, 0)
	must(t, err)
	_, err = file.WriteString(text)
	must(t, err)
	must(t, file.Close())
}

func indexOf(t testing.TB, lines ...string) *Index {
	t.Helper()
	x, err := Open(write(t, filepath.Join(t.TempDir(), "s.jsonl"), strings.Join(lines, "")), nil)
	must(t, err)
	return x
}

func script(id, cwd string, play func(*fake.Session)) string {
	var out bytes.Buffer
	play(fake.New(&out, id, cwd, time.Date(2020, 1, 2, 9, 0, 0, 0, time.UTC)))
	return out.String()
}

// line is a record with a uuid. A parent of "" is null.
func line(kind, uuid, parent, rest string) string {
	link := "null"
	if parent != "" {
		link = `"` + parent + `"`
	}
	return fmt.Sprintf(`{"type":%q,"uuid":%q,"parentUuid":%s,%s}`+"\n", kind, uuid, link, rest)
}

// prompt and reply say their own uuid.
func prompt(uuid, parent string) string {
	return line("user", uuid, parent, `"message":{"content":"`+uuid+`"}`)
}

func reply(uuid, parent string, context int) string {
	return assistant(uuid, parent, "m"+uuid, context, `{"type":"text","text":"`+uuid+`"}`)
}

func assistant(uuid, parent, message string, context int, block string) string {
	return line("assistant", uuid, parent, fmt.Sprintf(`"message":{"id":%q,"content":[%s],"usage":{"input_tokens":2,"cache_read_input_tokens":%d}}`, message, block, context-2))
}

func use(uuid, parent, message string, context int) string {
	return assistant(uuid, parent, message, context, `{"type":"tool_use","id":"t`+uuid+`","name":"Bash","input":{"command":"`+uuid+`"}}`)
}

func answer(uuid, call, content string) string {
	return line("user", uuid, call, `"message":{"content":[{"type":"tool_result","tool_use_id":"t`+call+`","content":`+content+`}]}`)
}

func boundary(uuid, kept string) string {
	return line("system", uuid, "", `"subtype":"compact_boundary","compactMetadata":{"trigger":"auto","preTokens":900`+kept+`}`)
}

func summary(uuid, parent string) string {
	return line("user", uuid, parent, `"isCompactSummary":true,"message":{"content":"`+uuid+`"}`)
}

func hook(uuid, parent string) string {
	return line("attachment", uuid, parent, `"attachment":{"type":"hook_additional_context","content":["`+uuid+`"]}`)
}

// sketch lists the labels in order: (compacted) and [rewound] ones in brackets.
func sketch(x *Index) string {
	var words []string
	for row := range x.All() {
		words = append(words, fmt.Sprintf(map[State]string{Live: "%s", Compacted: "(%s)", Rewound: "[%s]"}[row.State], row.Title()))
	}
	return strings.Join(words, " ")
}

func textOf(t testing.TB, x *Index, row *Row) string {
	t.Helper()
	body, err := x.Body(row)
	must(t, err)
	return body.Text()
}
