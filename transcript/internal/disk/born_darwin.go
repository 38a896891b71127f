package disk

import (
	"syscall"
	"time"
)

// Born is when a file or folder was made, with its number on the disk. A rename changes neither.
func Born(path string) (at time.Time, number uint64) {
	var info syscall.Stat_t
	if syscall.Stat(path, &info) != nil {
		return time.Time{}, 0
	}
	return time.Unix(info.Birthtimespec.Unix()), info.Ino
}
