"""The application: the only package that knows the others."""

import os

# Without this, Media Foundation takes many seconds to open a camera. OpenCV must see it before it is imported.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
