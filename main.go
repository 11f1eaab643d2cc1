// Cellblock is a first-person shooter that runs in a terminal and over SSH.
package main

import (
	"os"

	"cellblock/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr)) }
