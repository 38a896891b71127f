package home

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/rogpeppe/go-internal/robustio"
	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxNesting = 64

// ReadAll reads up to limit bytes, and refuses more.
func ReadAll(r io.Reader, limit int) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if len(data) > limit {
		return nil, fmt.Errorf("it is over the limit of %d KiB", limit>>10)
	}
	return data, err
}

// ReadFile is ReadAll of a file.
func ReadFile(path string, limit int) ([]byte, error) {
	file, err := os.Open(path)
	if robustio.IsEphemeralError(err) && !errors.Is(err, os.ErrNotExist) {
		// Windows refuses while another program replaces the file.
		data, err := robustio.ReadFile(path)
		if err != nil {
			return nil, err
		}
		return ReadAll(bytes.NewReader(data), limit)
	}
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return ReadAll(file, limit)
}

// EditedJSON turns a JSON object as an editor saves it, perhaps with a byte
// order mark, in UTF-16, or with comments and trailing commas, into plain JSON.
func EditedJSON(data []byte) (jsontext.Value, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	if standard, err := hujson.Standardize(append(bytes.Clone(text), '\n')); err == nil {
		text = standard
	}
	return bytes.TrimSpace(text), CheckObject(text)
}

// CheckObject says on which line data stops being one JSON object.
func CheckObject(data []byte) error {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(data))
	failure := func(offset int64, cause error) error {
		return fmt.Errorf("line %d: %w", 1+bytes.Count(data[:min(int(offset), len(data))], []byte("\n")), cause)
	}
	for {
		token, err := decoder.ReadToken()
		var syntax *jsontext.SyntacticError
		switch {
		case errors.As(err, &syntax):
			return failure(syntax.ByteOffset, syntax.Err)
		case err != nil, decoder.StackDepth() == 0 && token.Kind() != '}', decoder.StackDepth() == 1 && token.Kind() == '[':
			return failure(decoder.InputOffset(), errors.New("expected a JSON object, from { to }"))
		case decoder.StackDepth() > maxNesting:
			return failure(decoder.InputOffset(), fmt.Errorf("nested more than %d deep", maxNesting))
		case decoder.StackDepth() == 0:
			if rest := bytes.TrimLeft(data[decoder.InputOffset():], " \t\r\n"); len(rest) > 0 {
				return failure(int64(len(data)-len(rest)), errors.New("there is more after the closing }"))
			}
			return nil
		}
	}
}
