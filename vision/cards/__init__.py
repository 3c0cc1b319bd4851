"""The card reader: a picture in, the face-up cards out."""
