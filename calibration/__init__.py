"""Pictures in, a measured `Table` out: camera, rooms, doors and lines in millimetres, and pawn colours."""
