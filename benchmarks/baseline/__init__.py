"""What off-the-shelf parts make of the job: colour thresholds from OpenCV, Norfair's tracker, and lines to cross.

It runs in an environment of its own, since Norfair needs numpy 1, and so imports nothing of tableref. It cannot find
the board, knows no rules and never asks.
"""

REQUIREMENTS = "norfair==2.3.0", "numpy==1.26.4", "opencv-contrib-python-headless==4.11.0.86", "shapely==2.2.0"
