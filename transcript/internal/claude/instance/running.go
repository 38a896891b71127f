// Package instance reads what Claude Code keeps beside its transcripts: which
// sessions are running, its settings, and from those, when it will compact.
package instance

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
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
	Job     string `json:"jobId"` // of a session in the background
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
	statParent     = 1
	statForeground = 5
	statStarted    = 19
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
	if p.Job != "" {
		return p.attachedIn(panePID)
	}
	if p.Tmux != "" && !strings.HasSuffix(p.Tmux, "."+id) {
		return false
	}
	const deepest = 16
	pid := p.PID
	for depth := 0; pid > 1 && depth < deepest; depth++ {
		if pid == panePID {
			return true
		}
		pid = relatedProcess(pid, statParent, "ppid=")
	}
	return false
}

// attachedIn reports whether a pane runs "claude attach" for a background session.
// That process takes another command line when the user leaves the session.
func (p Process) attachedIn(panePID int) bool {
	args := commandLine(relatedProcess(panePID, statForeground, "tpgid="))
	i := slices.Index(args, "attach")
	if i < 0 || i+1 == len(args) {
		return false
	}
	return args[i+1] == p.Job || args[i+1] == p.Session
}

// relatedProcess reads a process id from a field of stat, or else a column of ps. It is 0 if there is none.
func relatedProcess(pid, field int, column string) int {
	text := stat(pid, field)
	if runtime.GOOS != "linux" {
		out, _ := exec.Command("ps", "-o", column, "-p", strconv.Itoa(pid)).Output()
		text = strings.TrimSpace(string(out))
	}
	related, _ := strconv.Atoi(text)
	return related
}
