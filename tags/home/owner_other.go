//go:build !unix

package home

import (
	"io/fs"
	"os"
)

func keepOwner(*os.File, fs.FileInfo) {}
