"""The Claude Code hooks and the worker that they start."""
