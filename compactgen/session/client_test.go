package session

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"clamp/tags"
	"clamp/tags/home"
	"clamp/tags/snapshot"
	"clamp/transcript"
)

// machine is one user's scratch home, with a clock that ticks on every look.
type machine struct {
	*testing.T
	dirs   home.Dirs
	config home.Config
	clock  time.Time
	count  int
	parts  []string // the hooks that are installed for SessionStart
}

func newMachine(t *testing.T) *machine {
	root, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	m := &machine{T: t, clock: time.Now().Add(-time.Hour), parts: []string{"", "snapshot", "focus", "words", "recap"}}
	m.dirs = home.Dirs{Claude: filepath.Join(root, ".claude"), User: root}
	m.config, err = m.dirs.Config()
	must(t, err)
	m.write("shop/.git/HEAD", "")
	m.write("shop/.git/worktrees/fix/commondir", "../..\n")
	m.write("shop/.git/worktrees/fix/gitdir", m.folder("shop-fix/.git"))
	m.write("shop-fix/.git", "gitdir: "+m.folder("shop/.git/worktrees/fix"))
	m.write("blog/post.md", "")
	return m
}

func (m *machine) folder(name string) string { return filepath.Join(m.dirs.User, name) }

func (m *machine) write(name, text string) {
	must(m.T, os.MkdirAll(filepath.Dir(m.folder(name)), 0o700))
	must(m.T, os.WriteFile(m.folder(name), []byte(text), 0o600))
}

func (m *machine) now() time.Time {
	m.clock = m.clock.Add(2 * time.Millisecond)
	return m.clock
}

func (m *machine) name(prefix string) string {
	m.count++
	return fmt.Sprintf("%s%05d", prefix, m.count)
}

// workspace has no store if the database cannot be opened. Its store hardly waits for a lock.
func (m *machine) workspace(folder string) *Workspace {
	getenv := func(name string) string {
		return map[string]string{"CLAUDE_PID": "7", "CLAUDE_PROJECT_DIR": folder}[name]
	}
	store, _ := tags.Open(m.dirs.File("tags.db"), time.Millisecond)
	return &Workspace{Dirs: m.dirs, Config: m.config, Store: store, Getenv: getenv, Now: m.now}
}

// locked runs something while another program holds the write lock.
func (m *machine) locked(during func()) {
	db, err := sql.Open("sqlite", "file:"+m.dirs.File("tags.db")+"?_txlock=immediate")
	must(m.T, err)
	lock, err := db.Begin()
	must(m.T, err)
	during()
	must(m.T, lock.Rollback())
	must(m.T, db.Close())
}

// damaged runs something while the database is no database.
func (m *machine) damaged(during func()) {
	path := m.dirs.File("tags.db")
	must(m.T, os.Rename(path, path+".sound"))
	must(m.T, os.WriteFile(path, []byte(strings.Repeat("?", 4096)), 0o600))
	during()
	must(m.T, os.Rename(path+".sound", path))
}

// record is one line of a transcript, and the text that the model has of it.
type record struct {
	uuid, text string
	members    string
	time       time.Time
	isPrompt   bool
	isReply    bool
}

// conversation does what Claude Code does for one session, in the order that was measured.
type conversation struct {
	*machine
	id, cwd, path, turn string
	context             []record
	last                string   // the uuid that the next record hangs from
	unwritten           []string // the hooks' output
	unfiled             []record // what a fork has copied, until its file is written
	told                string
	given               string // all that hooks have given since the test last emptied it
	crashed             bool   // the hooks do not run at all
	oldClient           bool   // it writes no hook's output, and keeps nothing through a compaction
}

func (m *machine) begin(project, source string) *conversation {
	c := &conversation{machine: m, id: m.name("session"), cwd: m.folder(project)}
	c.path = filepath.Join(transcript.ProjectsDir(m.dirs.Claude), transcript.FolderName(c.cwd), c.id+".jsonl")
	must(m.T, os.MkdirAll(filepath.Dir(c.path), 0o700))
	if source != "" {
		c.start(source)
	}
	return c
}

func (m *machine) launch(project string) *conversation { return m.begin(project, "startup") }

// fire runs one hook, and returns what it has for the model.
func (c *conversation) fire(e Event) (forModel string) {
	if c.crashed {
		return ""
	}
	e.Session = c.id
	e.Transcript = c.path
	e.Cwd = c.cwd
	e.Turn = c.turn
	e.Outdated = func(string) bool { return !slices.Contains(c.parts, "recap") }
	w := c.workspace(c.cwd)
	if w.Store != nil {
		defer w.Store.Close()
	}
	_ = w.Handle(e, func(answer Answer) error {
		forModel = answer.ForModel
		c.told += answer.ForUser + "\n"
		return nil
	})
	if len([]rune(forModel)) > 10_000 {
		c.Fatalf("a hook gave %d characters", len(forModel))
	}
	if forModel != "" && e.Name != "PreCompact" && e.Agent == "" {
		c.unwritten = append(c.unwritten, forModel)
		c.given += forModel + "\n"
	}
	return forModel
}

func (c *conversation) start(source string) (given string) {
	// The client runs them together, so any may finish first.
	for i := range c.parts {
		given += c.fire(Event{Name: "SessionStart", Source: source, Part: c.parts[(i+c.count)%len(c.parts)]})
	}
	return given
}

func quoted(text string) string {
	data, _ := json.Marshal(text)
	return string(data)
}

func (c *conversation) add(r record) record {
	if r.uuid == "" {
		r.uuid = c.name("u")
		r.time = c.now()
	}
	c.context = append(c.context, r)
	if r.members == "" {
		return r
	}
	parent := "null"
	if c.last != "" {
		parent = quoted(c.last)
	}
	version := map[bool]string{false: "2.1.358", true: "2.1.40"}[c.oldClient]
	file, err := os.OpenFile(c.path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	must(c.T, err)
	_, err = fmt.Fprintf(file, `{"parentUuid":%s,%s,"uuid":%q,"timestamp":%q,"cwd":%s,"sessionId":%q,"version":%q}`+"\n",
		parent, r.members, r.uuid, r.time.Format(time.RFC3339Nano), quoted(c.cwd), c.id, version)
	must(c.T, err)
	must(c.T, file.Close())
	c.last = r.uuid
	return r
}

func (c *conversation) flush() {
	for _, text := range c.unwritten {
		r := record{text: text}
		if !c.oldClient {
			r.members = `"type":"attachment","attachment":{"type":"hook_additional_context","content":[` + quoted(text) + `]}`
		}
		c.add(r)
	}
	c.unwritten = nil
}

// submit sends a prompt that is not answered yet.
func (c *conversation) submit(text string) (given string) {
	c.turn = c.name("turn")
	atStart := c.unwritten
	c.unwritten = nil
	given = c.fire(Event{Name: "UserPromptSubmit", Prompt: text})
	withPrompt := c.unwritten
	for _, r := range c.unfiled {
		c.add(r)
	}
	c.unfiled = nil
	c.unwritten = atStart
	c.flush()
	c.add(record{text: text, isPrompt: true, members: `"type":"user","promptId":"` + c.turn + `","origin":{"kind":"human"},"message":{"content":` + quoted(text) + `}`})
	c.unwritten = withPrompt
	c.flush()
	return given
}

// block is a prompt that another hook refuses, or that Esc stops while one runs. The client writes nothing of it.
func (c *conversation) block(text string) {
	c.turn = c.name("turn")
	atStart := c.unwritten
	c.fire(Event{Name: "UserPromptSubmit", Prompt: text})
	c.unwritten = atStart
}

func (c *conversation) assistant(text, block string) string {
	members := fmt.Sprintf(`"type":"assistant","message":{"id":%q,"content":[%s],"usage":{"input_tokens":9000}}`, c.name("m"), block)
	return transcript.NewID(c.add(record{text: text, isReply: true, members: members}).uuid, 0)
}

// reply returns the id of its row.
func (c *conversation) reply(text string) string {
	return c.assistant(text, `{"type":"text","text":`+quoted(text)+`}`)
}

func (c *conversation) call(tool, key, value, output string) string {
	id := c.name("call")
	row := c.assistant(value, fmt.Sprintf(`{"type":"tool_use","id":%q,"name":%q,"input":{%q:%s}}`, id, tool, key, quoted(value)))
	c.add(record{text: output, members: fmt.Sprintf(`"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":%q,"content":%s}]}`, id, quoted(output))})
	return row
}

// say is one exchange. It returns what the prompt's hook gave.
func (c *conversation) say(text string) string {
	given := c.submit(text)
	c.reply("Done.")
	return given
}

// compact keeps the last reply and all after it. It returns what the hooks gave.
func (c *conversation) compact(trigger string) string {
	c.fire(Event{Name: "PreCompact", Trigger: trigger})
	given := c.start("compact")
	c.fire(Event{Name: "PostCompact"})
	var tail []record
	var kept []string
	for i, r := range slices.Backward(c.context) {
		if r.isReply && !c.oldClient {
			tail = slices.Clone(c.context[i:])
			break
		}
	}
	for _, r := range tail {
		kept = append(kept, quoted(r.uuid))
	}
	c.context = nil
	c.last = ""
	c.add(record{members: fmt.Sprintf(`"type":"system","subtype":"compact_boundary","compactMetadata":{"trigger":%q,"preTokens":167000,"preservedMessages":{"uuids":[%s]}}`,
		trigger, strings.Join(kept, ","))})
	c.add(record{text: "Work goes on.", members: `"type":"user","promptId":"` + c.turn + `","isCompactSummary":true,"message":{"content":"Work goes on."}`})
	c.context = append(c.context, tail...)
	c.flush()
	return given
}

// overflow is a turn with an automatic compaction in its middle.
func (c *conversation) overflow() string {
	c.submit("Go on.")
	c.call("Bash", "command", "true", "")
	given := c.compact("auto")
	c.reply("Done.")
	return given
}

// rewind goes back to before one of the prompts in the context, the last being 1. It writes nothing.
func (c *conversation) rewind(prompts int) bool {
	for i, r := range slices.Backward(c.context) {
		if r.isPrompt {
			prompts--
		}
		if prompts == 0 {
			c.context = c.context[:i]
			c.last = ""
			if i > 0 {
				c.last = c.context[i-1].uuid
			}
			return true
		}
	}
	return false
}

func (c *conversation) clear() *conversation {
	c.fire(Event{Name: "SessionEnd", Reason: "clear"})
	heir := c.begin("shop", "")
	heir.cwd = c.cwd
	heir.path = filepath.Join(filepath.Dir(c.path), heir.id+".jsonl")
	heir.oldClient = c.oldClient
	heir.start("clear")
	return heir
}

// fork is --fork-session, which has no file until its first prompt.
func (c *conversation) fork(project string) *conversation {
	fork := c.begin(project, "fork")
	fork.unfiled = slices.Clone(c.context)
	return fork
}

// move files the transcript under another folder, as EnterWorktree does.
func (c *conversation) move(project string) {
	c.cwd = c.folder(project)
	moved := filepath.Join(transcript.ProjectsDir(c.dirs.Claude), transcript.FolderName(c.cwd), c.id+".jsonl")
	must(c.T, os.MkdirAll(filepath.Dir(moved), 0o700))
	must(c.T, os.Rename(c.path, moved))
	c.path = moved
}

// has is all the text that the model has.
func (c *conversation) has() (text string) {
	for _, r := range c.context {
		text += r.text + "\n"
	}
	return text
}

// with opens the session as a command would.
func (c *conversation) with(use func(*Session)) {
	c.Helper()
	w := c.workspace(c.cwd)
	defer w.Store.Close()
	s, err := w.Open(c.path, nil)
	must(c.T, err)
	use(s)
}

func (c *conversation) tag(kind tags.Kind, id string) {
	c.Helper()
	c.mark(Edit{Kind: kind}, id)
}

func (c *conversation) mark(edit Edit, id string) {
	c.Helper()
	c.with(func(s *Session) {
		row, err := s.Row(id)
		must(c.T, err)
		must(c.T, s.Mark(edit, row))
	})
}

func (c *conversation) pin(text string, forProject bool) (id string) {
	c.with(func(s *Session) {
		var err error
		id, _, err = s.AddPin(text, forProject)
		must(c.T, err)
	})
	return id
}

func (c *conversation) save(goal string) {
	c.with(func(s *Session) {
		snap := &snapshot.Snapshot{}
		snap.Add(snapshot.Goal, goal)
		must(c.T, s.Shelf().Save(snap, c.id, c.now()))
	})
}

// lastPrompt is the id of the row of the user's last prompt.
func (c *conversation) lastPrompt() string {
	for _, r := range slices.Backward(c.context) {
		if r.isPrompt {
			return transcript.NewID(r.uuid, 0)
		}
	}
	return ""
}

func (m *machine) times(want int, text string, parts ...string) {
	m.Helper()
	for _, part := range parts {
		if got := strings.Count(text, part); got != want {
			m.Errorf("%q is there %d times, want %d:\n%s", part, got, want, text)
		}
	}
}

func (m *machine) once(text string, parts ...string) {
	m.Helper()
	m.times(1, text, parts...)
}

func (m *machine) never(text string, parts ...string) {
	m.Helper()
	m.times(0, text, parts...)
}
