"""Forms only parse. Whether a request makes sense is for the service to say."""
