package ui

// Busy reports whether a load or a save is under way. Tests stop their clocks until it is not.
func (s *Session) Busy() bool { return s.awaited != nil || len(s.status.writing) > 0 }
