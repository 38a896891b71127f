package codex

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"clamp/transcript/internal/disk"
	"clamp/transcript/internal/lines"
	"clamp/transcript/internal/row"
)

func ownClaudeDir() string {
	user, _ := os.UserHomeDir() // without it, only the variable counts
	dir, _ := filepath.Abs(cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), os.Getenv("CLAMP_CLAUDE_DIR"), filepath.Join(user, ".claude")))
	return dir
}

// homeBeside is Codex's folder. It is "" unless claudeDir is this user's own,
// so that a caller who names some other folder gets only what is in that one.
func homeBeside(claudeDir string) string {
	user, _ := os.UserHomeDir()
	if ownClaudeDir() != filepath.Clean(claudeDir) || user+os.Getenv("CODEX_HOME") == "" {
		return ""
	}
	home, _ := filepath.Abs(cmp.Or(os.Getenv("CODEX_HOME"), filepath.Join(user, ".codex")))
	return home
}

// homeOf is the folder of Codex's that a rollout lies in, or "" for a copy elsewhere.
func homeOf(path string) string {
	path, _ = filepath.Abs(path)
	for _, dir := range disk.Ancestors(filepath.Dir(path)) {
		if slices.Contains(rolloutFolders, filepath.Base(dir)) {
			return filepath.Dir(dir)
		}
	}
	return ""
}

// rolloutsNear lists those that could be related to the one at path.
func rolloutsNear(path string, wanted filter) listing {
	if home := homeOf(path); home != "" {
		return rolloutsIn(home, wanted)
	}
	return rolloutsBeside(path)
}

// supersedes compares two files of one session. A rewind's is newer, and the client's ids sort by time.
// Where both forms of a file exist, the client is still packing or unpacking it.
func (r *rollout) supersedes(other *rollout) bool {
	return cmp.Or(cmp.Compare(r.rewind(), other.rewind()), cmp.Compare(r.began, other.began), cmp.Compare(len(other.file), len(r.file))) > 0
}

func (n name) rewind() string { return strings.TrimPrefix(n.thread, n.session) }

func (l listing) of(session string) listing {
	return slices.DeleteFunc(l, func(r *rollout) bool { return r.session != session })
}

// liveFiles are the files in which some sessions go on, by their ids.
func (l listing) liveFiles() map[string]*rollout {
	live := map[string]*rollout{}
	for _, r := range l {
		if live[r.session] == nil || r.supersedes(live[r.session]) {
			live[r.session] = r
		}
	}
	return live
}

// Sessions implements row.Client.
func (Client) Sessions(claudeDir string) row.Listing {
	home := homeBeside(claudeDir)
	return func(scope row.Scope) (found []disk.Entry) {
		has := inScope(scope)
		wanted := inProjects(has)
		if scope.Any && scope.Has == nil {
			wanted = firstOnly()
		}
		var sessions listing
		rolloutsIn(home, wanted).readHeads(func(r *rollout) {
			if !r.isSubagent && has(r.cwd) {
				sessions = append(sessions, r)
			}
		})
		for _, r := range sessions.liveFiles() {
			found = append(found, entriesAt(r.path())...)
			if scope.Any && found != nil {
				break
			}
		}
		return found
	}
}

// inScope asks about each folder once.
func inScope(scope row.Scope) func(cwd string) bool {
	answers := map[string]bool{}
	return func(cwd string) bool {
		answer, known := answers[cwd]
		if !known {
			answer = scope.Has == nil || (cwd != "" && scope.Has(cwd))
			answers[cwd] = answer
		}
		return answer
	}
}

// firstOnly wants one folder that has a session, whose line ends with no parent.
func firstOnly() filter {
	found := false
	return func(f *folder) bool {
		isFirst := !found && strings.Contains(f.unparsed, "\t\n")
		found = found || isFirst
		return isFirst
	}
}

func entriesAt(paths ...string) (entries []disk.Entry) {
	for _, path := range paths {
		if entry, found := disk.Stat(path); found {
			entries = append(entries, entry)
		}
	}
	return entries
}

// Session implements row.Client.
func (Client) Session(claudeDir, id string) (disk.Entry, bool) {
	live := rolloutsIn(homeBeside(claudeDir), naming(id)).of(id).liveFiles()[id]
	if live == nil {
		return disk.Entry{}, false
	}
	return disk.Stat(live.path())
}

// Project implements row.Client. The first folder that a fork names is its parent's, so it goes by the file's own record.
func (Client) Project(path, cwd string) string { return disk.Resolved(cmp.Or(headOf(path).cwd, cwd)) }

// threads remembers where the rollouts are that others continue.
var threads sync.Map

// findThread is the path of the rollout that the one at path continues, or "".
func findThread(path, thread string) string {
	key := [2]string{path, thread}
	if known, found := threads.Load(key); found && entriesAt(known.(string)) != nil {
		return known.(string)
	}
	isWanted := func(r *rollout) bool { return r.thread == thread && r.file != filepath.Base(path) }
	candidates := rolloutsBeside(path) // it is mostly of the same day
	if !slices.ContainsFunc(candidates, isWanted) {
		candidates = rolloutsNear(path, naming(thread))
	}
	i := slices.IndexFunc(candidates, isWanted)
	if i < 0 {
		return ""
	}
	threads.Store(key, candidates[i].path())
	return candidates[i].path()
}

// Replaced reports whether the session has gone on in another file since a time.
// A rewind's file is in the folder of the first, or in that of its own day.
func (Client) Replaced(path string, since time.Time) bool {
	own, named := nameOf(path)
	if !named {
		return false
	}
	today := filepath.Join(homeOf(path), "sessions", filepath.FromSlash(time.Now().Format("2006/01/02/")), "any")
	return slices.ContainsFunc(append(rolloutsBeside(path), rolloutsBeside(today)...), func(r *rollout) bool {
		if r.session != own.session || r.rewind() <= own.rewind() {
			return false
		}
		file, found := disk.Stat(r.path())
		return found && file.Modified.After(since)
	})
}

// ForkOf implements row.Extras.
func (Client) ForkOf(path string) (parent string, at time.Time, known bool) {
	m := metaOf(path)
	return m.forkedFrom, m.began, true
}

// titles is the latest session_index.jsonl that was read. The home asks for many sessions' titles in a row.
var titles struct {
	sync.Mutex
	file disk.Entry
	byID map[string]string
}

// StoredTitle implements row.Extras.
func (c Client) StoredTitle(path string) string {
	home := homeOf(path)
	entry, found := disk.Stat(filepath.Join(home, "session_index.jsonl"))
	if home == "" || !found {
		return ""
	}
	titles.Lock()
	defer titles.Unlock()
	if titles.file != entry {
		titles.file = entry
		titles.byID = readTitles(entry.Path)
	}
	return titles.byID[c.SessionID(path)]
}

func readTitles(path string) map[string]string {
	byID := map[string]string{}
	file, err := lines.Open(path)
	if err != nil {
		return byID
	}
	defer file.Close()
	for _, line := range lines.Forward(file, 0, file.Size) {
		byID[cursorAt(line).Field("id")] = cursorAt(line).Field("thread_name")
	}
	return byID
}
