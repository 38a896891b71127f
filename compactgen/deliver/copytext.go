package deliver

// CopyText puts any text on the clipboard, and says how that went.
func (c Clipboard) CopyText(text string) (outcome string) { return c.write(text) }
