package live

import "clamp/compactgen/session"

// Plugin is what clamp's plugin can do for the session now.
func (s *Session) Plugin() session.Plugin { return s.workspace.Plugin(s.ID) }
