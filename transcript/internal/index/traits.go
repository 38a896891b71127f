package index

import "clamp/transcript/internal/row"

// TraitsOf reads what a prune must know of a row.
func TraitsOf(x *Index, r *row.Row) (traits row.Traits, err error) {
	client, isPrunable := ClientOf(x).(row.Prunable)
	if !isPrunable {
		return traits, nil
	}
	var before *row.Row
	if number := row.Number(r); number > 0 {
		before = x.rows[number-1]
	}
	traits, err = client.Traits(x.reader(), x.Path, r, before)
	if err != nil {
		return traits, err
	}
	details := row.DetailsOf(r)
	if details.Response != nil {
		traits.Answers = details.Response.CallID
	}
	traits.Attached = details.Hidden
	if n, found := x.byUUID.get(r.UUID); found {
		traits.Attached = traits.Attached || x.nodes[n].attachment
		traits.Request = int(x.nodes[n].call - none)
	}
	return traits, x.addOpenWork(&traits, r)
}

// addOpenWork has a row keep a job that runs or to-dos that are open, or end them.
func (x *Index) addOpenWork(traits *row.Traits, r *row.Row) error {
	effect, err := EffectOf(x, r)
	var subject string
	switch {
	case effect.Job != "":
		subject = row.JobSubject(effect.Job)
	case effect.Todo != "" && !r.Failed:
		subject = "the to-do " + effect.Todo
	default:
		return err
	}
	if effect.Open == "" {
		traits.Ends = subject
	} else {
		traits.Keeps = subject
	}
	return err
}
