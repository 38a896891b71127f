package catalog

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"clamp/transcript/internal/clients"
	"clamp/transcript/internal/disk"
	"clamp/transcript/internal/lines"
	"clamp/transcript/plain"
)

// ProjectKey names the project that dir belongs to. In a git repository it is
// the real path of the main working tree, or of a bare repository itself.
// Elsewhere it is the real path of dir, which need not exist any more.
//
// A submodule is a project of its own. A home folder that is a repository, as
// for dotfiles, does not make one project of all the folders below it.
func ProjectKey(dir string) string {
	if dir == "" {
		return ""
	}
	dir = disk.Resolved(dir)
	tree, gitDir := repositoryAt(dir)
	if tree == "" {
		for _, client := range clients.All {
			dir = client.WorktreeOwner(dir)
		}
		return dir
	}
	if gitDir == filepath.Join(tree, ".git") {
		return tree
	}
	if common := commonDir(gitDir); common != gitDir {
		return mainTree(common, tree)
	}
	// Each worktree of a repository has its own checkout of a submodule.
	outer, outerGitDir := repositoryAt(filepath.Dir(tree))
	if outer != "" && outer != tree && isBelow(gitDir, filepath.Join(outerGitDir, "modules")) {
		return filepath.Join(ProjectKey(outer), strings.TrimPrefix(tree, outer))
	}
	return tree
}

// repositoryAt finds the working tree that holds dir, and its git folder.
func repositoryAt(dir string) (tree, gitDir string) {
	for _, tree := range disk.Ancestors(dir) {
		gitDir := gitDirOf(tree)
		if gitDir == "" {
			continue
		}
		if tree != dir && isHome(tree) {
			break
		}
		return tree, gitDir
	}
	return "", ""
}

func isHome(dir string) bool {
	home, err := os.UserHomeDir()
	return err == nil && disk.Resolved(home) == dir
}

// gitDirOf is the git folder of the working tree whose top is at tree, or "".
func gitDirOf(tree string) string {
	path := filepath.Join(tree, ".git")
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	if info.IsDir() {
		return path
	}
	target, found := strings.CutPrefix(readGitFile(path), "gitdir:")
	if !found {
		return ""
	}
	return pathFrom(tree, target)
}

// commonDir is the git folder that all the worktrees of a repository share.
func commonDir(gitDir string) string {
	if target := readGitFile(filepath.Join(gitDir, "commondir")); target != "" {
		return pathFrom(gitDir, target)
	}
	_, err := os.Stat(gitDir)
	pruned := err != nil && filepath.Base(filepath.Dir(gitDir)) == "worktrees"
	if pruned {
		return filepath.Dir(filepath.Dir(gitDir))
	}
	return gitDir
}

var (
	worktreeSetting = plain.Pattern(`(?m)^\s*worktree\s*=\s*"?([^"\r\n]+)`)
	bareSetting     = plain.Pattern(`(?m)^\s*bare\s*=\s*true`)
)

// mainTree finds a repository's main working tree from one of its other worktrees.
func mainTree(common, worktree string) string {
	if filepath.Base(common) == ".git" {
		return filepath.Dir(common)
	}
	// A submodule's git folder names its working tree.
	config := readGitFile(filepath.Join(common, "config"))
	if setting := worktreeSetting().FindStringSubmatch(config); setting != nil {
		return pathFrom(common, setting[1])
	}
	trees := append(disk.Ancestors(worktree), filepath.Dir(common))
	if !bareSetting().MatchString(config) {
		// After "git clone --separate-git-dir" only the main tree knows that it is one. It is seldom far away.
		trees = slices.Concat(trees, foldersNear(worktree), foldersNear(common))
	}
	for _, tree := range trees {
		if gitDirOf(tree) == common {
			return tree
		}
	}
	return common
}

// foldersNear lists the siblings of a folder, then those of its parent, and then its cousins.
func foldersNear(dir string) []string {
	const most = 1000
	parent := filepath.Dir(dir)
	near := pathsIn(parent)
	if grandparent := filepath.Dir(parent); grandparent != filepath.Dir(grandparent) {
		uncles := pathsIn(grandparent)
		near = append(near, uncles...)
		for _, uncle := range uncles {
			if len(near) < most {
				near = append(near, pathsIn(uncle)...)
			}
		}
	}
	return near[:min(len(near), most)]
}

// pathsIn leaves out hidden names.
func pathsIn(dir string) (paths []string) {
	for _, name := range slices.Sorted(slices.Values(disk.NamesIn(dir))) {
		if !strings.HasPrefix(name, ".") {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	return paths
}

// worktreesOf lists the working trees of the project with a key, the main one first.
func worktreesOf(key string) []string {
	gitDir := gitDirOf(key)
	if gitDir == "" {
		gitDir = key // a bare repository, or none
	}
	trees := []string{key}
	entries, _ := os.ReadDir(filepath.Join(gitDir, "worktrees")) // most repositories have none
	for _, entry := range entries {
		own := filepath.Join(gitDir, "worktrees", entry.Name())
		if target := readGitFile(filepath.Join(own, "gitdir")); target != "" {
			trees = append(trees, filepath.Dir(pathFrom(own, target)))
		}
	}
	// A submodule is checked out in each worktree of the repository around it.
	if isBelow(gitDir, key) || gitDir == key {
		return trees
	}
	if outer, _ := repositoryAt(filepath.Dir(key)); outer != "" && outer != key {
		for _, tree := range worktreesOf(outer)[1:] {
			trees = append(trees, filepath.Join(tree, strings.TrimPrefix(key, outer)))
		}
	}
	return trees
}

// readGitFile reads one of git's small files. One that cannot be read is empty.
func readGitFile(path string) string {
	const longest = 64 << 10
	file, err := lines.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	data, _ := lines.ReadAt(file, nil, 0, min(file.Size, longest))
	return strings.TrimSpace(strings.TrimPrefix(string(data), "\ufeff"))
}

// pathFrom resolves a path that may be relative to dir.
func pathFrom(dir, path string) string {
	path = filepath.FromSlash(strings.TrimSpace(path))
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	return disk.Resolved(path)
}

func isBelow(path, dir string) bool {
	return strings.HasPrefix(path, dir+string(filepath.Separator))
}
