"""What every API route shares: how bodies are read, lists are paged and errors are told."""
