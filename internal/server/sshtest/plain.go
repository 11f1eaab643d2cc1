package sshtest

import (
	"bytes"
	"errors"
	"testing"

	"golang.org/x/crypto/ssh"
)

// Run gives a command without a terminal, and returns its standard output and error, and its status.
func Run(t testing.TB, address string, visit Visit) (output, complaint string, status int) {
	t.Helper()
	c, err := Connect(address, visit)
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	session, err := c.NewSession()
	if err != nil {
		t.Fatal(err)
	}
	var stdout, stderr bytes.Buffer
	session.Stdout, session.Stderr = &stdout, &stderr
	err = session.Run(visit.Command)
	if exit, exited := errors.AsType[*ssh.ExitError](err); exited {
		status = exit.ExitStatus()
	} else if err != nil {
		t.Fatal(err)
	}
	return stdout.String(), stderr.String(), status
}
