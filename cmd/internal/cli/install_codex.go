package cli

import (
	"strings"

	"clamp/cmd/internal/install"
)

const (
	codexSummary = `In Codex, after each compaction, clamp will give back:
  - its answers and findings, the accepted plan, and your answers to it
  - the files that were edited, and the commands that worked
  - your pins, which Codex and Claude Code share
"carry:" in either of them continues the last session of the other.
It does so through hooks, which run on this machine and make no network call.
`
	howToTrust = `Codex runs a hook only once you have trusted it. Start codex, and at
"Hooks need review" trust clamp's hooks; or use /hooks there.
clamp doctor then tells whether they run.`
	codexRecap = `
In short: after each compaction, Codex gets back its findings and your pins.`
)

func codexTexts(scope install.Scope) planTexts {
	texts := planTexts{
		opening:  codexSummary,
		recap:    codexRecap,
		question: "Add clamp's hooks to Codex?",
		empty:    "clamp is already installed in " + scope.Path(),
		done:     "Installed.\n\n" + howToTrust,
	}
	if scope.Project != "" {
		texts.opening += "\nThis file is shared, and does nothing for a teammate who has no clamp.\n"
	}
	return texts
}

func (e *env) installInCodex(scope install.Scope, binary string, p planFlags) error {
	plan, err := scope.Install(binary, install.Options{})
	if err != nil {
		return err
	}
	warnOfBinary(plan, binary, "Codex")
	return e.carryOut(install.Plans{plan}, p, codexTexts(scope))
}

// installInBoth carries out the plan for Claude Code. With it, it brings Codex's hooks up to date, or offers them.
func (e *env) installInBoth(scope install.Scope, binary string, plan *install.Plan, p planFlags, texts planTexts) error {
	plans := install.Plans{plan}
	canAsk := isTerminal(e.stdin) && !*p.yes && !*p.dryRun && !*p.project
	if codex := inCodex(scope); hasHooks(codex) || (canAsk && e.offerCodex(codex)) {
		other, err := codex.Install(binary, install.Options{})
		if err != nil {
			return err
		}
		plans = append(plans, other)
		switch {
		case other.Empty():
		case plan.Empty():
			texts = codexTexts(codex)
		default:
			texts.recap += "\nCodex gets the hooks too."
			texts.done += "\n\n" + howToTrust
		}
	}
	return e.carryOut(plans, p, texts)
}

// offerCodex asks a user who has Codex whether it is to get the hooks too.
func (e *env) offerCodex(scope install.Scope) bool {
	if !scope.HasFolder() {
		return false
	}
	e.print(strings.TrimSuffix(codexSummary, "\n"))
	defer e.print("")
	return e.ask("Add hooks to Codex too? You will see every change first.")
}
