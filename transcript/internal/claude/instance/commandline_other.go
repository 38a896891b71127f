//go:build !darwin

package instance

import (
	"os"
	"strconv"
	"strings"
)

// commandLine is a process's arguments, or nil, as always on Windows.
func commandLine(pid int) []string {
	data, err := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/cmdline")
	if err != nil {
		return nil
	}
	return strings.Split(strings.TrimSuffix(string(data), "\x00"), "\x00")
}
