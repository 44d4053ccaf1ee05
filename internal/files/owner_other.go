//go:build !unix

package files

import "io/fs"

func copyOwner(string, fs.FileInfo) error { return nil }

func hasOtherNames(fs.FileInfo) bool { return false }
