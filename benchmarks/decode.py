"""Decodes a video and does nothing with it: the least that any referee must spend."""

import sys

import av

with av.open(sys.argv[1]) as container:
    container.streams.video[0].codec_context.thread_type = "AUTO"
    print(f'{{"frames": {sum(1 for _ in container.decode(video=0))}}}')
