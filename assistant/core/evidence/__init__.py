"""What features hold that can be searched, cited, and handed to a model with a question."""
