"""Black Crusade: cults and renegades, their daemons, and what Favor and Tribute buy."""
