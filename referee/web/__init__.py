"""The one web app behind calibration, live play and review."""
