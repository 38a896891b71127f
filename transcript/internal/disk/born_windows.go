package disk

import (
	"os"
	"syscall"
	"time"
)

// Born is when a file or folder was made, which a rename does not change. The number is always 0.
func Born(path string) (at time.Time, number uint64) {
	info, err := os.Stat(path)
	if err != nil {
		return time.Time{}, 0
	}
	attributes, known := info.Sys().(*syscall.Win32FileAttributeData)
	if !known {
		return time.Time{}, 0
	}
	return time.Unix(0, attributes.CreationTime.Nanoseconds()), 0
}
