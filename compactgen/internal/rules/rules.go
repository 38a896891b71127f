// Package rules reads and extends the Markdown file in which a team shares pins.
// Claude Code loads that file by itself, and people edit it by hand.
package rules

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"clamp/tags/home"
	"clamp/transcript/plain"
)

const (
	maxSize = 256 << 10
	heading = "# Project rules\n\n"
	// invisible are the byte order mark, the space of no width, and the marks of direction.
	invisible = "\ufeff\u200b\u200e\u200f\u061c"
)

// PathIn is where a working tree has the file.
func PathIn(tree string) string { return filepath.Join(tree, ".claude", "rules", "clamp-pins.md") }

// TreeOf is the top of the working tree that holds dir. Outside git, it is dir.
func TreeOf(dir, projectKey string) string {
	for tree := dir; ; tree = filepath.Dir(tree) {
		info, err := os.Stat(filepath.Join(tree, ".git"))
		isWorktree := err == nil && !info.IsDir()
		if tree == projectKey || isWorktree {
			return tree
		}
		if tree == filepath.Dir(tree) {
			return dir
		}
	}
}

// Read returns the file's bytes, or nil if there is none.
func Read(path string) ([]byte, error) {
	data, err := home.ReadFile(path, maxSize)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, err)
	}
	return append([]byte{}, data...), nil
}

var (
	// Pasted lists have other spaces than the plain one, and invisible marks before their lines.
	bullet = plain.Pattern(`^\p{Zs}?(?:[-*+•]|\d+[.)])(?:[\p{Zs}\t]+|$)`)
	indent = plain.Pattern(`^(?:\p{Zs}{2}|\t)`)
	// notRules are the front matter, and comments on lines of their own.
	notRules = plain.Pattern(`(?ms)\A---\n.*?^---$|^<!--.*?-->`)
)

// Parse lists the file's rules: each item of a list, and each paragraph outside one.
func Parse(data []byte) (rules []string) {
	if len(data) == 0 {
		return nil
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // bad bytes are replaced
	var rule string
	var inItem, afterBlank bool
	finish := func() {
		if trimmed := strings.TrimSpace(rule); trimmed != "" {
			rules = append(rules, trimmed)
		}
		rule = ""
		inItem = false
	}
	for line := range strings.Lines(notRules().ReplaceAllString(plain.Text(string(text)), "")) {
		line = strings.TrimLeft(line, invisible)
		margin := indent().FindString(line)
		blank := strings.TrimSpace(line) == ""
		switch mark := bullet().FindString(line); {
		case inItem && margin != "":
			rule += line[len(margin):]
		case blank:
			rule += "\n"
		case strings.HasPrefix(line, "#"), mark == "" && strings.Trim(line, "-=*_ \n") == "":
			finish()
		case mark != "":
			finish()
			rule = line[len(mark):]
			inItem = true
		case afterBlank:
			finish()
			rule = line
		default:
			rule += line
		}
		afterBlank = blank
	}
	finish()
	return rules
}

// Append adds rules at the end, and leaves every byte before them as it is.
func Append(data []byte, rules []string) ([]byte, error) {
	if bytes.Contains(data, []byte{0}) {
		return nil, errors.New("it is not UTF-8 text, so Claude Code cannot read it; save it as UTF-8")
	}
	var added string
	switch {
	case len(data) == 0:
		added = heading
	case !bytes.HasSuffix(data, []byte("\n")):
		added = "\n"
	}
	for _, rule := range rules {
		lines := strings.Split(rule, "\n")
		added += "- " + lines[0] + "\n"
		for _, line := range lines[1:] {
			if line != "" {
				added += "  " + line
			}
			added += "\n"
		}
	}
	if bytes.Contains(data, []byte("\r\n")) {
		added = strings.ReplaceAll(added, "\n", "\r\n")
	}
	if len(data)+len(added) > maxSize {
		return nil, fmt.Errorf("it would be over the limit of %d KiB", maxSize>>10)
	}
	return append(bytes.Clone(data), added...), nil
}
