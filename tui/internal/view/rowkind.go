package view

import (
	"clamp/transcript"
)

func isTalk(row *transcript.Row) bool {
	return row.Kind == transcript.Prompt || row.Kind == transcript.Reply || row.Kind == transcript.Summary
}

// isReport finds what another agent or a background job has sent, which starts a turn as a prompt does.
func isReport(row *transcript.Row) bool {
	return row.Kind == transcript.Context && row.Category() == transcript.Subagents
}

// isMinor finds what is neither conversation nor work: thinking, and what the client and its hooks add.
func isMinor(row *transcript.Row) bool {
	if row.Kind != transcript.Context {
		return row.Kind == transcript.Thinking
	}
	return !row.IsSubmittedPlan() && !isReport(row) && row.Category() != transcript.Shell
}

// isRequest finds a row that always starts an exchange.
func isRequest(row *transcript.Row) bool {
	return row.Kind == transcript.Prompt || row.IsSubmittedPlan()
}

// isAgents finds what the agent itself said or did.
func isAgents(row *transcript.Row) bool {
	return row.Kind == transcript.Reply || row.Kind == transcript.Tool
}
