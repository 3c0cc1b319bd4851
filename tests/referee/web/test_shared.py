import numpy as np
from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from calibration.camera import Camera
from referee.web.app import make_app

router = APIRouter()
router.get("/")(lambda: HTMLResponse("<!doctype html><title>blank</title>"))


def test_the_overlay_projects_as_the_camera_does_and_names_stay_text(served, visit):
    page = visit(served(make_app(router)))
    camera = Camera(size=(1280, 720), focal_px=900, distortion=-0.1, rotation=(0.2, -0.3, 2), position_mm=(90, 40, 900))
    project = "async camera => (await import('/static/shared/school.js')).projection(camera)([410, 120], 35)"
    np.testing.assert_allclose(page.evaluate(project, camera.model_dump(mode="json")), camera.to_px((410, 120), 35))

    name = "<b>Min</b> & co"
    badge = "async name => (await import('/static/shared/pawn.js')).badge('red', name).textContent"
    assert page.evaluate(badge, name) == name
