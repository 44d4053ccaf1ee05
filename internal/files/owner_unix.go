//go:build unix

package files

import (
	"io/fs"
	"os"
	"syscall"
)

func copyOwner(path string, from fs.FileInfo) error {
	stat := from.Sys().(*syscall.Stat_t)
	return os.Chown(path, int(stat.Uid), int(stat.Gid))
}

func hasOtherNames(info fs.FileInfo) bool { return info.Sys().(*syscall.Stat_t).Nlink > 1 }
