"""The titles of the views that every campaign has."""

FRONT_PAGE = "Front page"
CHRONICLE = "Chronicle"
PLACES = "Places"
