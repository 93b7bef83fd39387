"""The one way to act: validate a call, put it to the policy, ask if needed, run it and record it."""
