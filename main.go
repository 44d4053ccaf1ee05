// Command hence finds discourse relations in English text.
package main

import "github.com/hence/hence/internal/app/cli"

func main() { cli.Main() }
