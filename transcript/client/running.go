// Package client reads what Claude Code keeps beside its transcripts: which
// sessions are running, its settings, and from those, when it will compact.
package client

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"

	"github.com/go-json-experiment/json"
)

// Process is a running Claude Code, as it describes itself.
type Process struct {
	PID     int    `json:"pid"`
	Session string `json:"sessionId"`
	Cwd     string `json:"cwd"`
	Started string `json:"procStart"`
	Tmux    string `json:"tmux"`
	Status  string `json:"status"`
}

// Running lists the clients that are alive. A killed one leaves its file behind.
func Running(claudeDir string) (running []Process) {
	dir := filepath.Join(claudeDir, "sessions")
	entries, _ := os.ReadDir(dir) // older clients have no such folder
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".json" {
			continue
		}
		var p Process
		data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err == nil && json.Unmarshal(data, &p) == nil && p.alive() {
			running = append(running, p)
		}
	}
	return running
}

// Fields of /proc/PID/stat, counted from the one after the command's name.
const (
	statParent  = 1
	statStarted = 19
)

func stat(pid, field int) string {
	data, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat") // no file means no process
	text := string(data)
	if fields := strings.Fields(text[strings.LastIndexByte(text, ')')+1:]); field < len(fields) {
		return fields[field]
	}
	return ""
}

func (p Process) alive() bool {
	if runtime.GOOS == "linux" {
		// The start time tells the client from a later process with its number.
		started := stat(p.PID, statStarted)
		return started != "" && (p.Started == "" || p.Started == started)
	}
	process, err := os.FindProcess(p.PID)
	return p.PID > 0 && err == nil && (runtime.GOOS == "windows" || process.Signal(syscall.Signal(0)) == nil)
}

// InPane reports whether the client runs in a tmux pane. Pane ids repeat across
// tmux servers, so the pane's own process must also be an ancestor.
func (p Process) InPane(id string, panePID int) bool {
	if p.Tmux != "" && !strings.HasSuffix(p.Tmux, "."+id) {
		return false
	}
	const deepest = 16
	for pid, depth := p.PID, 0; pid > 1 && depth < deepest; pid, depth = parentOf(pid), depth+1 {
		if pid == panePID {
			return true
		}
	}
	return false
}

func parentOf(pid int) int {
	text := stat(pid, statParent)
	if runtime.GOOS != "linux" {
		out, _ := exec.Command("ps", "-o", "ppid=", "-p", strconv.Itoa(pid)).Output()
		text = strings.TrimSpace(string(out))
	}
	parent, _ := strconv.Atoi(text) // 0 ends the walk
	return parent
}
