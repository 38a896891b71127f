package rewrite

import (
	"errors"
	"fmt"
)

// check holds a pruned list to the API's rules, so that a fault gives a summary and never a refused request.
func check(before, after []Placed) error {
	answered := map[string]bool{}
	for _, message := range before {
		for _, result := range message.Results {
			answered[result.ID] = true
		}
	}
	if len(after) == 0 || after[0].Role != user {
		return errors.New("the user would not speak first")
	}
	open := map[string]bool{}
	for _, message := range after {
		if message.isBlank() && message.Handle == "" {
			return errors.New("a message would be empty")
		}
		if len(open) > 0 && message.Role == user && len(message.Results) == 0 && message.Handle == "" {
			return errors.New("a note would part a call from its result")
		}
		// The client mends a call that never had a result.
		for _, call := range message.Calls {
			if answered[call.ID] {
				open[call.ID] = true
			}
		}
		for _, result := range message.Results {
			delete(open, result.ID)
		}
	}
	if len(open) > 0 {
		return fmt.Errorf("%d of the calls would lose their results", len(open))
	}
	return nil
}
