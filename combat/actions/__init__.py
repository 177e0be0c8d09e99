from combat.actions import amending, answering, arrivals, fights, initiative, rulings, turns, using

__all__ = ["amending", "answering", "arrivals", "fights", "initiative", "rulings", "turns", "using"]
