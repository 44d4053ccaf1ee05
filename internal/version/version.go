// Package version holds the number of this release.
package version

// Number names the release archives, and is what "hence --version" prints.
const Number = "0.1.0"
