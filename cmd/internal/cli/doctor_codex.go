package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"clamp/cmd/internal/install"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// codexScopes are the files of Codex's that have hooks of clamp's, or that cannot be read.
func (d doctor) codexScopes() []install.Scope {
	own := install.Scope{Dirs: d.dirs, Client: install.Codex}
	shared := install.Scope{Dirs: d.dirs, Client: install.Codex, Project: d.project()}
	scopes := slices.CompactFunc([]install.Scope{own, shared}, func(a, b install.Scope) bool { return a.Path() == b.Path() })
	return slices.DeleteFunc(scopes, func(scope install.Scope) bool {
		state, err := scope.Inspect()
		return err == nil && state.Binary == ""
	})
}

// usesOnlyCodex spares such a user the findings on Claude Code.
func (d doctor) usesOnlyCodex() bool {
	if len(d.codexChecks()) == 0 || hasHooks(install.Scope{Dirs: d.dirs}) {
		return false
	}
	return len(sessionsOf(install.Claude, transcript.Files(d.dirs.Claude))) == 0
}

// codexChecks are none for a user who has no Codex.
func (d doctor) codexChecks() []check {
	hooks := check{name: "codex hooks", run: d.checkCodexHooks}
	switch {
	case len(d.codexScopes()) > 0:
		return []check{hooks, {name: "codex trust", run: d.checkCodexTrust}, {name: "codex run", run: d.checkCodexRun}}
	case install.Scope{Dirs: d.dirs, Client: install.Codex}.HasFolder():
		return []check{hooks}
	}
	return nil
}

func (d doctor) checkCodexHooks() (string, error) {
	var working []string
	for _, scope := range d.codexScopes() {
		fix := "Run `clamp install --codex`"
		if scope.Project != "" {
			fix = "Put clamp on the PATH, and run `clamp install --codex --project`"
		}
		state, err := scope.Inspect()
		if err != nil {
			return "", err
		}
		if err := d.tryScope(scope, state, fix); err != nil {
			return "", err
		}
		if state.Outdated {
			return "", fallsShort("restored a test pin, but %s has only some of clamp's hooks. %s", scope.Path(), fix)
		}
		working = append(working, scope.Path())
	}
	if working == nil {
		notInstalled := errors.New("not installed, so Codex gets no pins. Run `clamp install --codex`")
		if d.usesOnlyCodex() {
			return "", notInstalled
		}
		return "", shortfall{error: notInstalled}
	}
	return "installed in " + strings.Join(working, " and ") + ", and restored a test pin", nil
}

func (d doctor) checkCodexTrust() (string, error) {
	trusted := 0
	for _, scope := range d.codexScopes() {
		trust, err := scope.Trust()
		switch {
		case err != nil:
			return "", err
		case trust.HooksOff:
			return "", errors.New("config.toml turns all hooks off. Remove `hooks = false` from its [features]")
		case trust.Waiting > 0:
			return "", fmt.Errorf("%d of clamp's hooks in %s wait for your trust, so Codex skips them. Start codex, and trust them at \"Hooks need review\" or in /hooks", trust.Waiting, scope.Path())
		case trust.Disabled > 0:
			return "", fallsShort("you have switched off %d of clamp's hooks. /hooks in Codex switches them on", trust.Disabled)
		}
		trusted += trust.Trusted
	}
	if trusted == 0 {
		return "", fallsShort("no hook of clamp's could be read")
	}
	return fmt.Sprintf("you have trusted all %d of clamp's hooks", trusted), nil
}

// checkCodexRun looks for proof that Codex runs the hooks. Trust cannot give it: a policy or a flag can stop them too.
func (d doctor) checkCodexRun() (string, error) {
	const tryAgain = "Send a prompt in Codex, and run this again"
	scope := d.codexScopes()[0]
	files := transcript.Files(d.dirs.Claude)
	if scope.Project != "" {
		_, files = transcript.ProjectAt(d.dirs.Claude, d.dir)
	}
	x, prompted := lastPrompt(sessionsOf(install.Codex, files))
	if x == nil {
		return "", fallsShort("no session shows yet whether the hooks run. %s", tryAgain)
	}
	session := "the latest session (" + transcript.ShortID(x.SessionID()) + ")"
	if touched, err := os.Stat(d.dirs.File("sessions", x.SessionID())); err == nil && touched.ModTime().After(prompted.Add(-hookSlack)) {
		return fmt.Sprintf("Codex ran a hook in %s, %s", session, plain.Age(d.now().Sub(touched.ModTime()))), nil
	}
	state, _ := scope.Inspect() // the checks before this one report failures
	trust, _ := scope.Trust()
	if trust.Trusted == 0 || prompted.Before(state.Since) || prompted.Before(trust.Since) {
		return "", fallsShort("no hook has been seen running. Once they are trusted, send a prompt in Codex, and run this again")
	}
	return "", fmt.Errorf("no hook ran for the last prompt of %s. See /hooks there, and restart Codex if they are not listed", session)
}
