"""Methods that keep the digits of small numbers beside large ones."""
