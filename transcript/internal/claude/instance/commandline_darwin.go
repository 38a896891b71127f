package instance

import (
	"encoding/binary"
	"strings"

	"golang.org/x/sys/unix"
)

// commandLine is a process's arguments, or nil. Starting ps would slow every hook.
func commandLine(pid int) []string {
	// The count of arguments, then the program's path, the arguments and the environment.
	const countSize = 4
	data, err := unix.SysctlRaw("kern.procargs2", pid)
	if err != nil || len(data) < countSize {
		return nil
	}
	count := int(binary.NativeEndian.Uint32(data))
	_, padded, _ := strings.Cut(string(data[countSize:]), "\x00")
	words := strings.Split(strings.TrimLeft(padded, "\x00"), "\x00")
	return words[:min(count, len(words))]
}
