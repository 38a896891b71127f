package keeplist

import (
	"slices"

	"clamp/tags"
	"clamp/transcript/plain"
)

// PackPoints is Pack for rows whose point matters more than their wording. A
// row of over longest units gives only its gist, and so does every row if
// they would not all fit.
func PackPoints(heading string, all []tags.Tag, longest, budget int) List {
	list := packGists(heading, all, longest, budget)
	if list.Needs > budget {
		return packGists(heading, all, 0, budget)
	}
	return list
}

func packGists(heading string, all []tags.Tag, longest, budget int) List {
	given := slices.Clone(all)
	for i, tag := range all {
		withGist := tag
		withGist.Text = tag.Gist + shortenedNotice(tag.ID)
		if tag.Gist != "" && plain.Units(tag.Text) > longest && Size(withGist) < Size(tag) {
			given[i] = withGist
		}
	}
	list := Pack(heading, given, budget)
	for i, fit := range list.Fits {
		if fit == Whole && given[i].Text != all[i].Text {
			list.Fits[i] = Shortened
		}
	}
	return list
}

// Delivered says how much delivered text holds of a tag, whole or as its point.
func Delivered(delivered string, tag tags.Tag) Fit {
	fit := Find(delivered, tag)
	if fit != Omitted || tag.Gist == "" || !tag.Kind.IsFocus() {
		return fit
	}
	tag.Text = tag.Gist + shortenedNotice(tag.ID)
	if Find(delivered, tag) != Omitted {
		return Shortened
	}
	return Omitted
}
