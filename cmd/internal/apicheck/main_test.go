package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// module writes a module whose package "shop" has one source, and whose internal package has another.
func module(t *testing.T, public, internal string) string {
	folder := t.TempDir()
	for path, text := range map[string]string{
		"go.mod":                    "module m\ngo 1.26\n",
		"shop/shop.go":              "package shop\n" + public,
		"shop/internal/cart/now.go": "package cart\n" + internal,
	} {
		path = filepath.Join(folder, path)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func TestCheck(t *testing.T) {
	const (
		aliased = `import "m/shop/internal/cart"; type Cart = cart.Basket; func Open(string) *Cart { return nil }` + "\n"
		sum     = "func (Basket) Sum() int { return 0 }\n"
		moved   = "type Basket struct{ Size int }\n" + sum
	)
	release := module(t, "type Cart struct{ Size int }; func (Cart) Sum() int { return 0 }; func Open(name string) *Cart { return nil }", "")
	for name, test := range map[string]struct{ public, internal, list, want string }{
		"moved and renamed": {public: aliased, internal: moved},
		"a field is gone":   {public: aliased, internal: "type Basket struct{}\n" + sum, want: "shop.Cart.Size is gone"},
		"a field changed":   {public: aliased, internal: "type Basket struct{ Size uint }\n" + sum, want: `was "field int"`},
		"not comparable":    {public: aliased, internal: "type Basket struct{ Size int; f func() }\n" + sum, want: "no longer comparable"},
		"a method leaks":    {public: aliased, internal: moved + "func (*Basket) Pay() {}", want: "shop.Cart.Pay is new"},
		"embedding leaks":   {public: aliased, internal: "type tax struct{ Rate int }; type Basket struct{ Size int; tax }\n" + sum, want: "shop.Cart.Rate is new"},
		"a result leaks":    {public: aliased + "func Tax() (t cart.Tax) { return }", internal: moved + "type Tax struct{ Rate int }", want: "hidden.Tax.Rate is new"},
		"listed":            {public: aliased + "const Most = 1", internal: moved, list: "# Names.\n\nshop.Most: the app shows it"},
		"no reason":         {public: aliased + "const Most = 1", internal: moved, list: "shop.Most", want: "has no reason"},
		"listed and unused": {public: aliased, internal: moved, list: "shop.Most: the app shows it", want: "is not new"},
	} {
		list := filepath.Join(t.TempDir(), "list")
		if err := os.WriteFile(list, []byte(test.list), 0o600); err != nil {
			t.Fatal(err)
		}
		err := check(list, module(t, test.public, test.internal), []string{release})
		if (err == nil) != (test.want == "") || (err != nil && !strings.Contains(err.Error(), test.want)) {
			t.Errorf("%s: got %v, want %q", name, err, test.want)
		}
	}
}
