"""Recognition of whole images: the methods compared, and a saved model."""
