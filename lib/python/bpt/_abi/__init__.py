"""All that Python repeats of the C headers. A test holds every line of it to the C compiler."""
