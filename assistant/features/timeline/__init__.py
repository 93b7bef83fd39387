"""Which application and window was in front, when. Off until it is switched on."""
