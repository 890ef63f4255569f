"""Chapter 12: latency, frames per second, and where the work goes."""
