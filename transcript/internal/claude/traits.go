package claude

import (
	"bytes"
	"io"
	"path"
	"slices"
	"strings"

	"clamp/transcript/internal/lines"
	"clamp/transcript/internal/row"
	"clamp/transcript/plain"
)

// IsCopy implements row.Prunable.
func (Client) IsCopy(line []byte) bool { return copyOfMark.IsIn(line) }

// Traits implements row.Prunable.
func (c Client) Traits(file io.ReaderAt, transcript string, r, before *row.Row) (traits row.Traits, err error) {
	switch {
	case r.Kind == row.Tool:
		return callTraits(file, r)
	case r.Kind == row.Prompt:
		traits.Picture, err = holdsPicture(file, row.Own(r))
	case r.Source == row.SourcePlan:
		traits.Keeps = row.PlanQuestion
	case r.Source == row.SourceCommand && isCompacting(r):
		traits.Use = row.Compacting
	case row.IsNotice(r) && row.DetailsOf(r).Hidden:
		traits.Keeps, err = c.skillIn(file, transcript, r, before)
	case row.IsNotice(r):
		traits = attachmentTraits(r)
	}
	return traits, err
}

func callTraits(file io.ReaderAt, r *row.Row) (traits row.Traits, err error) {
	result := row.DetailsOf(r).Result
	const longestReferral = 600 // bytes
	switch {
	case strings.HasPrefix(r.ToolUseID, "srvtoolu_"), strings.HasPrefix(r.ToolUseID, "mcptoolu_"):
		traits.Use = row.OnServer
	case r.Source == "ToolSearch" && !r.Failed:
		traits.Use = row.Loader
		traits.Keeps = "the tools " + r.Subject()
	case r.IsPlan() && !r.Failed:
		traits.Keeps = row.PlanQuestion
		if r.Answered() {
			traits.Ends = planMode
		}
	case r.Category() == row.Reads && r.Answered() && result.Length < longestReferral:
		raw, err := result.Read(file)
		if err != nil {
			return traits, err
		}
		if bytes.Contains(raw, []byte("unchanged since")) {
			traits.Use = row.Unchanged
		}
	}
	if !r.Cleared {
		traits.Picture, err = holdsPicture(file, result)
	}
	return traits, err
}

// holdsPicture reads no more than a byte of content that is a bare string, as most is.
func holdsPicture(file io.ReaderAt, content lines.Span) (bool, error) {
	if content.Length == 0 {
		return false, nil
	}
	raw, err := lines.Span{Offset: content.Offset, Length: 1}.Read(file)
	if err != nil || raw[0] == '"' {
		return false, err
	}
	raw, err = content.Read(file)
	return anyMedia(newCursor(raw).readContent()), err
}

func anyMedia(blocks []block) bool {
	return slices.ContainsFunc(blocks, func(b block) bool { return b.isMedia() || anyMedia(b.inner) })
}

func isCompacting(r *row.Row) bool {
	command := row.DetailsOf(r).Subject
	return command == "/compact" || command == "/clamp-prune" || strings.HasPrefix(r.Label, "Compacted")
}

const skillOpening = "Base directory for this skill: "

// skillIn names the skill or the command whose text a hidden message is, or is "".
func (c Client) skillIn(file io.ReaderAt, transcript string, r, before *row.Row) (string, error) {
	if strings.HasPrefix(r.Label, skillOpening) {
		body, err := c.Body(file, transcript, r)
		folder, _, _ := strings.Cut(strings.TrimPrefix(body.Text(), skillOpening), "\n")
		return "the skill " + path.Base(strings.ReplaceAll(folder, `\`, "/")), err
	}
	if before == nil || sourceByOpening(r.Label, noticeOpenings) != "" || strings.HasPrefix(r.Label, caveatLabel) {
		return "", nil
	}
	command := row.DetailsOf(before).Subject
	switch {
	case before.Kind == row.Tool && before.Source == "Skill":
		return "the skill " + before.Label, nil
	case before.Kind != row.Tool && strings.HasPrefix(command, "/"):
		return "the skill " + command[1:], nil
	}
	return "", nil
}

// caveatLabel starts the notice that comes with every local command.
const caveatLabel = "The command below was run directly"

// listings start the labels of the attachments that the client gives again as soon as the context lacks them.
var listings = []string{
	"environment", "model", "date", "instructions", "remote session",
	"skill listing", "agent listing", "deferred tools", "mcp instructions",
}

const planMode = "the last word on plan mode"

// attachmentTraits goes by the label, which starts with the attachment's type.
func attachmentTraits(r *row.Row) (traits row.Traits) {
	subject := plain.Line(row.DetailsOf(r).Subject)
	switch {
	case row.HasAnyPrefix(r.Label, listings):
		traits.Use = row.Roster
	case strings.HasPrefix(r.Label, "nested memory"):
		traits.Keeps = "the file " + subject
	case strings.HasPrefix(r.Label, "invoked skills"):
		traits.Keeps = "the text of the skills in use"
	case strings.HasPrefix(r.Label, "plan mode"):
		traits.Keeps = planMode
	case strings.HasPrefix(r.Label, "plan file reference"):
		traits.Keeps = row.PlanQuestion
	case strings.HasPrefix(r.Label, "task status") && subject != "":
		traits.Keeps = row.JobSubject(subject)
	}
	return traits
}

// restatedRow is the id of the row that clamp's mod has built a message in the place of, or "".
// The client marks a built prompt as a mod's, and a built reply only by its model.
func (rec *record) restatedRow(f *fields) string {
	isBuilt := rec.FromMod || (rec.kind == "assistant" && rec.Request.Model == syntheticModel)
	if !isBuilt || len(f.content) != 1 || f.content[0].kind != "text" {
		return ""
	}
	_, id := row.CutMark(f.content[0].decoded())
	return id
}

// isCopiedByMod is true where the origin only names the plugin that chose to keep a prompt which had none.
func (rec *record) isCopiedByMod(f *fields) bool {
	return rec.CopyOf != "" && f.origin == "plugin" && (f.originName == "clamp" || f.promptSource == "sdk")
}
