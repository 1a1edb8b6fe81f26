"""Empty here. `turnto install` gives it every name that may be needed while a dungeon is open."""
