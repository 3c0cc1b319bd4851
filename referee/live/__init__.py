"""Live play: a camera, a match and its audience, in real time."""
