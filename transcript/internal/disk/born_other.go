//go:build !linux && !darwin && !windows

package disk

import "time"

// Born is not known on this system.
func Born(string) (at time.Time, number uint64) { return time.Time{}, 0 }
