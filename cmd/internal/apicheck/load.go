package main

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// load compiles the module in a folder, and returns the packages that another module can import.
func load(folder string) ([]*types.Package, error) {
	list := exec.Command("go", "list", "-export", "-deps", "-f", "{{.ImportPath}}\t{{.Name}}\t{{.DepOnly}}\t{{.Export}}", "./...")
	list.Dir = folder
	list.Stderr = os.Stderr
	output, err := list.Output()
	if err != nil {
		return nil, fmt.Errorf("compiling %s: %w", folder, err)
	}
	compiled := map[string]string{}
	var public []string
	for line := range strings.Lines(string(output)) {
		fields := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		path, name, isDependency := fields[0], fields[1], fields[2] == "true"
		compiled[path] = fields[3]
		if !isDependency && name != "main" && !isInternal(path) {
			public = append(public, path)
		}
	}
	reader := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(compiled[path])
	})
	var packages []*types.Package
	for _, path := range slices.Sorted(slices.Values(public)) {
		imported, err := reader.Import(path)
		if err != nil {
			return nil, err
		}
		packages = append(packages, imported)
	}
	return packages, nil
}

func isInternal(path string) bool { return slices.Contains(strings.Split(path, "/"), "internal") }
