package install

import (
	"os"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"clamp/tags/home"
)

func TestSwitchingPruneOnKeepsTheRestOfTheConfig(t *testing.T) {
	const commented = "{\n  // for the gauge\n  \"window\": 300000, // tokens\n}\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(commented)
	for before, want := range map[string]string{
		"":                                     "{\n  \"prune\": true\n}\n",
		commented:                              "{\n  \"prune\": true," + commented[1:],
		utf16:                                  "{\n  \"prune\": true," + commented[1:],
		"\ufeff{\r\n  \"bare\": true\r\n}\r\n": "{\r\n  \"prune\": true,\r\n  \"bare\": true\r\n}\r\n",
		`{"Prune": false} // off`:              "{\"Prune\": true} // off\n",
		`{"prune":true}`:                       `{"prune":true}`,
	} {
		dirs := configured(t, before)
		plan, err := Scope{Dirs: dirs}.Install("/bin/clamp", Options{Plugin: true, Prune: true})
		if err == nil {
			_, err = plan.Apply(time.Now())
		}
		after, _ := os.ReadFile(dirs.File("config.json"))
		if config, _ := dirs.Config(); err != nil || string(after) != want || !config.Prune || !PruneIsDecided(dirs) {
			t.Errorf("%q became %q, not %q; %v", before, after, want, err)
		}
	}
}

func TestPruneIsNotSwitchedOnInABrokenConfig(t *testing.T) {
	_, err := Scope{Dirs: configured(t, `{"window": }`)}.Install("/bin/clamp", Options{Plugin: true, Prune: true})
	if err == nil || !strings.Contains(err.Error(), "config.json: line 1") {
		t.Errorf("the error is %v", err)
	}
}

func TestPruneIsOfferedUntilTheUserHasDecided(t *testing.T) {
	for text, want := range map[string]bool{"": false, `{"prune": true}`: false, `{"prune": false}`: true} {
		if PruneIsDecided(configured(t, text)) != want {
			t.Errorf("%q, with no plugin: want %v", text, want)
		}
	}
}

func configured(t *testing.T, text string) home.Dirs {
	t.Helper()
	root := t.TempDir()
	dirs, err := home.Find(func(name string) string { return map[string]string{"CLAUDE_CONFIG_DIR": root}[name] })
	if err == nil && text != "" {
		err = home.WriteFile(dirs.File("config.json"), []byte(text), home.FileMode)
	}
	if err != nil {
		t.Fatal(err)
	}
	return dirs
}
