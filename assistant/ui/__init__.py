"""The windows. Qt lives here, in a feature's views, and nowhere below."""
