package claude

import (
	"runtime"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"clamp/transcript/internal/disk"
)

// longestFolderName is where a folder's name is cut, and a hash added.
const longestFolderName = 200

// FolderName is the name that Claude Code gives a project's folder. It cannot be reversed.
func FolderName(project string) string {
	var name []byte
	var hash int32
	for _, unit := range utf16.Encode([]rune(project)) {
		hash = 31*hash + int32(unit)
		if (unit >= '0' && unit <= '9') || (unit >= 'a' && unit <= 'z') || (unit >= 'A' && unit <= 'Z') {
			name = append(name, byte(unit))
		} else {
			name = append(name, '-')
		}
	}
	if len(name) <= longestFolderName {
		return string(name)
	}
	return string(name[:longestFolderName]) + "-" + strconv.FormatInt(max(int64(hash), -int64(hash)), 36)
}

// folderNames are the names that some directories' sessions may be filed under.
type folderNames struct {
	system disk.System
	names  []string
}

func folderNamesHere(dirs ...string) folderNames {
	return folderNamesOf(disk.System(runtime.GOOS), dirs...)
}

func folderNamesOf(system disk.System, dirs ...string) folderNames {
	f := folderNames{system: system}
	for _, dir := range dirs {
		for _, spelling := range system.Spellings(dir) {
			f.names = append(f.names, f.folded(FolderName(spelling)))
		}
	}
	return f
}

func (f folderNames) folded(name string) string {
	if f.system.IgnoresCase() {
		return strings.ToLower(name)
	}
	return name
}

func (f folderNames) has(folder string) bool { return slices.Contains(f.names, f.folded(folder)) }

// mayBeAbove reports whether a folder's name starts like one of these.
func (f folderNames) mayBeAbove(folder string) bool {
	folder = f.folded(folder)
	return slices.ContainsFunc(f.names, func(top string) bool {
		return strings.HasPrefix(folder, top[:min(len(top), longestFolderName)])
	})
}
