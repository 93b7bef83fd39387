"""A turn, from the question to the answer.

`orchestrator` saves it, and `steps` takes it through `understand`, `gather`, `disclose` and `answer`.
"""
