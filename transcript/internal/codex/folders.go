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
	"clamp/transcript/parallel"
)

// The rollouts of all projects lie together: in sessions/YYYY/MM/DD, and in archived_sessions.
var rolloutFolders = []string{"sessions", "archived_sessions"}

// homeBeside is Codex's folder. It is "" unless claudeDir is this user's own,
// so that a caller who names some other folder gets only what is in that one.
func homeBeside(claudeDir string) string {
	user, _ := os.UserHomeDir() // without it, only the variables count
	own, _ := filepath.Abs(cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(user, ".claude")))
	if own != filepath.Clean(claudeDir) || user+os.Getenv("CODEX_HOME") == "" {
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

// rollout is a file of which only the name has been read.
type rollout struct {
	name
	path string
}

func rolloutsIn(home string) (found []rollout) {
	const dateDepth = 3
	if home == "" {
		return nil
	}
	for _, folder := range rolloutFolders {
		found = addRollouts(found, filepath.Join(home, folder), dateDepth)
	}
	return found
}

func addRollouts(found []rollout, folder string, depth int) []rollout {
	for _, entry := range disk.NamesIn(folder) {
		path := folder + string(filepath.Separator) + entry
		if n, named := nameOf(entry); named {
			found = append(found, rollout{name: n, path: path})
		} else if depth > 0 {
			found = addRollouts(found, path, depth-1)
		}
	}
	return found
}

// rolloutsNear lists those that could be related to the one at path.
func rolloutsNear(path string) []rollout {
	if home := homeOf(path); home != "" {
		return rolloutsIn(home)
	}
	return addRollouts(nil, filepath.Dir(path), 0)
}

// supersedes compares two files of one session. A rewind's is newer, and the client's ids sort by time.
// Where both forms of a file exist, the client is still packing or unpacking it.
func (r rollout) supersedes(other rollout) bool {
	return cmp.Or(cmp.Compare(r.rewind(), other.rewind()), cmp.Compare(r.began, other.began), cmp.Compare(len(other.path), len(r.path))) > 0
}

func (r rollout) rewind() string { return strings.TrimPrefix(r.thread, r.session) }

// onePerSession keeps the file in which each session goes on.
func onePerSession(all []rollout) (kept []rollout) {
	places := make(map[string]int, len(all))
	for _, r := range all {
		if place, seen := places[r.session]; !seen {
			places[r.session] = len(kept)
			kept = append(kept, r)
		} else if r.supersedes(kept[place]) {
			kept[place] = r
		}
	}
	return kept
}

func headsOf(all []rollout) []head {
	read := make([]head, len(all))
	parallel.Each(len(all), func(i int) { read[i] = headOf(all[i].path) })
	return read
}

// Sessions implements row.Client.
func (Client) Sessions(claudeDir string) row.Listing {
	list := sync.OnceValue(func() []rollout { return onePerSession(rolloutsIn(homeBeside(claudeDir))) })
	byFolder := sync.OnceValue(func() map[string][]string {
		paths := map[string][]string{}
		for i, h := range headsOf(list()) {
			if !h.isSubagent {
				paths[h.cwd] = append(paths[h.cwd], list()[i].path)
			}
		}
		return paths
	})
	return func(scope row.Scope) (found []disk.Entry) {
		if scope.Any && scope.Has == nil && len(list()) > 0 {
			return entriesAt(list()[0].path)
		}
		for cwd, paths := range byFolder() {
			if scope.Has == nil || (cwd != "" && scope.Has(cwd)) {
				found = append(found, entriesAt(paths...)...)
			}
		}
		return found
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
	own := slices.DeleteFunc(rolloutsIn(homeBeside(claudeDir)), func(r rollout) bool { return r.session != id })
	if len(own) == 0 {
		return disk.Entry{}, false
	}
	return disk.Stat(onePerSession(own)[0].path)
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
	isWanted := func(r rollout) bool { return r.thread == thread && filepath.Base(r.path) != filepath.Base(path) }
	candidates := addRollouts(nil, filepath.Dir(path), 0) // it is mostly of the same day
	if !slices.ContainsFunc(candidates, isWanted) {
		candidates = rolloutsNear(path)
	}
	i := slices.IndexFunc(candidates, isWanted)
	if i < 0 {
		return ""
	}
	threads.Store(key, candidates[i].path)
	return candidates[i].path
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
