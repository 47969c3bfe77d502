"""What every other package needs: errors, files, stored formats, settings and the eraser."""
