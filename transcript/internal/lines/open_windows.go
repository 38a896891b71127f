package lines

import (
	"os"

	"golang.org/x/sys/windows"
)

// openShared lets the client move or delete a transcript while clamp reads it, which os.Open does not.
func openShared(path string) (*os.File, error) {
	const sharing = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return nil, err
	}
	handle, err := windows.CreateFile(name, windows.GENERIC_READ, sharing, nil, windows.OPEN_EXISTING, 0, 0)
	if err != nil {
		return os.Open(path) // it also opens a very long path, and names the path in its error
	}
	return os.NewFile(uintptr(handle), path), nil
}
