package cli

import (
	"fmt"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/pflag"
)

func setupCompletion(*flags) func(*env, []string) error {
	return func(e *env, args []string) error {
		switch args[0] {
		case "bash":
			e.print("_clamp() {\n  local words\n  [[ $3 == --session ]] && return\n" + wordCases("$COMP_CWORD:${COMP_WORDS[1]}", "1") +
				"  COMPREPLY=($(compgen -W \"$words\" -- \"$2\"))\n}\ncomplete -o default -F _clamp clamp")
		case "zsh":
			e.print("#compdef clamp\n_clamp() {\n  if [[ ${words[CURRENT-1]} == --session ]]; then _files; return; fi\n" +
				"  local first=${words[2]} choices\n" + strings.ReplaceAll(wordCases("$CURRENT:$first", "2"), "words=", "choices=") +
				"  compadd -- ${=choices}\n}\nif [[ ${funcstack[1]} == _clamp ]]; then _clamp; else compdef _clamp clamp; fi")
		case "fish":
			e.print(fishCompletions()...)
		default:
			return usage("there are completions for bash, zsh and fish, not %q", args[0])
		}
		return nil
	}
}

func (c command) eachFlag(visit func(*pflag.Flag)) {
	f, _ := c.flags()
	f.VisitAll(visit)
}

func (c command) choices() string {
	words := c.words
	c.eachFlag(func(flag *pflag.Flag) { words = append(words, "--"+flag.Name) })
	return strings.Join(words, " ")
}

// wordCases is a shell case statement on "position:command" that sets words to the choices.
func wordCases(subject, firstPosition string) string {
	var names, cases []string
	for _, c := range commands() {
		names = append(names, c.name)
		cases = append(cases, fmt.Sprintf("    *:%s) words='%s' ;;\n", c.name, c.choices()))
	}
	return fmt.Sprintf("  case \"%s\" in\n    %s:*) words='%s %s' ;;\n%s    *) words='%[4]s' ;;\n  esac\n",
		subject, firstPosition, strings.Join(names, " "), app().choices(), strings.Join(cases, ""))
}

func fishCompletions() []string {
	lines := []string{"complete -c clamp -f"}
	for _, c := range append(commands(), app()) {
		const atStart = "complete -c clamp -n __fish_use_subcommand"
		prefix := atStart
		if c.name != "" {
			prefix = "complete -c clamp -n '__fish_seen_subcommand_from " + c.name + "'"
			lines = append(lines, atStart+" -a "+c.name+" -d "+shellescape.Quote(c.summary))
		}
		if c.words != nil {
			lines = append(lines, prefix+" -a '"+strings.Join(c.words, " ")+"'")
		}
		c.eachFlag(func(flag *pflag.Flag) {
			_, text := pflag.UnquoteUsage(flag)
			line := prefix + " -l " + flag.Name + " -d " + shellescape.Quote(text)
			if flag.Name == "session" {
				line += " -r -F"
			}
			lines = append(lines, line)
		})
	}
	return lines
}
