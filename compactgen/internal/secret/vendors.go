package secret

import (
	"cmp"
	"strings"
	"sync"
)

// A keyForm is how one vendor's keys look.
type keyForm struct {
	prefix   string
	shortest int      // bytes after the prefix
	allows   *byteSet // nil means letters, digits, "_" and "-"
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
	{prefix: "lsv2_", shortest: 30},
	{prefix: "pcsk_", shortest: 30},
	{prefix: "tvly-", shortest: 30},
	// Clouds.
	{prefix: "doo_v1_", shortest: 30},
	{prefix: "dp.pt.", shortest: 30},
	{prefix: "dp.st.", shortest: 30, allows: dottedBytes},
	{prefix: "fo1_", shortest: 30},
	{prefix: "hvb.", shortest: 30},
	{prefix: "LTAI", shortest: 16},
	{prefix: "nfp_", shortest: 30},
	{prefix: "pscale_", shortest: 30},
	{prefix: "pul-", shortest: 40},
	{prefix: "AIza", shortest: 30},
	{prefix: "GOCSPX-", shortest: 20},
	{prefix: "ya29.", shortest: 20, allows: dottedBytes},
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
	{prefix: "glpat-", shortest: 20, allows: dottedBytes},
	{prefix: "glrt-", shortest: 20, allows: dottedBytes},
	{prefix: "ATATT", shortest: 30, allows: tokenBytes},
	{prefix: "lin_api_", shortest: 30},
	{prefix: "ntn_", shortest: 30},
	{prefix: "npm_", shortest: 30},
	{prefix: "pypi-", shortest: 50},
	{prefix: "dckr_pat_", shortest: 20},
	{prefix: "figd_", shortest: 30},
	{prefix: "PMAK-", shortest: 30},
	{prefix: "rubygems_", shortest: 40},
	// Monitoring.
	{prefix: "glc_", shortest: 30, allows: tokenBytes},
	{prefix: "glsa_", shortest: 30},
	{prefix: "NRAK-", shortest: 25},
	{prefix: "sntrys_", shortest: 30, allows: tokenBytes},
	{prefix: "sntryu_", shortest: 30},
	// Chat and mail.
	{prefix: "xkeysib-", shortest: 30},
	{prefix: "xoxb-", shortest: 15},
	{prefix: "xoxp-", shortest: 15},
	{prefix: "xoxa-", shortest: 15},
	{prefix: "xoxc-", shortest: 15},
	{prefix: "xoxr-", shortest: 15},
	{prefix: "xoxs-", shortest: 15},
	{prefix: "xapp-", shortest: 15},
	{prefix: "hooks.slack.com/services/", shortest: 30, allows: tokenBytes},
	{prefix: "discord.com/api/webhooks/", shortest: 30, allows: tokenBytes},
	{prefix: "SG.", shortest: 40, allows: dottedBytes},
	// Payments.
	{prefix: "sk_", shortest: 20},
	{prefix: "rk_live_", shortest: 16},
	{prefix: "rk_test_", shortest: 16},
	{prefix: "whsec_", shortest: 20, allows: tokenBytes},
	{prefix: "sq0atp-", shortest: 20},
	{prefix: "sq0csp-", shortest: 20},
	{prefix: "shpat_", shortest: 30},
	{prefix: "shpss_", shortest: 30},
}

var formsByFirstByte = sync.OnceValue(func() (forms *[256][]keyForm) {
	forms = new([256][]keyForm)
	for _, form := range keyForms {
		forms[form.prefix[0]] = append(forms[form.prefix[0]], form)
	}
	return forms
})

// vendorKey finds the key that starts with a word, by its form alone.
func (s *scanner) vendorKey(start int, word string) span {
	const shortestWord = 16 // unless the prefix has a dot
	if len(word) < shortestWord && !hasAnyPrefix(s.text[s.at:], ".", ":AA") {
		return span{}
	}
	if len(word) > 1 && word[0] == '-' { // a line that a diff removes
		start++
		word = word[1:]
	}
	text := s.text[start:]
	switch {
	case isAWSKey(word):
		return spanOf(start, word)
	case strings.HasPrefix(word, "eyJ") && strings.HasPrefix(text[len(word):], ".") && looksGenerated(word):
		return spanOf(start, dottedBytes.token(text)) // a JSON Web Token
	case strings.HasPrefix(text[len(word):], ":AA"):
		return s.telegramToken(strings.TrimPrefix(word, "bot"))
	}
	for _, form := range formsByFirstByte()[word[0]] {
		if !strings.HasPrefix(text, form.prefix) {
			continue
		}
		allows := cmp.Or(form.allows, wordBytes)
		body := allows.token(s.ahead(start + len(form.prefix)))
		if len(body) >= form.shortest && looksGenerated(body) {
			return span{start: start, end: start + len(form.prefix) + len(allows.token(text[len(form.prefix):]))}
		}
	}
	return span{}
}

func isAWSKey(word string) bool {
	const length = 20
	return len(word) == length && hasAnyPrefix(word, "AKIA", "ASIA") && uppers.count(word)+digits.count(word) == length
}

// telegramToken finds a bot's token, which is its number, a colon and a key. The scanner is at the colon.
func (s *scanner) telegramToken(number string) span {
	const fewestDigits, shortest = 8, 33
	key := wordBytes.leading(s.text[s.at+1:])
	if len(number) < fewestDigits || !digits.hasAll(number) || len(key) < shortest {
		return span{}
	}
	return span{start: s.at - len(number), end: s.at + 1 + len(key)}
}
