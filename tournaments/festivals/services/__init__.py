"""Every change to a festival. Its events are changed through `brackets`."""
