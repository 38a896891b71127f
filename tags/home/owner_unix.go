//go:build unix

package home

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner matters under sudo. Anyone else may lack the right, and owns the file anyway.
func keepOwner(file *os.File, like fs.FileInfo) {
	if stat, ok := like.Sys().(*syscall.Stat_t); ok {
		_ = file.Chown(int(stat.Uid), int(stat.Gid))
	}
}
