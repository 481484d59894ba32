"""Pictures of ladders."""
