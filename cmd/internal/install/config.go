package install

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"clamp/tags/home"
)

const pruneKey = "prune"

// config is config.json as a tree that keeps the user's comments and spacing.
type config struct {
	path   string
	before content
	root   hujson.Value
}

func openConfig(dirs home.Dirs) (*config, error) {
	if _, err := dirs.Config(); err != nil {
		return nil, fmt.Errorf("%w. Correct it, and try again", err)
	}
	c := &config{path: dirs.File("config.json")}
	var err error
	c.before, err = read(c.path)
	if err != nil {
		return nil, err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), c.before)
	if err != nil {
		return nil, err
	}
	if len(bytes.TrimSpace(text)) == 0 {
		text = []byte("{\n}")
	}
	if !bytes.HasSuffix(text, []byte("\n")) {
		text = append(text, '\n') // a comment must end in one
	}
	c.root, err = hujson.Parse(text)
	return c, err
}

// pruneSetting is nil if the file does not have it.
func (c *config) pruneSetting() *hujson.Value {
	for _, it := range itemsOf(&c.root) {
		if strings.EqualFold(it.name(), pruneKey) {
			return it.value
		}
	}
	return nil
}

// PruneIsDecided reports whether the user has switched pruning off, or has it on and working.
func PruneIsDecided(dirs home.Dirs) bool {
	c, err := openConfig(dirs)
	if err != nil {
		return true // it could not be switched on
	}
	setting := c.pruneSetting()
	return setting != nil && (setting.Value.Kind() == 'f' || InspectPlugin(dirs, "").Installed)
}

// planPrune plans to set "prune" to true.
func (p *Plan) planPrune() error {
	c, err := openConfig(p.scope.Dirs)
	if err != nil {
		return err
	}
	switch setting := c.pruneSetting(); {
	case setting == nil:
		c.addPrune()
	case setting.Value.Kind() == 't':
		return nil
	default:
		setting.Value = hujson.Bool(true)
	}
	p.change(c.path, c.before, c.root.Pack())
	return nil
}

// addPrune puts the setting first, so that every comment stays on its line.
func (c *config) addPrune() {
	space := "\n  "
	if bytes.Contains(c.root.Pack(), []byte("\r\n")) {
		space = "\r\n  "
	}
	object := c.root.Value.(*hujson.Object)
	object.Members = slices.Insert(object.Members, 0, hujson.ObjectMember{
		Name:  hujson.Value{BeforeExtra: hujson.Extra(space), Value: hujson.String(pruneKey)},
		Value: hujson.Value{BeforeExtra: hujson.Extra(" "), Value: hujson.Bool(true)},
	})
}
