package cli

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"clamp/cmd/internal/install"
	"clamp/tags/home"
	"clamp/transcript"
	"clamp/transcript/plain"
)

// planFlags are the flags that install and uninstall share.
type planFlags struct{ project, codex, yes, dryRun *bool }

func (f *flags) plan() planFlags {
	return planFlags{
		project: f.Bool("project", false, "use this folder's .claude/settings.json, not your own"),
		codex:   f.Bool("codex", false, "only Codex's hooks.json, and nothing of Claude Code's"),
		yes:     f.yes(),
		dryRun:  f.Bool("dry-run", false, "show the diff, and change nothing"),
	}
}

func (p planFlags) scope(e *env) (install.Scope, error) {
	dirs, err := home.Find(e.getenv)
	scope := install.Scope{Dirs: dirs, Machine: install.ThisMachine()}
	if *p.codex {
		scope.Client = install.Codex
		if err == nil && dirs.Codex == "" {
			err = errors.New("cannot find Codex's folder: set HOME or CODEX_HOME")
		}
	}
	if own := scope.Path(); *p.project {
		scope.Project = e.dir
		if scope.Path() == own {
			return scope, usage("this folder's %s holds your own settings; leave out --project", filepath.Base(filepath.Dir(own)))
		}
	}
	return scope, err
}

// inCodex is the same place for Codex.
func inCodex(scope install.Scope) install.Scope {
	scope.Client = install.Codex
	return scope
}

// hasHooks is false for a file that cannot be read, from which no client runs any.
func hasHooks(scope install.Scope) bool {
	state, _ := scope.Inspect()
	return state.Binary != ""
}

func setupInstall(f *flags) func(*env, []string) error {
	p := f.plan()
	statusLine := f.Bool("statusline", false, "also record exact limits through the status line")
	noPermissions := f.Bool("no-permissions", false, "do not let Claude run clamp show, search and load unasked")
	prune := f.Bool("prune", false, "also add the plugin, and prune a full context in place of a summary")
	plugin := f.Bool("plugin", false, "also add the plugin, for real DROPs and prunes on request")
	return func(e *env, _ []string) error {
		if *p.project && *prune {
			return usage("pruning is each user's own choice; run `clamp install --prune` too")
		}
		*plugin = *plugin || *prune
		if *p.project && *plugin {
			return usage("the plugin is each user's own; run `clamp install --plugin` too")
		}
		if *p.project && *statusLine {
			return usage("a project's settings are shared, so they get no status line; run `clamp install --statusline` too")
		}
		if *p.codex && (*plugin || *statusLine) {
			return usage("the plugin and the status line are for Claude Code; install them without --codex")
		}
		scope, err := p.scope(e)
		if err != nil {
			return err
		}
		binary, err := e.binary()
		if err != nil {
			return err
		}
		if *p.codex {
			return e.installInCodex(scope, binary, p)
		}
		options := install.Options{StatusLine: *statusLine, Permissions: !*noPermissions, Plugin: *plugin, Prune: *prune}
		isAsked := isTerminal(e.stdin) && !*p.yes && !*p.dryRun && !*p.project && !f.Changed("plugin") && !f.Changed("prune")
		if isAsked && pruneIsWorthOffering(scope.Dirs) {
			e.print(pruneOffer)
			options.Prune = e.offer("Switch pruning on? You will see every change first.")
			options.Plugin = options.Prune
			e.print("")
		}
		plan, err := scope.Install(binary, options)
		if err != nil {
			return err
		}
		warnOfBinary(plan, binary, "Claude")
		texts := installTexts(scope, options)
		return e.installInBoth(scope, binary, plan, p, texts)
	}
}

// pruneIsWorthOffering is false if the client that wrote the newest transcript is too old for it.
func pruneIsWorthOffering(dirs home.Dirs) bool {
	if install.PruneIsDecided(dirs) || install.ManagedSettings(install.PolicyDir()) != "" {
		return false
	}
	for _, file := range transcript.Files(dirs.Claude) {
		if strings.HasPrefix(file.Path, dirs.Claude) {
			version := file.Glance().Version
			return version == "" || !transcript.Older(version, install.FirstWithPlugin)
		}
	}
	return true
}

func installTexts(scope install.Scope, options install.Options) planTexts {
	texts := planTexts{
		opening:  installSummary,
		recap:    installRecap,
		question: "Add clamp's hooks?",
		empty:    "clamp is already installed in " + scope.Path(),
		done:     "Installed. Running sessions pick it up by themselves." + firstStep,
	}
	added := "the hooks"
	if options.Plugin {
		added = "hooks and plugin"
		texts.question = "Add " + added + "?"
		texts.done = "Installed. The hooks work at once, and the plugin from Claude Code's next start." + firstStepWithPlugin
	}
	if options.Prune {
		texts.opening += pruneSummary
		texts.recap += "\nA full context is pruned by itself, with no summary."
	} else if options.Plugin {
		texts.opening += pluginSummary
	}
	if scope.Project != "" {
		texts.opening += projectSummary
	} else if options.Permissions {
		texts.question = "Add " + added + ", and let Claude run clamp show, search and load?"
		texts.opening += permissionsSummary
		texts.recap += "\nClaude's sandbox may write to clamp's folder."
	}
	return texts
}

const (
	installSummary = `After each compaction, clamp will give back to Claude:
  - the conversation: your own words, and the point of Claude's answers
  - what was done: edited files, commits, and the last results of commands
  - your pins: whatever you type after "pin:"
It does so through hooks, which run on this machine and make no network call.
Type "carry:" in a new session, or after a /clear, to go on from the last one.
You also get /clamp-save, a command that carries your work across a /clear.
`
	permissionsSummary = `
Claude may run clamp show, search and load without asking, to look up what has
left its context, in the current project only. Its sandbox may write to clamp's
own folder. To leave both out, add --no-permissions.
`
	projectSummary = `
These settings are shared, and do nothing for a teammate who has no clamp. They
grant no permission: a plain clamp install lets Claude search without asking.
`
	pruneOffer = `With its plugin, clamp can prune a full context at once, so that you never wait
for a summary. The conversation stays, and only old tool calls go.`
	pruneSummary = `
With the plugin, a full context is pruned and not summarised. To stop that, set
"prune" to false in config.json, which uninstall leaves as it is.` + pluginLimits
	pluginSummary = `
The plugin removes what you DROP before a summary is written, where the hooks
can only ask. Its /clamp-prune frees room with no summary: old tool calls go.` + pluginLimits
	pluginLimits = `
The plugin needs Claude Code ` + install.FirstWithPlugin + ` or newer, and has no part in compactions
under a Team or Enterprise plan.
`
	firstStep = `

Try it: in Claude Code, send "pin: never force-push", then run /compact.
clamp will say there what it restored.`
	firstStepWithPlugin = `

Try it: restart Claude Code, work for a while, and type /clamp-prune.`
	// The diff is long enough to push the summary off the screen.
	installRecap = `
In short: after a compaction, Claude gets back the conversation and your pins.`
)

// planTexts are what is said around a plan's diff.
type planTexts struct {
	opening  string
	recap    string // just before the question
	question string
	empty    string // when there is nothing to do
	done     string
}

func setupUninstall(f *flags) func(*env, []string) error {
	p := f.plan()
	return func(e *env, _ []string) error {
		scope, err := p.scope(e)
		if err != nil {
			return err
		}
		plan, err := scope.Uninstall()
		if err != nil {
			return err
		}
		plans := install.Plans{plan}
		if !*p.codex && hasHooks(inCodex(scope)) {
			other, err := inCodex(scope).Uninstall()
			if err != nil {
				return err
			}
			plans = append(plans, other)
		}
		shared := install.Scope{Dirs: scope.Dirs, Client: scope.Client, Project: e.dir}
		if (hasHooks(shared) || hasHooks(inCodex(shared))) && shared.Path() != scope.Path() {
			plan.Warnings = append(plan.Warnings, "this project has hooks of its own; `clamp uninstall --project` removes those.")
		}
		return e.carryOut(plans, p, planTexts{
			question: "Remove clamp from these settings?",
			empty:    "clamp is not installed in " + scope.Path(),
			done:     "Uninstalled. Your tags, snapshots and recaps stay in " + scope.Dirs.File(),
		})
	}
}

func (e *env) carryOut(plans install.Plans, p planFlags, texts planTexts) error {
	if texts.opening != "" && !plans.Empty() {
		e.print(texts.opening+e.keepingSummary(), "", "These are the changes; clamp uninstall takes them all back.", "")
	}
	for _, plan := range plans {
		if *p.dryRun {
			e.printDiff(plan.Diff())
		} else {
			e.printDiff(plan.ShortDiff())
		}
		for _, warning := range plan.Warnings {
			e.warn(warning)
		}
	}
	if plans.Empty() {
		e.print(texts.empty)
	}
	if plans.Empty() || *p.dryRun {
		return nil
	}
	if texts.recap != "" && !*p.yes {
		e.print(texts.recap + e.keepingInShort())
	}
	if err := e.confirm(texts.question, *p.yes); err != nil {
		return err
	}
	backups, err := plans.Apply(e.now())
	for _, backup := range backups {
		e.print("Backup: " + backup)
	}
	if err == nil {
		e.print(texts.done)
	}
	return err
}

func (e *env) printDiff(diff string) {
	colours := map[byte]lipgloss.Color{'-': "1", '+': "2", '@': "6"}
	style := lipgloss.NewRenderer(e.stdout).NewStyle().TabWidth(lipgloss.NoTabConversion)
	for line := range strings.Lines(plain.Text(diff)) {
		e.write(style.Foreground(colours[line[0]]).Render(strings.TrimSuffix(line, "\n")) + "\n")
	}
}
