package recap

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"clamp/compactgen/internal/keeplist"
	"clamp/transcript/plain"
)

// paragraph is one exchange as it is printed.
type paragraph struct {
	first, last int    // numbers; they differ where the same message was sent again and again
	said        string // from after the number
	rest        []string
	follows     bool // see block
}

func (p paragraph) number() string {
	if p.first == p.last {
		return strconv.Itoa(p.first) + ". "
	}
	return fmt.Sprintf("%d to %d. ", p.first, p.last)
}

func (p paragraph) String() string {
	return strings.Join(append([]string{p.number() + p.said}, p.rest...), "\n")
}

var workHeadings = []struct {
	line line
	text string
}{
	{doneLine, "Done: "},
	{retriedLine, "After a failure: "},
	{fixedLine, "Errors, since fixed: "},
	{failedLine, "Did not work: "},
	{refusedLine, "Rejected by the user: "},
	{lookLine, "Its last other calls: "},
}

func (d *draft) writeBlock(b *block, count int) paragraph {
	p := paragraph{first: b.Number, last: b.Number, follows: b.follows}
	var marks string
	if len(b.marks) > 0 {
		marks = " (" + strings.Join(b.marks, "; ") + ")"
	}
	switch said, _ := b.writeSaid(count); b.entries[0].Kind {
	case Message:
		p.said = "User" + marks + ": " + said
	case Start:
		p.said = "The command " + b.entries[0].Text + marks
	default:
		p.said = "Before any message" + marks
	}
	if meanings := textsIn(b.work, meaningLine, count); len(meanings) > 0 {
		p.rest = append(p.rest, "That option read: "+meanings[0])
	}
	speaker := b.speaker(d.Agent)
	for _, s := range b.sources {
		if plan := writePassages([]*source{s}, planLine, count); plan != "" {
			p.rest = append(p.rest, speaker+"'s plan, which the user approved (`clamp show "+s.entry.ID+"`):"+plan)
		}
	}
	if replies := writePassages(b.sources, replyLine, count); replies != "" {
		p.rest = append(p.rest, speaker+":"+replies)
	}
	for _, heading := range workHeadings {
		if texts := textsIn(b.work, heading.line, count); len(texts) > 0 {
			p.rest = append(p.rest, heading.text+strings.Join(texts, "; "))
		}
	}
	return p
}

// paragraphs prints the exchanges that the first count pieces show, and counts the others.
func (d *draft) paragraphs(count int) (all []paragraph, omitted int) {
	for _, b := range d.blocks {
		if !b.first().isIn(count) {
			omitted++
			continue
		}
		p := d.writeBlock(b, count)
		if !b.hasOwnWords && len(p.rest) == 0 {
			continue
		}
		if len(all) == 0 {
			all = append(all, p)
			continue
		}
		before := &all[len(all)-1]
		isNext := before.last == p.first-1
		p.follows = p.follows && isNext
		if isNext && before.said == p.said && (len(before.rest) == 0 || slices.Equal(before.rest, p.rest)) {
			before.last = p.last
			before.rest = p.rest
			continue
		}
		all = append(all, p)
	}
	return all, omitted + d.forgotten
}

// print is the recap of the first count pieces, in as few texts as will do.
func (d *draft) print(count int) []string {
	exchanges, omitted := d.paragraphs(count)
	state := d.writeState(count)
	if len(exchanges) == 0 && len(state) == 0 {
		return nil
	}
	notice := d.omissions(omitted)
	whole := d.page(d.half.number, exchanges, state, notice)
	if !d.Split || d.Measure(whole) <= d.Room || len(exchanges) < 2 {
		return []string{whole}
	}
	// The second text takes as many of the newest exchanges as it can.
	spare := d.Room - d.Measure(d.page(2, exchanges[len(exchanges)-1:], state, ""))
	cut := len(exchanges) - 1
	for ; cut > 1; cut-- {
		const breaks = 6
		spare -= d.Measure(keeplist.Escape(exchanges[cut-1].String())) + breaks
		if spare < 0 {
			break
		}
	}
	// A short answer stays with its question.
	for cut < len(exchanges)-1 && exchanges[cut].follows {
		cut++
	}
	return []string{d.page(1, exchanges[:cut], nil, notice), d.page(2, exchanges[cut:], state, "")}
}

func (d *draft) omissions(count int) string {
	const wayBack = " `clamp search WORDS` finds what was said in them.)"
	switch {
	case count > 0:
		return "(" + plain.Count(count, "more exchange") + " did not fit." + wayBack
	case d.isPartial:
		return "(The oldest exchanges are not here." + wayBack
	}
	return ""
}

// page is one text. Half is 1 or 2 if there are two, and else 0.
func (d *draft) page(half int, exchanges []paragraph, state []string, notice string) string {
	parts := []string{d.heading(half, exchanges)}
	if d.Form == Restore || half == 1 {
		parts = slices.Concat(parts, d.join(exchanges), []string{notice}, state)
	} else {
		earlier, last := splitLast(exchanges)
		parts = slices.Concat(parts, []string{d.section("Where the work stands")}, d.join(last), state)
		if len(earlier) > 0 {
			parts = slices.Concat(parts, []string{d.section("Before that, oldest first")}, d.join(earlier))
		}
		parts = append(parts, notice)
	}
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	return keeplist.Escape(strings.Join(parts, "\n\n"))
}

// splitLast takes off the last exchange, with the one that it answers in a few words.
func splitLast(all []paragraph) (earlier, last []paragraph) {
	cut := max(0, len(all)-1)
	if cut > 0 && all[cut].follows {
		cut--
	}
	return all[:cut], all[cut:]
}

func (d *draft) section(title string) string {
	if d.Form == Document {
		return "## " + title
	}
	return title + ":"
}

// join makes a paragraph of each exchange. A short answer ends the paragraph of what it answers.
func (d *draft) join(exchanges []paragraph) (parts []string) {
	for _, p := range exchanges {
		switch {
		case d.Form == Document:
			parts = append(parts, p.markdown())
		case p.follows && len(parts) > 0:
			parts[len(parts)-1] += "\n" + p.number() + p.said
			if len(p.rest) > 0 {
				parts = append(parts, strings.Join(p.rest, "\n"))
			}
		default:
			parts = append(parts, p.String())
		}
	}
	return parts
}

// markdown quotes the user's lines, so that a heading or a fence among them ends with them.
func (p paragraph) markdown() string {
	said := "> **" + strings.TrimSpace(p.number()) + "** " + strings.ReplaceAll(p.said, "\n", "\n> ")
	return strings.Join(append([]string{said}, p.rest...), "\n\n")
}
