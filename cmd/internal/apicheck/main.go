// Command apicheck compares this module's exported names with those of its releases.
//
//	apicheck LIST NOW RELEASE...
//
// NOW and each RELEASE are folders that hold the module, the newest release last.
// It fails if a released name is gone or changed, or if LIST does not explain a new one.
// apidiff is not used, because it does not follow an alias into an internal package.
package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

func main() {
	if len(os.Args) < 4 {
		fmt.Fprintln(os.Stderr, "usage: apicheck LIST NOW RELEASE...")
		os.Exit(2)
	}
	err := check(os.Args[1], os.Args[2], os.Args[3:])
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func check(listPath, nowFolder string, releaseFolders []string) error {
	list, err := os.ReadFile(listPath)
	if err != nil {
		return err
	}
	packages, err := load(nowFolder)
	if err != nil {
		return err
	}
	var faults []string
	var released, now surface
	for _, folder := range releaseFolders {
		old, err := load(folder)
		if err != nil {
			return err
		}
		released = describe(old, nil)
		now = describe(packages, released)
		for _, fault := range breaks(released, now) {
			faults = append(faults, "breaks "+filepath.Base(folder)+": "+fault)
		}
	}
	for _, fault := range unexplained(released, now, string(list)) {
		faults = append(faults, listPath+": "+fault)
	}
	if len(faults) > 0 {
		return errors.New(strings.Join(faults, "\n"))
	}
	return nil
}

// breaks lists what would stop a program that was written against a release.
func breaks(released, now surface) []string {
	var faults []string
	for _, name := range slices.Sorted(maps.Keys(released)) {
		before := released[name]
		after, found := now[name]
		switch {
		case !found:
			faults = append(faults, name+" is gone")
		case after.form != before.form:
			faults = append(faults, fmt.Sprintf("%s was %q, and is now %q", name, before.form, after.form))
		case before.ability != "" && after.ability != before.ability:
			faults = append(faults, name+" is no longer "+before.ability)
		}
	}
	return faults
}

// unexplained holds the new names against a list, whose lines are "NAME...: reason".
func unexplained(released, now surface, list string) []string {
	added := maps.Clone(now)
	maps.DeleteFunc(added, func(name string, _ entry) bool { return released[name].form != "" })
	var faults []string
	for line := range strings.Lines(list) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		names, reason, _ := strings.Cut(line, ":")
		for name := range strings.FieldsSeq(names) {
			if added[name].form == "" {
				faults = append(faults, name+" is listed, but is not new")
			} else if strings.TrimSpace(reason) == "" {
				faults = append(faults, name+" has no reason")
			}
			delete(added, name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(added)) {
		faults = append(faults, name+" is new: unexport it, or list it with a reason")
	}
	return faults
}
