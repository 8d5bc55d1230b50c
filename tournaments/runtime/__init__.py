"""How work and news leave a transaction: the task queue and the live channels."""
