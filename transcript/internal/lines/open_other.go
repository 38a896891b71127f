//go:build !windows

package lines

import "os"

func openShared(path string) (*os.File, error) { return os.Open(path) }
