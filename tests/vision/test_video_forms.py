import cv2
import numpy as np
import pytest

from tests.vision.forms import EXACT, FORMS, FPS, originals
from vision.video import Video


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_pictures_at_the_same_times(name, tmp_path):
    form = FORMS[name]
    video = Video(form.write(tmp_path))
    times = []
    for count, frame in enumerate(video):
        times.append(frame.t)
        if count == 20:
            picture = frame.bgr()
    expected = np.arange(len(form.indexes)) / 90 if name == "slow motion" else np.array(form.indexes) / FPS
    assert times == pytest.approx(expected, abs=0.002)
    assert video.size == frame.size == form.shown
    assert video.warnings == []
    original = np.ascontiguousarray(
        form.seen(originals()[form.indexes[20]].to_ndarray(format="bgr24", interpolation=EXACT))
    )
    small = [cv2.resize(each, (160, 160), interpolation=cv2.INTER_AREA) for each in (picture, original)]
    assert cv2.absdiff(*small).mean() < 2
