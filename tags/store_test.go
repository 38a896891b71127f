package tags

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

var now = time.Date(2030, 1, 2, 3, 4, 5, 0, time.UTC)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openAt(t *testing.T, path string) *Store {
	t.Helper()
	s, err := Open(path, 30*time.Second)
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

// The folder's name would end a file: URI early if it were not escaped.
func tempPath(t *testing.T) string { return filepath.Join(t.TempDir(), "a b#%41", "tags.db") }

func put(t *testing.T, s *Store, session string, all ...Tag) {
	t.Helper()
	must(t, s.Apply(session, Tagged, Change{Put: all}))
}

func listed(t *testing.T, s *Store, session string) []Tag {
	t.Helper()
	all, err := s.List(session, Tagged)
	must(t, err)
	return all
}

func TestATagComesBackAsItWasStored(t *testing.T) {
	path := tempPath(t)
	tag := Tag{"id", Pin, `'); DROP TABLE marks; --`, "日本\n😀", 7, "uuid", "call", "tool", "Bash", "label", "text", "gist", "asked", true, now, "/origin", "live", 12, 1 << 40, "before"}
	put(t, openAt(t, path), "it's", tag)
	again := openAt(t, path)
	if got := listed(t, again, "it's"); !slices.Equal(got, []Tag{tag}) || listed(t, again, "other") != nil {
		t.Errorf("got %+v", got)
	}
	for name, want := range map[string]os.FileMode{path: 0o600, path + "-wal": 0o600, filepath.Dir(path): 0o700} {
		if info, err := os.Stat(name); err != nil || (info.Mode().Perm() != want && runtime.GOOS != "windows") {
			t.Errorf("%s: %v, %v", name, info, err)
		}
	}
}

func TestManyWritersOfANewDatabase(t *testing.T) {
	path := tempPath(t)
	var group sync.WaitGroup
	for i := range 16 {
		group.Go(func() {
			s, err := Open(path, 30*time.Second)
			if err == nil {
				defer s.Close()
				err = s.Apply("s", Tagged, Change{Put: []Tag{{ID: fmt.Sprint(i), Kind: Pin}}})
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if got := len(listed(t, openAt(t, path), "s")); got != 16 {
		t.Errorf("%d of 16 tags are there", got)
	}
}

func TestAStrangeDatabaseIsLeftAlone(t *testing.T) {
	withSQL := func(statement string) func(string) {
		return func(path string) {
			db, err := sql.Open("sqlite", path)
			must(t, err)
			_, err = db.Exec(statement)
			must(t, err)
			must(t, db.Close())
		}
	}
	for want, prepare := range map[string]func(string){
		"is damaged":    func(path string) { must(t, os.WriteFile(path, []byte(strings.Repeat("junk", 500)), 0o600)) },
		"upgrade clamp": withSQL("PRAGMA user_version = 99"),
		"not clamp's":   withSQL("CREATE TABLE theirs (x)"),
	} {
		path := filepath.Join(t.TempDir(), "tags.db")
		prepare(path)
		before, _ := os.ReadFile(path)
		_, err := Open(path, time.Second)
		after, _ := os.ReadFile(path)
		if err == nil || !strings.Contains(err.Error(), want) || string(before) != string(after) {
			t.Errorf("got %v, want %q and an unchanged file", err, want)
		}
	}
}

func TestAFullDatabaseLosesNothingThatWasStored(t *testing.T) {
	s := openAt(t, tempPath(t))
	put(t, s, "s", Tag{ID: "first", Kind: Pin})
	must(t, s.exec("PRAGMA max_page_count = 1"))
	err := s.Apply("s", Tagged, Change{Remove: []string{"first"}, Put: []Tag{{ID: "large", Text: strings.Repeat("x", 1<<20)}}})
	if got := listed(t, s, "s"); err == nil || !strings.Contains(err.Error(), "has room") || len(got) != 1 || got[0].ID != "first" {
		t.Errorf("got %v and %d tags", err, len(got))
	}
}

func TestTrim(t *testing.T) {
	s := openAt(t, tempPath(t))
	recent := filepath.Join(t.TempDir(), "recent.jsonl")
	must(t, os.WriteFile(recent, nil, 0o600))
	must(t, os.Chtimes(recent, now, now))
	for session, age := range map[string]int{"stale": 91, "young": 89, "running": 200, "written to": 200} {
		put(t, s, session, Tag{ID: "x", Kind: Pin})
		_, err := s.Use(session, map[string]string{"written to": recent}[session], now.Add(-time.Duration(age)*day))
		must(t, err)
	}
	must(t, s.Trim(now, func(session string) bool { return session == "running" }))
	counts, err := s.Counts()
	must(t, err)
	if got, want := fmt.Sprint(counts), "map[running:{1 1} written to:{1 1} young:{1 1}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
