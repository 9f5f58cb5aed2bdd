"""What every stage needs: settings, errors, files, images and progress."""
