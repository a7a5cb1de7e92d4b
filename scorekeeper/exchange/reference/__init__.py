"""Results in the layout of CrokinoleReference, the sport's archive. Nothing is translated."""
