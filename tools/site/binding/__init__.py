"""The site's stand-in for cffi. Its imports are relative, as the build copies it into `_native`."""
