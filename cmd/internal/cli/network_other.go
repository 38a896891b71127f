//go:build !linux && !darwin && !windows

package cli

// onNetwork cannot tell on this system.
func onNetwork(string) bool { return false }
