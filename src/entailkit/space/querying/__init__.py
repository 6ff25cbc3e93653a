"""Questions put to a built space: neighbours, composed phrases and ratings."""
