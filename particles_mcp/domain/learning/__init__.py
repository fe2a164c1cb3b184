"""What a model is shown of a session, and which of its claims the session bears out.

It may use `activity`, `extraction`, `recall`, `review` and all that they may use.
"""
