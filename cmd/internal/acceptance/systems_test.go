package acceptance

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"clamp/transcript"
	"clamp/transcript/fake"
)

// The tests here need no shell, tmux or git, so that they run on any system, and under wine.

type startEvent struct {
	Name       string `json:"hook_event_name"`
	Source     string `json:"source,omitempty"`
	Session    string `json:"session_id"`
	Transcript string `json:"transcript_path"`
	Cwd        string `json:"cwd"`
}

// runInstalled runs an event's hooks as settings.json gives them, and joins what they print.
func (r *rig) runInstalled(event startEvent) string {
	r.Helper()
	var settings struct {
		Hooks map[string][]struct {
			Matcher string
			Hooks   []struct {
				Command string
				Args    []string
			}
		}
	}
	data, err := os.ReadFile(filepath.Join(r.config, "settings.json"))
	must(r, err)
	must(r, json.Unmarshal(data, &settings))
	input, err := json.Marshal(event)
	must(r, err)
	printed := ""
	for _, group := range settings.Hooks[event.Name] {
		if !strings.Contains(group.Matcher, event.Source) && group.Matcher != "" {
			continue
		}
		for _, hook := range group.Hooks {
			command := r.command(hook.Command, hook.Args...)
			command.Stdin = strings.NewReader(string(input))
			out, err := command.Output()
			must(r, err)
			printed += string(out)
		}
	}
	return printed
}

// recordedAs is a folder as a client may record it: from VS Code on Windows, and from Finder's name on macOS.
func recordedAs(folder string) string {
	switch runtime.GOOS {
	case "windows":
		return strings.ToLower(folder[:1]) + folder[1:]
	case "darwin":
		return strings.ReplaceAll(folder, "e\u0301", "\u00e9")
	}
	return folder
}

func TestSystemFromInstallToUninstall(t *testing.T) {
	r := newRig(t)
	r.project = filepath.Join(r.root, "Jo's cafe\u0301")
	r.write(filepath.Join(r.project, ".git", "HEAD"), "")
	r.write(filepath.Join(r.project, "web", "index.html"), "")
	settings := filepath.Join(r.config, "settings.json")
	const before = "{\r\n  \"model\": \"opus\"\r\n}\r\n"
	r.write(settings, before)
	r.clamp("install", "--yes")

	cwd := recordedAs(r.project)
	path := filepath.Join(transcript.ProjectsDir(r.config), transcript.FolderName(cwd), "one.jsonl")
	var lines strings.Builder
	s := fake.New(&lines, "one", cwd, time.Now().Add(-time.Hour))
	s.Prompt("Store prices as whole cents in ledger_v2.")
	s.Use(fake.Call{Tool: "Edit", Input: []string{"file_path", filepath.Join(cwd, "tax.go")}, Output: "Edited."})
	s.Reply("The Zanzibar rate is now rounded last.")
	r.write(path, lines.String())
	r.project = filepath.Join(r.project, "web") // the user works in a subfolder
	r.clamp("pin", "--project", "Never force-push.")

	event := startEvent{Name: "SessionStart", Source: "compact", Session: "one", Transcript: path, Cwd: cwd}
	r.contains(r.runInstalled(event), "Never force-push.", "whole cents in ledger_v2", "tax.go")
	r.contains(r.clamp("search", "zanzibar"), "rounded last")
	_, report, _ := r.try("", "doctor")
	r.contains(report, "restored a test pin")

	held, err := os.Open(settings)
	must(t, err)
	defer held.Close()
	time.AfterFunc(time.Second, func() { _ = held.Close() })
	r.clamp("uninstall", "--yes")
	if after, _ := os.ReadFile(settings); string(after) != before {
		t.Errorf("uninstall left %q", after)
	}
}
