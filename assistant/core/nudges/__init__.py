"""Speaking first: triggers propose, and one arbiter decides whether and when."""
