// Command hence finds discourse relations in English text.
package main

import "github.com/hence/hence/internal/cli"

func main() { cli.Main() }
