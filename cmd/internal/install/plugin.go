package install

import (
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"clamp/tags/home"
	"clamp/transcript"
)

//go:embed plugin/mod.js
var modTemplate string

// FirstWithPlugin is the first Claude Code that the plugin was tested with.
const FirstWithPlugin = "2.1.358"

const (
	manifest = `{"name":"clamp","version":"1.0.0","description":"Carries out clamp's DROPs and prunes at a compaction."}` + "\n"
	modules  = `{"modules":["./mod.js"]}` + "\n"
)

func modPath(dirs home.Dirs) string { return filepath.Join(dirs.Plugin(), "hooks", "mod.js") }

// mod is the plugin's code, sealed as /clamp-save is.
func mod(dirs home.Dirs, binary string) content {
	text := strings.NewReplacer(`"{{clamp}}"`, quoted(binary), `"{{folder}}"`, quoted(dirs.Claude)).Replace(lineFeeds(modTemplate))
	return content(text + "// " + sealPrefix + transcript.NewID(text+"// ", 0) + "\n")
}

// PluginState is what is in the plugin's folder.
type PluginState struct {
	Installed bool
	Edited    bool
	Current   bool // it is what Install would write for the binary
}

// InspectPlugin reads the plugin's code.
func InspectPlugin(dirs home.Dirs, binary string) PluginState {
	code, _ := read(modPath(dirs)) // a file that cannot be read is no plugin to the client either
	return PluginState{
		Installed: code != nil,
		Edited:    code != nil && !unedited(code),
		Current:   lineFeeds(string(code)) == string(mod(dirs, filepath.ToSlash(binary))),
	}
}

// planPlugin plans to write the plugin for a binary, or with none to remove it.
func (p *Plan) planPlugin(binary string) error {
	dirs := p.scope.Dirs
	state := InspectPlugin(dirs, binary)
	if state.Edited {
		p.Warnings = append(p.Warnings, modPath(dirs)+" has been edited, so the plugin is left as it is.")
		return nil
	}
	files := []change{
		{path: filepath.Join(dirs.Plugin(), ".claude-plugin", "plugin.json"), after: content(manifest)},
		{path: filepath.Join(dirs.Plugin(), "hooks", "hooks.json"), after: content(modules)},
		{path: modPath(dirs), after: mod(dirs, binary)},
	}
	if !state.Installed && binary == "" {
		return nil
	}
	if _, err := os.Stat(filepath.Join(dirs.Plugin(), "SKILL.md")); err == nil && !state.Installed {
		return fmt.Errorf("%s holds a skill of yours. Give that folder another name, and try again", dirs.Plugin())
	}
	for _, file := range files {
		before, err := read(file.path)
		if err != nil {
			return err
		}
		switch {
		case binary == "":
			p.change(file.path, before, nil)
		case before != nil && !state.Installed && !before.equal(file.after):
			return fmt.Errorf("%s belongs to another plugin. Give its folder another name, and try again", file.path)
		case lineFeeds(string(before)) != string(file.after):
			p.change(file.path, before, file.after)
		}
	}
	return nil
}

// ManagedSettings is the file that makes Claude Code skip a user's mod at a compaction, or "".
func ManagedSettings(policyDir string) string {
	for _, file := range policyFiles(policyDir) {
		if _, err := os.Stat(file); err == nil {
			return file
		}
	}
	return ""
}
