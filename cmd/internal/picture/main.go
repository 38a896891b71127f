// Command picture turns terminal screens with colour codes, on stdin, into an SVG.
// To animate several, end each with a line of a form feed and the seconds that it stays.
package main

import (
	"fmt"
	"io"
	"log"
	"os"

	"github.com/spf13/pflag"
)

// A theme is the background, the six hues, and the foreground.
type theme [8]string

var (
	dark  = theme{"#1c1d24", "#ee6f76", "#8ccf7e", "#e5c76b", "#6cb0f0", "#c98be0", "#6cc8c8", "#dadce4"}
	light = theme{"#fcfbf7", "#c4302b", "#2b7d2f", "#9a6b00", "#1f5fc4", "#9035a8", "#0b7c86", "#24262c"}
)

func main() {
	onLight := pflag.Bool("light", false, "use a light theme")
	pflag.Parse()
	colours := dark
	if *onLight {
		colours = light
	}
	input, err := io.ReadAll(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	frames, err := readFrames(string(input))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(drawSVG(frames, colours))
}
