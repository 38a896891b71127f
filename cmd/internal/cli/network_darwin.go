package cli

import "golang.org/x/sys/unix"

// onNetwork reports whether a folder is on a network file system.
func onNetwork(dir string) bool {
	var info unix.Statfs_t
	err := unix.Statfs(dir, &info)
	return err == nil && info.Flags&unix.MNT_LOCAL == 0
}
