package secret

import "strings"

// A keyForm is how one vendor's keys look.
type keyForm struct {
	prefix   string
	shortest int             // bytes after the prefix
	allows   func(byte) bool // nil means letters, digits, "_" and "-"
}

var keyForms = []keyForm{
	// Models.
	{prefix: "sk-", shortest: 20},
	{prefix: "hf_", shortest: 30},
	{prefix: "gsk_", shortest: 30},
	{prefix: "xai-", shortest: 30},
	{prefix: "pplx-", shortest: 30},
	{prefix: "r8_", shortest: 30},
	{prefix: "nvapi-", shortest: 30},
	// Clouds.
	{prefix: "AIza", shortest: 30},
	{prefix: "GOCSPX-", shortest: 20},
	{prefix: "ya29.", shortest: 20, allows: isDottedByte},
	{prefix: "dop_v1_", shortest: 30},
	{prefix: "dapi", shortest: 32},
	{prefix: "hvs.", shortest: 20},
	{prefix: "sbp_", shortest: 30},
	{prefix: "sb_secret_", shortest: 20},
	{prefix: "tskey-", shortest: 20},
	{prefix: "AGE-SECRET-KEY-", shortest: 30},
	// Code hosts, trackers and package registries.
	{prefix: "ghp_", shortest: 20},
	{prefix: "gho_", shortest: 20},
	{prefix: "ghu_", shortest: 20},
	{prefix: "ghs_", shortest: 20},
	{prefix: "ghr_", shortest: 20},
	{prefix: "github_pat_", shortest: 20},
	{prefix: "glpat-", shortest: 20, allows: isDottedByte},
	{prefix: "glrt-", shortest: 20, allows: isDottedByte},
	{prefix: "ATATT", shortest: 30, allows: isTokenByte},
	{prefix: "lin_api_", shortest: 30},
	{prefix: "ntn_", shortest: 30},
	{prefix: "npm_", shortest: 30},
	{prefix: "pypi-", shortest: 50},
	{prefix: "dckr_pat_", shortest: 20},
	// Chat and mail.
	{prefix: "xoxb-", shortest: 15},
	{prefix: "xoxp-", shortest: 15},
	{prefix: "xoxa-", shortest: 15},
	{prefix: "xoxc-", shortest: 15},
	{prefix: "xoxr-", shortest: 15},
	{prefix: "xoxs-", shortest: 15},
	{prefix: "xapp-", shortest: 15},
	{prefix: "hooks.slack.com/services/", shortest: 30, allows: isTokenByte},
	{prefix: "discord.com/api/webhooks/", shortest: 30, allows: isTokenByte},
	{prefix: "SG.", shortest: 40, allows: isDottedByte},
	// Payments.
	{prefix: "sk_", shortest: 20},
	{prefix: "rk_live_", shortest: 16},
	{prefix: "rk_test_", shortest: 16},
	{prefix: "whsec_", shortest: 20, allows: isTokenByte},
	{prefix: "sq0atp-", shortest: 20},
	{prefix: "sq0csp-", shortest: 20},
	{prefix: "shpat_", shortest: 30},
	{prefix: "shpss_", shortest: 30},
}

// judgedBytes is how much of a value decides whether it is a secret. The rest is
// read only if it is one, so that the work stays linear in the text.
const judgedBytes = 128

func judgedPart(text string) string { return text[:min(len(text), judgedBytes)] }

// vendorKeyLength measures the key that text starts with. Word is the first word of text.
func vendorKeyLength(text, word string) int {
	switch {
	case isAWSKey(word):
		return len(word)
	case strings.HasPrefix(word, "eyJ"):
		return jwtLength(text)
	case strings.HasPrefix(text[len(word):], ":AA"):
		return telegramLength(text, word)
	}
	for _, form := range keyForms {
		if form.prefix[0] != text[0] || !strings.HasPrefix(text, form.prefix) {
			continue
		}
		allows := form.allows
		if allows == nil {
			allows = isWordByte
		}
		rest := text[len(form.prefix):]
		body := leadingValue(judgedPart(rest), allows)
		if len(body) >= form.shortest && looksGenerated(body) {
			return len(form.prefix) + len(leadingValue(rest, allows))
		}
	}
	return 0
}

func isAWSKey(word string) bool {
	const length = 20
	prefixed := strings.HasPrefix(word, "AKIA") || strings.HasPrefix(word, "ASIA")
	return prefixed && len(word) == length && count(word, isUpper)+count(word, isDigit) == length
}

func jwtLength(text string) int {
	const shortest = 30
	token := leadingValue(text, isDottedByte)
	if len(token) < shortest || strings.Count(token, ".") < 2 {
		return 0
	}
	return len(token)
}

// telegramLength measures a bot's token, which is its number, a colon and a key.
func telegramLength(text, word string) int {
	const fewestDigits, shortest = 8, 33
	key := leading(text[len(word)+1:], isWordByte)
	if count(word, isDigit) < fewestDigits || len(key) < shortest {
		return 0
	}
	return len(word) + 1 + len(key)
}
