package disk

import (
	"time"

	"golang.org/x/sys/unix"
)

// Born is when a file or folder was made, with its number on the disk. A rename changes neither.
// The time is zero where the file system does not keep it.
func Born(path string) (at time.Time, number uint64) {
	var info unix.Statx_t
	if unix.Statx(unix.AT_FDCWD, path, 0, unix.STATX_BTIME|unix.STATX_INO, &info) != nil || info.Mask&unix.STATX_BTIME == 0 {
		return time.Time{}, 0
	}
	return time.Unix(info.Btime.Sec, int64(info.Btime.Nsec)), info.Ino
}
