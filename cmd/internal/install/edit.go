package install

import (
	"slices"

	"github.com/tailscale/hujson"
)

// installed is one of clamp's hooks in a document.
type installed struct {
	event                   string
	line                    line
	group, handler, command *hujson.Value
}

func (d *document) hooks() (found []installed) {
	for _, event := range itemsOf(d.at("hooks")) {
		for _, group := range itemsOf(event.value) {
			for _, handler := range itemsOf(member(group.value, "hooks")) {
				command := member(handler.value, "command")
				if l, ours := parseLine(textOf(command)); ours && event.name != "" {
					found = append(found, installed{
						event:   event.name,
						line:    l,
						group:   group.value,
						handler: handler.value,
						command: command,
					})
				}
			}
		}
	}
	return found
}

func findHook(hooks []installed, event, args string) (hook installed, found bool) {
	i := slices.IndexFunc(hooks, func(h installed) bool { return h.event == event && h.line.args == args })
	if i < 0 {
		return hook, false
	}
	return hooks[i], true
}

func (d *document) statusLine() (l line, ours bool) {
	return parseLine(textOf(d.at("statusLine", "command")))
}

func (d *document) hasClamp() bool {
	_, ours := d.statusLine()
	return ours || len(d.hooks()) > 0
}

func commandObject(l line) string { return `{"type":"command","command":` + quoted(l.String()) + `}` }

func (d *document) install(binary string, withStatusLine bool) error {
	for i := range d.hooks() {
		hook := d.hooks()[i]
		if wanted := (line{binary: binary, args: hook.line.args}); hook.line != wanted {
			d.replace(hook.command, quoted(wanted.String()))
		}
	}
	for _, e := range entries {
		if _, found := findHook(d.hooks(), e.event, e.args); found {
			continue
		}
		if err := d.require("{}", "hooks"); err != nil {
			return err
		}
		if err := d.require("[]", "hooks", e.event); err != nil {
			return err
		}
		group := `"hooks":[` + commandObject(line{binary: binary, args: e.args}) + `]`
		if e.matcher != "" {
			group = `"matcher":` + quoted(e.matcher) + "," + group
		}
		d.add(d.at("hooks", e.event), "", "{"+group+"}")
	}

	status, ours := d.statusLine()
	command := d.at("statusLine", "command")
	switch {
	case ours && binary != "" && status.binary != binary:
		d.replace(command, quoted(line{binary: binary, args: statusArgs, wrapped: status.wrapped}.String()))
	case ours || !withStatusLine:
	case d.at("statusLine") == nil:
		d.add(&d.root, "statusLine", commandObject(line{binary: binary, args: statusArgs}))
	case textOf(command) == "":
		return errOddStatusLine
	default:
		d.replace(command, quoted(line{binary: binary, args: statusArgs, wrapped: textOf(command)}.String()))
	}
	return nil
}

// uninstall removes clamp's entries. The original, from before they were
// added, says which emptied containers were the user's, and how they were spelled.
func (d *document) uninstall(original *document) {
	for hooks := d.hooks(); len(hooks) > 0; hooks = d.hooks() {
		hook := hooks[len(hooks)-1]
		if handlers := member(hook.group, "hooks"); len(itemsOf(handlers)) > 1 {
			d.remove(handlers, hook.handler)
			continue
		}
		d.remove(d.at("hooks", hook.event), hook.group)
		d.tidy(original, "hooks", hook.event)
	}
	status, ours := d.statusLine()
	switch was := original.at("statusLine", "command"); {
	case !ours:
	case status.wrapped == "":
		d.remove(&d.root, d.at("statusLine"))
		d.tidy(original)
	case textOf(was) == status.wrapped:
		d.replace(d.at("statusLine", "command"), original.source(was))
	default:
		d.replace(d.at("statusLine", "command"), quoted(status.wrapped))
	}
}

// tidy puts an emptied container back as it was, or removes one that clamp added.
func (d *document) tidy(original *document, names ...string) {
	container := d.at(names...)
	was := original.at(names...)
	switch {
	case len(itemsOf(container)) > 0:
	case was != nil && len(itemsOf(was)) == 0:
		d.replace(container, original.source(was))
	case len(names) > 0:
		parent := names[:len(names)-1]
		d.remove(d.at(parent...), container)
		d.tidy(original, parent...)
	}
}
