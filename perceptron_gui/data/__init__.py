"""Tables: reading them, choosing from them, splitting and scaling."""
