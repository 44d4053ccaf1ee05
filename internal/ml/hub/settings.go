package hub

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// cacheRoot returns the folder that Python's huggingface_hub would use, which is the same on every system.
func cacheRoot() (string, error) {
	xdg := cmp.Or(os.Getenv("XDG_CACHE_HOME"), filepath.Join("~", ".cache"))
	hfHome := cmp.Or(os.Getenv("HF_HOME"), filepath.Join(xdg, "huggingface"))
	root := filepath.Clean(cmp.Or(os.Getenv("HF_HUB_CACHE"), filepath.Join(hfHome, "hub")))
	first, rest, _ := strings.Cut(root, string(filepath.Separator))
	if first != "~" {
		return root, nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("no folder for the Hugging Face cache (%w): set HF_HOME to one", err)
	}
	return filepath.Join(home, rest), nil
}

func offline() bool {
	return slices.Contains([]string{"1", "ON", "YES", "TRUE"}, strings.ToUpper(os.Getenv("HF_HUB_OFFLINE")))
}

func endpoint() (*url.URL, error) {
	address, err := url.Parse(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"))
	if err != nil || address.Host == "" || (address.Scheme != "http" && address.Scheme != "https") {
		// The value may hold a password, so it is not quoted.
		return nil, errors.New("HF_ENDPOINT is not an address such as https://huggingface.co: correct or unset it")
	}
	return address, nil
}

// patience returns how long a connection may be silent before it is given up.
func patience() (time.Duration, error) {
	seconds := cmp.Or(os.Getenv("HF_HUB_DOWNLOAD_TIMEOUT"), "30")
	duration, err := time.ParseDuration(seconds + "s")
	if err != nil || duration <= 0 {
		return 0, fmt.Errorf("HF_HUB_DOWNLOAD_TIMEOUT is %q: set it to a number of seconds, such as 30", seconds)
	}
	return duration, nil
}
