"""Where the book engine meets the detection library: recordings, and detectors for labs."""
