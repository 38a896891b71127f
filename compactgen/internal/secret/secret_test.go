package secret

import (
	"math/rand/v2"
	"strings"
	"testing"
)

const (
	capitals     = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
	alphanumeric = capitals + "abcdefghijklmnopqrstuvwxyz0189"
	hexadecimal  = "0123456789abcdef"
)

// random builds the samples, so that no scanner finds a key in this file.
func random(alphabet string, length int) string {
	source := rand.New(rand.NewPCG(1, uint64(length)))
	text := make([]byte, length)
	for i := range text {
		text[i] = alphabet[source.IntN(len(alphabet))]
	}
	return string(text)
}

func TestKeysAreMasked(t *testing.T) {
	line := random(alphanumeric, 64)
	header := "-----BEGIN RSA PRIVATE" + " KEY-----\n"
	keys := []string{
		"AKIA" + random(capitals, 16),
		"sk-ant-api03-" + line + "-" + line,
		"eyJ" + line + ".eyJ" + line + "." + line,
		"1234567890:AA" + random(alphanumeric, 33),
		header + line + "\nAb==\n" + strings.TrimSpace(strings.Replace(header, "BEGIN", "END", 1)),
		header + line + "\n" + line,
	}
	for _, form := range keyForms {
		keys = append(keys, form.prefix+random(alphanumeric, form.shortest))
	}
	for _, key := range keys {
		for _, frame := range []string{"§", "use § now", "é`§`, then (§)"} {
			got := Mask(strings.ReplaceAll(frame, "§", key))
			if got != strings.ReplaceAll(frame, "§", placeholder) {
				t.Errorf("%s in %q: got %q", key, frame, got)
			}
		}
	}
}

func TestNamedValuesAreMasked(t *testing.T) {
	for _, frame := range []string{
		"export MAPS_KEY=§ && run",
		"AWS_SECRET_ACCESS_KEY = §",
		`{"apiKey": "§", "n": 1}`,
		"client_secret: §\nnext: 1",
		"curl -H 'Authorization: Bearer §' host",
		"Authorization: Basic §",
		"send bearer §.",
		"login --token § -v",
		"https://example.com/v1?access_token=§&page=2",
		"postgres://app:§@db:5432/shop",
		"redis://:§@cache",
		"DB_PASSWORD='§'",
	} {
		for _, value := range []string{random(alphanumeric, 40), random(hexadecimal, 32), random(alphanumeric, 3*judgedBytes)} {
			got := Mask(strings.ReplaceAll(frame, "§", value))
			if got != strings.ReplaceAll(frame, "§", placeholder) {
				t.Errorf("%q: got %q", frame, got)
			}
		}
	}
}

func TestOrdinaryTextStays(t *testing.T) {
	for _, text := range []string{
		"revert " + random(hexadecimal, 40),
		"session 3f2b8c1e-9a4d-4e6f-8b7a-1c2d3e4f5a6b",
		"cache_key=" + random(hexadecimal, 32),
		"task-" + random(hexadecimal, 32),
		"sk-learn-is-what-we-use-for-the-models",
		"npm_config_registry_for_the_whole_workspace",
		"API_KEY=your-api-key-goes-here",
		"API_KEY=$OTHER_API_KEY_2024_PRODUCTION",
		"token = readTokenFromBase64Header(request)",
		"password: string",
		"the bearer authentication-middleware is slow",
		"MAX_TOKENS=4096",
		"http://localhost:8080/users/@me",
		"ssh://git@example.com:22/repo",
		"postgres://app:${PASSWORD}@db",
		"it starts with -----BEGIN PRIVATE" + " KEY----- and so on",
	} {
		if got := Mask(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestMaskingTwiceChangesNothing(t *testing.T) {
	pieces := []string{"sk-", "eyJ", ".", ":AA", "x://", ":", "@", " ", "\n", "Bearer", "A_KEY=", "password=", "-----BEGIN", "é", random(alphanumeric, 30)}
	source := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		text := ""
		for range source.IntN(6) {
			text += pieces[source.IntN(len(pieces))]
		}
		once := Mask(text)
		if twice := Mask(once); twice != once {
			t.Fatalf("%q became %q, then %q", text, once, twice)
		}
	}
}

func BenchmarkMask(b *testing.B) {
	for name, piece := range map[string]string{
		"prose":      "Never push to main: open a branch, and run `go test ./...` first.\n",
		"prefixes":   "SG.",
		"names":      "token=",
		"references": "password=$",
	} {
		text := strings.Repeat(piece, 100_000/len(piece))
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Mask(text)
			}
		})
	}
}
