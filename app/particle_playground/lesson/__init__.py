"""The 90-second lesson: a film that is acted, live, by the real engine. `film.py` lists it."""
