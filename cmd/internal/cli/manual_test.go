package cli

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"clamp/tags/home"
)

const repository = "../../.."

var (
	codeBlock    = regexp.MustCompile("(?s)```.*?```")
	linkTarget   = regexp.MustCompile(`\]\(([^)]+)\)`)
	heading      = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchors = regexp.MustCompile(`[^a-z0-9 _-]`)
	longFlag     = regexp.MustCompile(`--([a-z-]+)`)
	synopsisLine = regexp.MustCompile(`(?m)^clamp ([a-z|-]*)(.*)$`)
)

func readPage(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Error(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// anchorsOf names a page's headings as GitHub does.
func anchorsOf(page string) (anchors []string) {
	for _, found := range heading.FindAllStringSubmatch(codeBlock.ReplaceAllString(page, ""), -1) {
		words := notInAnchors.ReplaceAllString(strings.ToLower(found[1]), "")
		anchors = append(anchors, strings.ReplaceAll(words, " ", "-"))
	}
	return anchors
}

func TestManualLinksResolve(t *testing.T) {
	readme := filepath.Join(repository, "README.md")
	pages, _ := filepath.Glob(filepath.Join(repository, "docs", "*.md"))
	for _, page := range pages {
		if name := filepath.Base(page); !strings.Contains(readPage(t, readme), "(docs/"+name+")") {
			t.Errorf("the README does not list %s", name)
		}
	}
	for _, page := range append(pages, readme) {
		prose := codeBlock.ReplaceAllString(readPage(t, page), "")
		for _, link := range linkTarget.FindAllStringSubmatch(prose, -1) {
			if strings.HasPrefix(link[1], "https://") {
				continue
			}
			file, anchor, hasAnchor := strings.Cut(link[1], "#")
			target := page
			if file != "" {
				target = filepath.Join(filepath.Dir(page), file)
			}
			text := readPage(t, target)
			if hasAnchor && !slices.Contains(anchorsOf(text), anchor) {
				t.Errorf("%s links to %s, which is no heading", filepath.Base(page), link[1])
			}
		}
	}
}

// synopsis is the flags that the manual gives for each command. The app's name is "".
func synopsis(t *testing.T) map[string][]string {
	t.Helper()
	block := codeBlock.FindString(readPage(t, filepath.Join(repository, "docs", "commands.md")))
	listed := map[string][]string{}
	for _, line := range synopsisLine.FindAllStringSubmatch(block, -1) {
		var flags []string
		for _, found := range longFlag.FindAllStringSubmatch(line[2], -1) {
			flags = append(flags, found[1])
		}
		slices.Sort(flags)
		for name := range strings.SplitSeq(line[1], "|") {
			listed[name] = flags
		}
	}
	return listed
}

// ownFlags leaves out those that the manual explains once for all commands.
func ownFlags(c command) (names []string) {
	f, _ := c.flags()
	f.VisitAll(func(flag *pflag.Flag) {
		isCommon := flag.Name == "help" || (flag.Name == "session" && c.name != "")
		if !isCommon && !flag.Hidden {
			names = append(names, flag.Name)
		}
	})
	slices.Sort(names)
	return names
}

func TestManualHasEachCommandWithItsFlags(t *testing.T) {
	listed := synopsis(t)
	for _, c := range append(commands(), app()) {
		flags, found := listed[c.name]
		if !found {
			t.Errorf("the manual lacks the command %q", c.name)
		} else if want := ownFlags(c); !slices.Equal(flags, want) {
			t.Errorf("the manual gives clamp %s the flags %v, and it has %v", c.name, flags, want)
		}
	}
	for name := range listed {
		if _, _, err := pick(strings.Fields(name)); err != nil {
			t.Errorf("in the manual: %v", err)
		}
	}
}

func TestManualHasEachSetting(t *testing.T) {
	page := readPage(t, filepath.Join(repository, "docs", "commands.md"))
	for field := range reflect.TypeFor[home.Config]().Fields() {
		if key := field.Tag.Get("json"); !strings.Contains(page, "\n| `"+key+"` |") {
			t.Errorf("the manual's table of settings lacks %s", key)
		}
	}
}
