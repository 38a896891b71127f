package transcript

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"clamp/transcript/fake"
	"clamp/transcript/internal/disk"
)

// gitHome makes a home folder with a repository "shop", and returns a way to run git below it.
func gitHome(t *testing.T) (home string, git func(dir, args string)) {
	home = disk.Resolved(t.TempDir())
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	git = func(dir, args string) {
		t.Helper()
		settings := "-c user.name=t -c user.email=t@example.com -c protocol.file.allow=always "
		command := exec.Command("git", strings.Fields(settings+args)...)
		command.Dir = filepath.Join(home, dir)
		if out, err := command.CombinedOutput(); err != nil {
			t.Fatalf("git %s: %v\n%s", args, err, out)
		}
	}
	git("", "init shop")
	git("shop", "commit --allow-empty -m first")
	return home, git
}

func TestProjectKey(t *testing.T) {
	home, git := gitHome(t)
	git("", "clone shop lib")
	git("shop", "submodule add ../lib vendor/lib")
	git("shop", "commit -m second")
	git("shop", "worktree add ../hotfix")
	git("shop", "worktree add .claude/worktrees/side")
	git("hotfix", "submodule update --init")
	git("shop/vendor/lib", "worktree add "+filepath.Join(home, "lib-next"))
	git("", "clone --bare shop bare.git")
	git("bare.git", "worktree add ../one")
	git("", "clone --bare shop nest/.bare")
	write(t, filepath.Join(home, "nest/.git"), "gitdir: ./.bare\n")
	git("nest", "worktree add two")
	git("", "init") // dotfiles
	write(t, filepath.Join(home, "crlf/.git"), "\ufeffgitdir: ../shop/.git/worktrees/hotfix\r\n")
	write(t, filepath.Join(home, "pruned/.git"), "gitdir: ../shop/.git/worktrees/gone\n")
	write(t, filepath.Join(home, "shop/junk/.git"), "not a pointer")
	must(t, os.Symlink(filepath.Join(home, "shop"), filepath.Join(home, "link")))

	for key, dirs := range map[string]string{
		"shop":            "shop shop/vendor shop/junk hotfix hotfix/vendor link link/deleted crlf pruned shop/.claude/worktrees/side shop/.claude/worktrees/deleted/src",
		"shop/vendor/lib": "shop/vendor/lib hotfix/vendor/lib lib-next",
		"bare.git":        "bare.git one",
		"nest":            "nest nest/two",
		"notes":           "notes notes/.claude/worktrees/deleted",
		"notes/2020":      "notes/2020",
		".":               ".",
	} {
		for dir := range strings.FieldsSeq(dirs) {
			equal(t, dir, ProjectKey(filepath.Join(home, dir)), filepath.Join(home, key))
		}
	}
	equal(t, "no folder", ProjectKey(""), "")
}

func greeting(id, cwd string) string {
	return script(id, cwd, func(s *fake.Session) { s.Prompt("hi") })
}

func sortedIDs(files []File) string {
	var ids []string
	for _, file := range files {
		ids = append(ids, file.ID())
	}
	slices.Sort(ids)
	return strings.Join(ids, " ")
}

func TestProjectFiles(t *testing.T) {
	home, git := gitHome(t)
	git("shop", "worktree add ../hotfix")
	git("shop", "init inner")
	config := t.TempDir()
	at := func(dir string) string { return filepath.Join(home, dir) }
	add := func(folder, id, text string) string {
		return write(t, filepath.Join(ProjectsDir(config), folder, id+".jsonl"), text)
	}
	for id, dir := range map[string]string{
		"main": "shop", "sub": "shop/api", "tree": "hotfix", "gone": "shop/.claude/worktrees/old", "namesake": "shop-api", "inner": "shop/inner",
	} {
		add(FolderName(at(dir)), id, greeting(id, at(dir)))
	}
	add("work", "renamed", greeting("renamed", at("shop")))
	add("work", "blog", greeting("blog", at("blog")))
	add(FolderName(at("hotfix")), "main", `{"type":"file-history-snapshot","padding":"`+strings.Repeat("x", 2000)+`"}`+"\n")
	add(FolderName(at("shop")), "left", greeting("left", at("shop")))
	moved := File{Path: add(FolderName(at("blog")), "left", greeting("left", at("shop"))+
		line("user", "u", "", fmt.Sprintf(`"cwd":%q,"gitBranch":"draft","message":{"content":"x"}`, at("blog/posts"))))}

	equal(t, "shop", sortedIDs(ProjectFiles(config, at("shop"))), "gone main renamed sub tree")
	equal(t, "blog", sortedIDs(ProjectFiles(config, at("blog"))), "blog left")
	equal(t, "namesake", sortedIDs(ProjectFiles(config, at("shop-api"))), "namesake")
	equal(t, "all", sortedIDs(Files(config)), "blog gone inner left main namesake renamed sub tree")
	for dir, want := range map[string]string{"shop": "main renamed", "hotfix": "tree", "blog/posts": "blog left"} {
		_, files := ProjectAt(config, at(dir))
		equal(t, dir, sortedIDs(files), want)
	}
	for _, file := range Files(config) {
		equal(t, file.ID()+" is a stub", file.Project() == "", false)
	}
	equal(t, "moved", moved.Project(), at("blog"))
	equal(t, "moved, at a glance", moved.Glance().Project, at("blog"))
	equal(t, "branch", moved.Glance().Branch, "draft")
}
