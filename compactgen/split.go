package compactgen

// Sentences splits a text as gists and suggestions do. Each is given word for word.
func Sentences(text string) []string { return sentences(text) }
