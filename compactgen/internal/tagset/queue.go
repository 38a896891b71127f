package tagset

import (
	"slices"

	"clamp/tags"
)

// WithdrawFromQueue stops rows that the user has dropped or untagged on their way to the model.
func (s *Set) WithdrawFromQueue(ids []string) error {
	if len(ids) == 0 {
		return nil
	}
	for _, list := range []tags.List{tags.Queued, tags.Sent} {
		waiting, err := s.w.Store.List(s.ID, list)
		if err != nil {
			return err
		}
		var change tags.Change
		for _, row := range waiting {
			if slices.Contains(ids, row.ID) {
				change.Remove = append(change.Remove, row.ID)
			}
		}
		if err := s.w.Store.Apply(s.ID, list, change); err != nil {
			return err
		}
	}
	s.Queue = slices.DeleteFunc(slices.Clone(s.Queue), func(row tags.Tag) bool { return slices.Contains(ids, row.ID) })
	return nil
}

// ChangeQueue adds rows to the queue, or takes them back.
func (s *Set) ChangeQueue(change tags.Change) (err error) {
	if err := s.PrepareToWrite(); err != nil {
		return err
	}
	if err := s.w.Store.Apply(s.ID, tags.Queued, change); err != nil {
		return err
	}
	s.Queue, err = s.w.Store.List(s.ID, tags.Queued)
	return err
}
